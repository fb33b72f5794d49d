"""The queue of slow work. It lives in the database, so it outlasts a restart and nodes share it."""

import asyncio
import hmac
import logging
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import takewhile
from typing import Final

from hearts.jobs import parts
from hearts.jobs.process import WorkerFailed, WorkerProcess
from hearts.store.database import Database
from hearts.store.errors import Conflict, StoreUnavailable

logger = logging.getLogger(__name__)

MOST_WAITING: Final = 1000
"""How many subjects may wait, on all nodes together."""
LEASE_SECONDS: Final = 10
RECHECK_SECONDS: Final = 1
IDLE_SECONDS: Final = 900
"""How long an idle worker is kept, with the memory that it holds."""
TASK_SECONDS: Final = 600
"""Enough for a first task, which may have to compile code, on a small, busy machine."""
GIVEN_UP_SECONDS: Final = 600


class QueueFull(Exception):
    pass


class JobFailed(Exception):
    """The worker failed on it again and again. It is tried afresh some minutes later."""


class JobQueue:
    def __init__(self, database: Database, worker: WorkerProcess, most: int = MOST_WAITING) -> None:
        self._database = database
        self._worker = worker
        self._most = most
        self._last_line = 0.0
        self._wanted = asyncio.Event()
        self._last: deque[tuple[str, asyncio.Future[str]]] = deque()

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        work = asyncio.create_task(self._work())
        try:
            yield
        finally:
            work.cancel()
            await asyncio.wait([work])
            await self._worker.stop()

    async def results(
        self,
        subject: str,
        tasks: Callable[[], Awaitable[Sequence[str]]],
        *,
        unlimited: bool = False,
        asker: str = "",
    ) -> list[str]:
        """The results of the subject's first parts, as far as they go.

        `tasks` is called only if the subject has yet to be queued. Askers share the room in the
        queue, and take turns.
        """
        known = await self._database.read(parts.of_subject, subject)
        ready = _first_results(known)
        if known and len(ready) == len(known):
            return ready
        if not any(part.queued for part in known):
            if known and time.time() < known[len(ready)].asked_at + GIVEN_UP_SECONDS:
                raise JobFailed(subject)
            wanted = await tasks()
            most = None if unlimited else self._most
            # A conflict means that another node has just queued it.
            with suppress(Conflict):
                if not await self._database.write(
                    parts.enqueue, subject, wanted, time.time(), most, self._line(asker)
                ):
                    raise QueueFull
        self._wanted.set()
        return ready

    async def ready(self, subject: str) -> list[str]:
        """The same results, without asking for any."""
        return _first_results(await self._database.read(parts.of_subject, subject))

    async def run_last(self, task: str) -> str:
        """Do a task on this node once the queue is empty. Nothing of it is stored."""
        result: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._last.append((task, result))
        self._wanted.set()
        return await result

    async def keep(self, subject: str, results: Sequence[str], seconds: float) -> None:
        """Have a whole subject ready for a while, in case somebody asks for it."""
        now = time.time()
        with suppress(Conflict):  # Somebody just has.
            await self._database.write(parts.keep, subject, results, now, now + seconds)

    def _line(self, asker: str) -> float:
        keyed = hmac.digest(self._database.site_key.encode(), f"line:{asker}".encode(), "sha256")
        return -int.from_bytes(keyed[:6]) if asker else 0

    async def _work(self) -> None:
        while True:
            self._wanted.clear()
            try:
                if not await self._database.read(parts.subjects_queued):
                    await (self._do_last(*self._last.popleft()) if self._last else self._rest())
                    continue
                now = time.time()
                until = now + LEASE_SECONDS
                if job := await self._database.write(parts.lease, now, until, self._last_line):
                    self._last_line = job.line
                    await self._do(job)
                    continue
            except StoreUnavailable:
                pass  # The store has logged why, and any lease will lapse.
            except Exception:
                logger.exception("The job queue failed")
            # What is queued is in another node's hands, for as long as that node lives.
            with suppress(TimeoutError):
                async with asyncio.timeout(RECHECK_SECONDS):
                    await self._wanted.wait()

    async def _rest(self) -> None:
        try:
            async with asyncio.timeout(IDLE_SECONDS):
                await self._wanted.wait()
        except TimeoutError:
            await self._worker.stop()

    async def _do(self, job: parts.Lease) -> None:
        holding = asyncio.create_task(self._hold(job))
        try:
            result = await self._run(job.task)
        except (WorkerFailed, TimeoutError) as error:
            logger.error("The job worker failed on %s, part %d: %r", job.subject, job.part, error)
            result = None
        finally:
            holding.cancel()
        if result is None:
            await self._database.write(parts.fail, job)
        else:
            await self._database.write(parts.finish, job, result)

    async def _do_last(self, task: str, result: asyncio.Future[str]) -> None:
        # Whoever asked may have been cancelled by the time that there is an answer.
        with suppress(asyncio.InvalidStateError):
            try:
                result.set_result(await self._run(task))
            except (WorkerFailed, TimeoutError) as error:
                result.set_exception(error)

    async def _run(self, task: str) -> str:
        # Not `wait_for`: on Python 3.11 it can swallow a cancellation, and the node never stops.
        async with asyncio.timeout(TASK_SECONDS):
            return await self._worker.run(task)

    async def _hold(self, job: parts.Lease) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 3)
            with suppress(StoreUnavailable):
                await self._database.write(parts.hold, job, time.time() + LEASE_SECONDS)


def _first_results(known: Sequence[parts.Part]) -> list[str]:
    return list(takewhile(bool, (part.result or "" for part in known)))
