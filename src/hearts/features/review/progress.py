"""A player's progress: points given away a deal, a grade, and the themes that cost most."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Final, Literal

from pydantic import BaseModel

from hearts.coach import skill
from hearts.features.review import own_moves, pending
from hearts.features.review.counting import CountedDeal, latest_deals
from hearts.features.review.mistakes import mistakes_of
from hearts.store.database import Connection
from hearts.table.messages import millis

RECENT_DEALS: Final = 50
"""The figures are of these, and are compared with as many before."""
RUN_OF_DEALS: Final = 10
"""Each point of the chart is the rate over this many."""
_CHARTED_DEALS: Final = 200
_THEMES_NAMED: Final = 3


class ProgressGrade(BaseModel):
    level: str
    at_best: str
    at_worst: str


class CostlyTheme(BaseModel):
    theme: str
    given_away: float
    """A deal."""


class PlayerProgress(BaseModel):
    deals: int
    """How many the figures are of: the latest, up to 50."""
    waiting: int
    """Games that have yet to be reviewed."""
    given_away: float | None
    """A deal."""
    margin: float | None
    """Two standard errors, once there is a grade."""
    grade: ProgressGrade | None
    earlier: float | None
    """`given_away` in the deals before these, if there are enough."""
    trend: Literal["better", "worse", "same"] | None
    themes: list[CostlyTheme]
    history: list[float]
    """The rate over each ten deals in a row, the latest last."""
    levels: dict[str, float]


def progress_of(db: Connection, player: str) -> PlayerProgress:
    return summary(latest_deals(db, player, _CHARTED_DEALS), pending.count(db, player))


def summary(deals: Sequence[CountedDeal], waiting: int) -> PlayerProgress:
    """From a player's deals, the latest first."""
    played = [skill.DealCost(deal.given_away, deal.share) for deal in deals]
    recent, before = played[:RECENT_DEALS], played[RECENT_DEALS : 2 * RECENT_DEALS]
    now, grade = skill.rate(recent) if recent else None, skill.grade(recent)
    then = skill.rate(before) if grade and skill.grade(before) else None
    runs = [played[n : n + RUN_OF_DEALS] for n in range(len(played) - RUN_OF_DEALS + 1)]
    return PlayerProgress(
        deals=len(recent),
        waiting=waiting,
        given_away=round(now.points, 2) if now else None,
        margin=round(now.margin, 2) if now and grade else None,
        grade=ProgressGrade(**grade._asdict()) if grade else None,
        earlier=round(then.points, 2) if then else None,
        trend=_trend(then, now) if now and then else None,
        themes=_costliest_themes(deals[:RECENT_DEALS], skill.whole_deals(recent)),
        history=[round(skill.rate(run).points, 2) for run in reversed(runs)],
        levels=dict(skill.LEVELS),
    )


def _trend(then: skill.DealRate, now: skill.DealRate) -> Literal["better", "worse", "same"]:
    if abs(now.points - then.points) <= math.hypot(now.margin, then.margin):
        return "same"
    return "better" if now.points < then.points else "worse"


def _costliest_themes(deals: Sequence[CountedDeal], whole_deals: float) -> list[CostlyTheme]:
    totals: dict[str, float] = defaultdict(float)
    for deal in deals:
        for theme, points in deal.themes.items():
            totals[theme] += points
    worst = sorted(totals, key=lambda theme: (-totals[theme], theme))[:_THEMES_NAMED]
    return [CostlyTheme(theme=t, given_away=round(totals[t] / whole_deals, 2)) for t in worst]


def export(db: Connection, player: str) -> dict[str, list[dict[str, Any]]]:
    def published(table_id: str, at: float, **rest: object) -> dict[str, Any]:
        return {"table": table_id, "at": millis(at), **rest}

    return {
        "deals": [published(**deal._asdict()) for deal in latest_deals(db, player)],
        "mistakes": [published(**mistake._asdict()) for mistake in mistakes_of(db, player)],
        "waiting": [published(g.table_id, g.ended_at) for g in pending.of_player(db, player)],
        "hints": [
            {"table": table, "deal": deal, "trick": trick}
            for table, deal, trick in own_moves.hints_of(db, player)
        ],
    }
