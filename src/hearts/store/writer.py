"""The one thread that writes, committing the rows of many tables together."""

import asyncio
import logging
import queue
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Final

import sqlalchemy as sa

from hearts.store.errors import Conflict, StoreUnavailable

logger = logging.getLogger(__name__)

GroupWork = Callable[[sa.Connection, list[Any]], Sequence[Any]]
"""Stores many items in one transaction, and gives a result for each."""

GATHER_SECONDS: Final = 0.008
PATIENCE_SECONDS: Final = 3


@contextmanager
def store_errors() -> Iterator[None]:
    try:
        yield
    except sa.exc.IntegrityError as error:
        raise Conflict(str(error.orig)) from error
    except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
        cause = getattr(error, "orig", error)
        logger.warning("The database failed: %s", cause)
        raise StoreUnavailable(str(cause)) from error


@dataclass(slots=True)
class _Job:
    work: GroupWork
    item: Any
    done: asyncio.Future[Any]
    queued_at: float = field(default_factory=time.monotonic)
    result: Any = None
    error: Exception | None = None


class Writer:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, work: GroupWork, item: Any) -> asyncio.Future[Any]:
        """Queue an item. Those waiting with the same `work` share a transaction."""
        job = _Job(work, item, asyncio.get_running_loop().create_future())
        self._jobs.put(job)
        return job.done

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _run(self) -> None:
        busy = False
        while True:
            waiting = [self._jobs.get()]
            if busy:
                # A commit costs more than its rows, but a lone table should not wait for company.
                time.sleep(GATHER_SECONDS)
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            busy = len(waiting) > 1
            groups: dict[GroupWork, list[_Job]] = {}
            for job in filter(None, waiting):
                groups.setdefault(job.work, []).append(job)
            for group in groups.values():
                self._commit(group)
                if not (loop := group[0].done.get_loop()).is_closed():
                    loop.call_soon_threadsafe(_report, group)
            if None in waiting:
                return

    def _commit(self, group: list[_Job]) -> None:
        try:
            if time.monotonic() - group[-1].queued_at > PATIENCE_SECONDS:
                raise StoreUnavailable("the write waited too long for its turn")
            with store_errors(), self._engine.begin() as connection:
                results = group[0].work(connection, [job.item for job in group])
        except Exception as error:
            for job in group:
                if len(group) > 1 and not isinstance(error, StoreUnavailable):
                    self._commit([job])  # One bad item must not fail the rest.
                else:
                    job.error = error
        else:
            for job, result in zip(group, results, strict=True):
                job.result = result


def _report(group: list[_Job]) -> None:
    for job in group:
        if job.done.cancelled():
            continue
        if job.error:
            job.done.set_exception(job.error)
        else:
            job.done.set_result(job.result)
