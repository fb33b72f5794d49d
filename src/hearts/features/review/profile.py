"""A player's progress, on their own profile and over HTTP."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fastapi import APIRouter

from hearts.coach.skill import FEWEST_DEALS
from hearts.features.review.progress import RUN_OF_DEALS, PlayerProgress, progress_of
from hearts.store.database import Connection
from hearts.web.context import Caller, Services
from hearts.web.explaining import theme_name

router = APIRouter(prefix="/api/me", tags=["coach"])


class LevelChart(NamedTuple):
    """In a square of 100, with y downwards."""

    points: list[str]
    """Each as `x,y`."""
    levels: dict[str, float]
    """The y of each bot's line."""


@router.get("/progress")
async def progress(caller: Caller, site: Services) -> PlayerProgress:
    """The points that the caller gives away a deal, against the bots' levels and by theme."""
    return await site.database.read(progress_of, caller.id)


def section(db: Connection, player: str) -> dict[str, Any]:
    found = progress_of(db, player)
    return {
        "progress": found,
        "chart": level_chart(found.history, found.levels) if len(found.history) > 1 else None,
        "fewest_deals": FEWEST_DEALS,
        "run_of_deals": RUN_OF_DEALS,
        "theme_name": theme_name,
    }


def level_chart(values: Sequence[float], levels: Mapping[str, float]) -> LevelChart:
    """Heights are square roots, as grades are, which keeps the best bots' lines apart."""
    low, high = (math.sqrt(end(*values, *levels.values())) for end in (min, max))

    def y(value: float) -> float:
        return round(100 * (high - math.sqrt(value)) / (high - low), 1)

    points = [f"{100 * n / (len(values) - 1):.1f},{y(value)}" for n, value in enumerate(values)]
    return LevelChart(points, {level: y(value) for level, value in levels.items()})
