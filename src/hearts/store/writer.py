"""The one thread that writes, committing the rows of many tables together."""

import asyncio
import queue
import threading
import time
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
    result: Any = None
    error: Exception | None = None


class Writer:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, work: GroupWork, item: Any, linger: float) -> asyncio.Future[Any]:
        """Queue an item. Those waiting with the same `work` share a transaction."""
        done = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(work, item, done, time.monotonic() + linger))
        return done

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            waiting = [first := self._jobs.get()]
            if first and (linger := first.due - time.monotonic()) > 0:
                time.sleep(linger)
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            groups: dict[GroupWork, list[_Job]] = {}
            for job in filter(None, waiting):
                groups.setdefault(job.work, []).append(job)
            for group in groups.values():
                self._commit(group)
                if not (loop := group[0].done.get_loop()).is_closed():
                    loop.call_soon_threadsafe(_report, group)
            if not all(waiting):
                return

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
