"""The queue of slow work. It lives in the database, so it outlasts a restart and nodes share it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import takewhile
from typing import Final

from hearts.hall.study.process import WorkerFailed, WorkerProcess
from hearts.store import analyses
from hearts.store.database import Database
from hearts.store.errors import Conflict, StoreUnavailable
from hearts.table.refusal import Refusal

logger = logging.getLogger(__name__)

ROOM: Final = 32
"""How many subjects may wait, on all nodes together."""
LEASE_SECONDS: Final = 10
RECHECK_SECONDS: Final = 1
IDLE_SECONDS: Final = 900
"""How long an idle worker is kept, with the memory that it holds."""
TASK_SECONDS: Final = 600
"""Enough to compile the bots on a small, busy machine."""
GIVEN_UP_SECONDS: Final = 600


class Study:
    def __init__(self, database: Database, worker: WorkerProcess, room: int = ROOM) -> None:
        self._database = database
        self._worker = worker
        self._room = room
        self._wanted = asyncio.Event()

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
        always_room: bool = False,
    ) -> list[str]:
        """The results of the subject's first parts, as far as they go.

        `tasks` is called only if the subject has yet to be queued.
        """
        parts = await self._database.read(analyses.parts, subject)
        ready = list(takewhile(bool, (part.result or "" for part in parts)))
        if parts and len(ready) == len(parts):
            return ready
        if not any(part.queued for part in parts):
            if parts and time.time() < parts[len(ready)].asked_at + GIVEN_UP_SECONDS:
                raise Refusal("coach_failed")
            wanted = await tasks()
            room = None if always_room else self._room
            # A conflict means that another node has just queued it.
            with suppress(Conflict):
                if not await self._database.write(
                    analyses.enqueue, subject, wanted, time.time(), room
                ):
                    raise Refusal("coach_busy")
        self._wanted.set()
        return ready

    async def _work(self) -> None:
        while True:
            self._wanted.clear()
            try:
                if not await self._database.read(analyses.subjects_queued):
                    await self._rest()
                    continue
                now = time.time()
                if job := await self._database.write(analyses.lease, now, now + LEASE_SECONDS):
                    await self._do(job)
                    continue
            except StoreUnavailable:
                pass  # The store has logged why, and any lease will lapse.
            except Exception:
                logger.exception("The coach's queue failed")
            # What is queued is in another node's hands, for as long as that node lives.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wanted.wait(), RECHECK_SECONDS)

    async def _rest(self) -> None:
        try:
            await asyncio.wait_for(self._wanted.wait(), IDLE_SECONDS)
        except TimeoutError:
            await self._worker.stop()

    async def _do(self, job: analyses.Job) -> None:
        holding = asyncio.create_task(self._hold(job))
        try:
            result = await asyncio.wait_for(self._worker.run(job.task), TASK_SECONDS)
        except (WorkerFailed, TimeoutError) as error:
            logger.error(
                "The coach's worker failed on %s, part %d: %r", job.subject, job.part, error
            )
            result = None
        finally:
            holding.cancel()
        if result is None:
            await self._database.write(analyses.fail, job)
        else:
            await self._database.write(analyses.finish, job, result)

    async def _hold(self, job: analyses.Job) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 3)
            with suppress(StoreUnavailable):
                await self._database.write(analyses.hold, job, time.time() + LEASE_SECONDS)
