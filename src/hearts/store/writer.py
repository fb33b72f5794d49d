"""The one thread that writes, committing the rows of many tables together."""

import asyncio
import math
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, Final, ParamSpec, TypeVar

import sqlalchemy as sa

from hearts.fair_share import charged
from hearts.metrics import COMMIT_SECONDS
from hearts.store.errors import StoreUnavailable, store_errors

P = ParamSpec("P")
T = TypeVar("T")
Item = TypeVar("Item")

GroupWork = Callable[[sa.Connection, list[Any]], Sequence[Any]]
"""Stores many items in one transaction, and gives a result for each."""

PATIENCE_SECONDS: Final = 3
_RETRIES: Final = 2
_DEADLOCK: Final = "40P01"


@dataclass(slots=True)
class _Write:
    work: GroupWork
    item: Any
    done: asyncio.Future[Any]
    due: float
    is_lone: bool
    result: Any = None
    error: Exception | None = None


class Writer:
    def __init__(self, engine: sa.Engine) -> None:
        self.cpu_seconds = 0.0
        """The processor time that writing has taken so far."""
        self.stored_at = -math.inf
        self.failures = 0
        """How many writes the database has failed."""
        self._engine = engine
        self._writes: queue.SimpleQueue[_Write | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    async def write(
        self, change: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Commit a change in a transaction of its own. After a deadlock it is run again."""

        def alone(db: sa.Connection, _items: list[None]) -> list[T]:
            return [change(db, *args, **kwargs)]

        return await self.write_together(charged(alone), None, linger=None)

    def write_together(
        self,
        work: Callable[[sa.Connection, list[Item]], Sequence[T]],
        item: Item,
        linger: float | None = 0,
    ) -> asyncio.Future[T]:
        """Commit an item with any others for the same work that come within `linger` seconds.

        With None it takes its turn among the lone writes.
        """
        done = asyncio.get_running_loop().create_future()
        self._writes.put(_Write(work, item, done, time.monotonic() + (linger or 0), linger is None))
        return done

    def close(self) -> None:
        self._writes.put(None)
        self._thread.join()

    def _run(self) -> None:
        """Groups go between the lone writes, so that a crowd of arrivals holds up no move."""
        groups: dict[GroupWork, list[_Write]] = {}
        lone: deque[_Write] = deque()
        is_open = True
        while is_open or groups or lone:
            if groups and not lone:
                time.sleep(max(min(g[0].due for g in groups.values()) - time.monotonic(), 0))
            while not self._writes.empty() or (is_open and not (groups or lone)):
                if not (write := self._writes.get()):
                    is_open = False
                elif write.is_lone:
                    lone.append(write)
                else:
                    groups.setdefault(write.work, []).append(write)
            for work in list(groups):
                if groups[work][0].due <= time.monotonic():
                    self._finish(groups.pop(work))
            if lone:
                self._finish([lone.popleft()])

    def _finish(self, group: list[_Write]) -> None:
        self._commit(group)
        self.cpu_seconds = time.thread_time()
        if not (loop := group[0].done.get_loop()).is_closed():
            loop.call_soon_threadsafe(_report, group)

    def _commit(self, group: list[_Write]) -> None:
        began = time.monotonic()
        try:
            if began - group[-1].due > PATIENCE_SECONDS:
                raise StoreUnavailable("the write waited too long for its turn")
            with store_errors():
                results = self._transact(group[0].work, [write.item for write in group], _RETRIES)
        except Exception as error:
            self.failures += isinstance(error, StoreUnavailable)
            for write in group:
                if len(group) > 1 and not isinstance(error, StoreUnavailable):
                    self._commit([write])  # One bad item must not fail the rest.
                else:
                    write.error = error
        else:
            self.stored_at = time.monotonic()
            COMMIT_SECONDS.observe(self.stored_at - began)
            for write, result in zip(group, results, strict=True):
                write.result = result

    def _transact(self, work: GroupWork, items: list[Any], retries: int) -> Sequence[Any]:
        with self._engine.begin() as db:
            try:
                return work(db, items)
            except sa.exc.DBAPIError as error:
                # No COMMIT has been sent, so nothing is stored and it is safe to go again.
                passing = getattr(error.orig, "sqlstate", None) == _DEADLOCK
                if not (retries and (passing or error.connection_invalidated)):
                    raise
                db.rollback()
        return self._transact(work, items, retries - 1)


def _report(group: list[_Write]) -> None:
    for write in group:
        if write.done.cancelled():
            continue
        if write.error:
            write.done.set_exception(write.error)
        else:
            write.done.set_result(write.result)
