"""The one thread that writes, committing the rows of many tables together."""

import asyncio
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final

import sqlalchemy as sa

from hearts.metrics import COMMIT_SECONDS
from hearts.store.errors import StoreUnavailable, store_errors

GroupWork = Callable[[sa.Connection, list[Any]], Sequence[Any]]
"""Stores many items in one transaction, and gives a result for each."""

PATIENCE_SECONDS: Final = 3
_RETRIES: Final = 2
_DEADLOCK: Final = "40P01"


@dataclass(slots=True)
class _Job:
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
        self._engine = engine
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(
        self, work: GroupWork, item: Any = None, linger: float | None = None
    ) -> asyncio.Future[Any]:
        """Queue an item. Those that linger share a transaction with any of the same `work`."""
        done = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(work, item, done, time.monotonic() + (linger or 0), linger is None))
        return done

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _run(self) -> None:
        """Groups go between the lone jobs, so that a crowd of arrivals holds up no move."""
        groups: dict[GroupWork, list[_Job]] = {}
        lone: deque[_Job] = deque()
        is_open = True
        while is_open or groups or lone:
            if groups and not lone:
                time.sleep(max(min(g[0].due for g in groups.values()) - time.monotonic(), 0))
            while not self._jobs.empty() or (is_open and not (groups or lone)):
                if not (job := self._jobs.get()):
                    is_open = False
                elif job.is_lone:
                    lone.append(job)
                else:
                    groups.setdefault(job.work, []).append(job)
            for work in list(groups):
                if groups[work][0].due <= time.monotonic():
                    self._finish(groups.pop(work))
            if lone:
                self._finish([lone.popleft()])

    def _finish(self, group: list[_Job]) -> None:
        self._commit(group)
        self.cpu_seconds = time.thread_time()
        if not (loop := group[0].done.get_loop()).is_closed():
            loop.call_soon_threadsafe(_report, group)

    def _commit(self, group: list[_Job]) -> None:
        began = time.monotonic()
        try:
            if began - group[-1].due > PATIENCE_SECONDS:
                raise StoreUnavailable("the write waited too long for its turn")
            with store_errors():
                results = self._transact(group[0].work, [job.item for job in group], _RETRIES)
        except Exception as error:
            for job in group:
                if len(group) > 1 and not isinstance(error, StoreUnavailable):
                    self._commit([job])  # One bad item must not fail the rest.
                else:
                    job.error = error
        else:
            COMMIT_SECONDS.observe(time.monotonic() - began)
            for job, result in zip(group, results, strict=True):
                job.result = result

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


def _report(group: list[_Job]) -> None:
    for job in group:
        if job.done.cancelled():
            continue
        if job.error:
            job.done.set_exception(job.error)
        else:
            job.done.set_result(job.result)
