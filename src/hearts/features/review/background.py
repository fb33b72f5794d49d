"""Reviews the games that nobody has asked about, a deal at a time, while the node is idle."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Final

import orjson

from hearts.features.review import counting, own_moves, pending
from hearts.features.review.job import review_subject, review_tasks
from hearts.features.review.pending import PendingGame
from hearts.jobs.queue import JobQueue
from hearts.store.database import Database
from hearts.store.errors import DamagedLog, StoreUnavailable
from hearts.web.context import Site

logger = logging.getLogger(__name__)

IDLE_LOAD: Final = 0.15
"""Of a core, in the event loop."""
LOOK_EVERY_SECONDS: Final = 5
LEASE_SECONDS: Final = 120
RETRY_SECONDS: Final = 600
KEEP_SECONDS: Final = 7 * 24 * 3600
"""A review is larger than its game, so one that nobody asked for is not kept for good."""


async def review_when_idle(site: Site) -> None:
    """Reviewing compiles the bots, so a node that was told to put that off does none."""
    if site.settings.compile_at_start:
        capacity = site.tables.capacity
        await Reviewer(site.database, site.jobs, lambda: capacity.load < IDLE_LOAD).run()


class Reviewer:
    def __init__(self, database: Database, jobs: JobQueue, is_idle: Callable[[], bool]) -> None:
        self._database = database
        self._jobs = jobs
        self._is_idle = is_idle

    async def run(self) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY_SECONDS)
            try:
                while self._is_idle() and await self.review_next():
                    pass
            except StoreUnavailable:
                pass  # The store has logged why, and any lease will lapse.
            except Exception:
                logger.exception("Reviewing in the background failed, and will go on")

    async def review_next(self) -> bool:
        """False if no game is waiting."""
        found = await self._database.read(pending.first_free, time.time())
        if found and (game := await self._lease(found)):
            try:
                await self._review(game)
            except Exception as error:
                if isinstance(error, StoreUnavailable) and not isinstance(error, DamagedLog):
                    raise
                logger.error("Table %s could not be reviewed: %r", game.table_id, error)
                await self._database.write(pending.fail, game, time.time() + RETRY_SECONDS)
        return found is not None

    async def _review(self, game: PendingGame) -> None:
        moves = await self._database.read(own_moves.moves_in, game)
        table, subject = moves.table, review_subject(game.table_id, game.seat)
        wanted = {deal for deal, _ in moves.own}
        tasks = review_tasks(table.game, game.seat)
        asked_for = dict(enumerate(await self._jobs.ready(subject), start=1))
        results = []
        for number in sorted(wanted):
            result = asked_for.get(number)
            if not (result and counting.can_count(orjson.loads(result))):
                while not self._is_idle():  # noqa: ASYNC110
                    await asyncio.sleep(LOOK_EVERY_SECONDS)
                if not (renewed := await self._lease(game)):
                    return  # Another node has taken it over, or somebody asked and it is counted.
                game, result = renewed, await self._jobs.run_last(tasks[number - 1])
            results.append(result)
        if table.stage == "over" and len(results) == len(tasks):
            await self._jobs.keep(subject, results, KEEP_SECONDS)
        reviews = [orjson.loads(result) for result in results]
        await self._database.write(counting.count, game, moves, reviews)

    async def _lease(self, game: PendingGame) -> PendingGame | None:
        return await self._database.write(pending.lease, game, time.time() + LEASE_SECONDS)
