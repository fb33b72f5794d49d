"""All that a player is told of one day: their streak and, once they have played, the rest."""

import datetime
from collections import Counter
from typing import Final, Literal

from pydantic import BaseModel, Field

from hearts.features.daily import attempts, par, scores
from hearts.features.daily.comparison import DailyComparison, compare
from hearts.features.daily.listener import store_score
from hearts.store import tables
from hearts.web import days
from hearts.web.context import Site

RECENT_DAYS: Final = 14


class DailyCount(BaseModel):
    score: int
    players: int


class DailyStanding(BaseModel):
    date: datetime.date
    streak: int = Field(0, description="As of today, whatever the date")
    longest_streak: int = 0
    attempt: Literal["none", "in_play", "left", "finished"] = "none"
    table: str | None = None
    score: int | None = None
    par: int | None = None
    others: list[DailyCount] | None = Field(None, description="Everyone else's scores, best first")
    comparison: DailyComparison | None = None
    comparing: bool = Field(False, description="Whether `master` is still playing the deal")


async def history(site: Site, player: str) -> list[scores.Score]:
    """With any recent attempt that ended, during an upgrade, on a node that kept no scores."""
    known = await site.database.read(scores.of_player, player)
    recent = {days.today() - datetime.timedelta(days=ago) for ago in range(RECENT_DAYS + 1)}
    unscored = recent - {each.day for each in known}
    day_of = {attempts.table_id(site, player, day): day for day in unscored}
    missed = await site.database.read(tables.at_stage, list(day_of), "over")
    for table_id in missed:
        await site.database.write(store_score, day_of[table_id], await site.tables.peek(table_id))
    return await site.database.read(scores.of_player, player) if missed else known


async def standing_on(
    site: Site, player: str, day: datetime.date, known: list[scores.Score]
) -> DailyStanding:
    """`known` is the player's history."""
    standing = DailyStanding(
        date=day,
        streak=scores.streak_on(days.today(), known[0] if known else None),
        longest_streak=max((each.streak for each in known), default=0),
    )
    table = await attempts.attempt_on(site, player, day)
    if not table.seq:
        return standing
    standing.table, standing.attempt = table.id, "in_play"
    if not table.is_finished:
        return standing  # Even the others' scores would tell of a moon.

    standing.score, standing.attempt = attempts.score_at(table), "left"
    others = Counter(await site.database.read(scores.of_day, day))
    others -= Counter(each.score for each in known if each.day == day)
    standing.others = [DailyCount(score=score, players=others[score]) for score in sorted(others)]
    masters = await par.masters_play(site, day)
    standing.par = masters.par
    if standing.score is not None:
        standing.attempt, standing.comparing = "finished", masters.is_pending
        standing.comparison = compare(table.deal, masters.deal) if masters.deal else None
    return standing
