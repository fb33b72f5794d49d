"""Each player's latest mistakes."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column

KEPT: Final = 200


class Mistake(NamedTuple):
    table_id: str
    deal: int
    trick: int
    """0 for the pass."""
    at: float
    """When its game ended."""
    position: str
    """A line of the bots' protocol."""
    move: str
    """Its cards, with spaces between."""
    best: str
    theme: str
    cost: float
    """The points given away."""


mistakes = sa.Table(
    "mistakes",
    metadata,
    player_column(),
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("deal", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("trick", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("position", sa.Text, nullable=False),
    sa.Column("move", sa.Text, nullable=False),
    sa.Column("best", sa.Text, nullable=False),
    sa.Column("theme", sa.Text, nullable=False),
    sa.Column("cost", sa.Double, nullable=False),
)
_KEY: Final = (mistakes.c.table_id, mistakes.c.deal, mistakes.c.trick)
_LATEST_FIRST: Final = [column.desc() for column in (mistakes.c.at, *_KEY)]


def mistakes_of(
    db: Connection, player: str, before: float | None = None, limit: int | None = None
) -> list[Mistake]:
    """The latest first, of games that ended before a time."""
    query = sa.select(*(mistakes.c[name] for name in Mistake._fields)).filter_by(player_id=player)
    if before is not None:
        query = query.where(mistakes.c.at < before)
    return [Mistake(*row) for row in db.execute(query.order_by(*_LATEST_FIRST).limit(limit))]


def add(db: Connection, player: str, new: Sequence[Mistake]) -> None:
    """Store these, and forget the oldest."""
    if new:
        db.execute(sa.insert(mistakes), [{"player_id": player, **each._asdict()} for each in new])
        kept = sa.select(*_KEY).filter_by(player_id=player).order_by(*_LATEST_FIRST).limit(KEPT)
        older = sa.tuple_(*_KEY).not_in(kept.correlate(None))
        db.execute(sa.delete(mistakes).filter_by(player_id=player).where(older))
