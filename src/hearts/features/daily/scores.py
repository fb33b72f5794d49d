"""The SQL table of finished attempts, and what follows from it: streaks, and a day's scores."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import groupby
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.accounts import players
from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column, upsert

daily_scores = sa.Table(
    "daily_scores",
    metadata,
    player_column(),
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("table_id", sa.Text, nullable=False),
    sa.Column("score", sa.Integer, nullable=False),
    # The days in a row up to this one, so that the home page reads a single row.
    sa.Column("streak", sa.Integer, nullable=False),
    sa.Index("ix_daily_scores_day", "day", "score"),
)


class Score(NamedTuple):
    day: date
    table_id: str
    score: int
    streak: int


_OF_PLAYER: Final = (
    sa.select(*(daily_scores.c[name] for name in Score._fields))
    .where(daily_scores.c.player_id == sa.bindparam("player"))
    .order_by(daily_scores.c.day.desc())
)
_LATEST: Final = _OF_PLAYER.limit(1)


def add(db: Connection, player: str, day: date, table_id: str, score: int) -> None:
    """Adding one twice, or for a player who has been deleted, does nothing."""
    if not players.lock(db, [player]):
        return
    row = {"player_id": player, "day": day, "table_id": table_id, "score": score, "streak": 0}
    db.execute(upsert(db.dialect.name, daily_scores).on_conflict_do_nothing(), row)
    # A deal that is finished late can join two streaks, so later days are counted again too.
    known = of_player(db, player)[::-1]
    for each, streak in zip(known, _streaks(each.day for each in known), strict=True):
        if each.streak != streak:
            same = sa.update(daily_scores).filter_by(player_id=player, day=each.day)
            db.execute(same.values(streak=streak))


def of_player(db: Connection, player: str) -> list[Score]:
    """The latest first."""
    return list(map(Score._make, db.execute(_OF_PLAYER, {"player": player})))


def latest(db: Connection, player: str) -> Score | None:
    row = db.execute(_LATEST, {"player": player}).first()
    return Score(*row) if row else None


def latest_day(db: Connection) -> date | None:
    day: date | None = db.scalar(sa.select(sa.func.max(daily_scores.c.day)))
    return day


def streak_on(today: date, last: Score | None) -> int:
    """A streak lasts until a whole day has been missed."""
    return last.streak if last and today - last.day <= timedelta(days=1) else 0


def of_day(db: Connection, day: date) -> dict[int, int]:
    """How many players made each score."""
    query = sa.select(daily_scores.c.score, sa.func.count()).where(daily_scores.c.day == day)
    return {row[0]: row[1] for row in db.execute(query.group_by(daily_scores.c.score))}


def exported(db: Connection, player: str) -> list[dict[str, object]]:
    return [
        {"date": each.day, "table": each.table_id, "score": each.score, "streak": each.streak}
        for each in of_player(db, player)
    ]


def _streaks(days: Iterable[date]) -> Iterator[int]:
    """For each of these rising days, how many in a row end with it."""
    for _, run in groupby(enumerate(days), lambda each: each[1].toordinal() - each[0]):
        yield from (count for count, _ in enumerate(run, start=1))
