"""Players and games a day, by the site's own calendar."""

from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from hearts.accounts.history import results
from hearts.store.database import Connection
from hearts.store.schema import players
from hearts.web import days


class DayOfPlay(NamedTuple):
    day: date
    games: int
    """Finished ones."""
    players: int
    """Those who finished one."""
    newcomers: int


def of_days(db: Connection, count: int) -> list[DayOfPlay]:
    """From today backwards."""
    dates = [days.today() - timedelta(days=back) for back in range(count)]
    starts = [days.start_of(day) for day in dates]

    def by_day(time: sa.Column[float], *counted: sa.Column[str]) -> dict[int, tuple[int, ...]]:
        back = sa.case(*((time >= start, n) for n, start in enumerate(starts))).label("back")
        rows = sa.select(back, *counted).where(time >= starts[-1]).subquery()
        counts = (sa.func.count(rows.c[column.name].distinct()) for column in counted)
        found = db.execute(sa.select(rows.c.back, *counts).group_by(rows.c.back))
        return {row[0]: row[1:] for row in found}

    played = by_day(results.c.ended_at, results.c.table_id, results.c.player_id)
    came = by_day(players.c.created_at, players.c.id)
    return [
        DayOfPlay(day, *played.get(n, (0, 0)), *came.get(n, (0,))) for n, day in enumerate(dates)
    ]
