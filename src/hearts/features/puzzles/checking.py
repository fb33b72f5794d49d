"""Has the job worker find which of a player's mistakes make fair puzzles."""

import asyncio
import json
import logging
import time
from collections.abc import Sequence
from typing import Any, Final

from hearts.engine.cards import Card
from hearts.fair_share import step_aside
from hearts.features.puzzles import own
from hearts.features.puzzles.puzzle import write_puzzle
from hearts.features.review import Mistake
from hearts.jobs.process import WorkerFailed
from hearts.lab.arena.protocol import read_request
from hearts.store.errors import StoreUnavailable
from hearts.table.refusal import Refusal
from hearts.web.context import Site

logger = logging.getLogger(__name__)

AT_ONCE: Final = 20
"""About half a second's work."""
MOST_PLAYERS: Final = 20
IDLE_LOAD: Final = 0.15
PATIENCE_SECONDS: Final = 15

_under_way: dict[str, asyncio.Task[bool]] = {}


def puzzles_job(task: dict[str, Any]) -> str:
    from hearts.features.puzzles.making import make_puzzle  # It loads NumPy and Numba.

    made = [make_puzzle(read_request(line), Card.parse(card)) for line, card in task["mistakes"]]
    return json.dumps([puzzle and write_puzzle(puzzle) for puzzle in made])


async def check_if_idle(site: Site, player: str) -> None:
    """Start on some of them, without waiting."""
    if site.tables.capacity.load < IDLE_LOAD and player not in _under_way:
        _start(site, player, await site.database.read(own.unchecked, player, time.time()))


async def check_until_one_is_due(site: Site, player: str) -> None:
    """Or until none is left that is old enough."""
    now = time.time()
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not await site.database.read(own.due, player, now):
                left = await site.database.read(own.unchecked, player, now)
                if not left or own.comes_back_at(left[0]) > now:
                    return
                step_aside()
                task = _start(site, player, left)
                if task is None or not await asyncio.shield(task):
                    raise Refusal("coach_busy")
    except TimeoutError:
        raise Refusal("coach_busy") from None


def _start(site: Site, player: str, mistakes: Sequence[Mistake]) -> asyncio.Task[bool] | None:
    if mistakes and player not in _under_way and len(_under_way) < MOST_PLAYERS:
        _under_way[player] = asyncio.create_task(_check(site, player, mistakes[:AT_ONCE]))
    return _under_way.get(player)


async def _check(site: Site, player: str, mistakes: Sequence[Mistake]) -> bool:
    task = {"do": "puzzles", "mistakes": [(each.position, each.move) for each in mistakes]}
    try:
        lines = json.loads(await site.jobs.run_last(json.dumps(task)))
        await site.database.write(
            own.store_checked, player, dict(zip(mistakes, lines, strict=True))
        )
    except (WorkerFailed, TimeoutError, StoreUnavailable) as error:
        logger.error("A player's mistakes could not be made into puzzles: %r", error)
        return False
    finally:
        del _under_way[player]
    return True
