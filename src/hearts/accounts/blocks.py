"""Who has blocked whom. A block keeps two people apart, whichever of them made it."""

from collections.abc import Collection
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.accounts import players
from hearts.store import schema
from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column
from hearts.table.refusal import Refusal

MOST: Final = 1000

blocks = sa.Table(
    "blocks",
    metadata,
    player_column(),
    sa.Column(
        "blocked_id",
        sa.Text,
        sa.ForeignKey("players.id", ondelete="CASCADE"),
        primary_key=True,
        index=True,
    ),
    sa.Column("at", sa.Double, nullable=False),
)

_ONE, _OTHER = blocks.c.player_id, blocks.c.blocked_id
_AMONG = sa.select(_ONE, _OTHER).where(
    _ONE.in_(sa.bindparam("ids", expanding=True)), _OTHER.in_(sa.bindparam("ids", expanding=True))
)
_APART_FROM = sa.union(
    sa.select(_OTHER).where(sa.bindparam("id") == _ONE),
    sa.select(_ONE).where(sa.bindparam("id") == _OTHER),
)


class Block(NamedTuple):
    id: str
    name: str
    at: float


def add(db: Connection, player: str, other: str, now: float) -> None:
    if other == player:
        raise Refusal("own_block")
    if not other.isalnum() or len(players.lock(db, [player, other])) < 2:
        raise Refusal("unknown_player")
    blocked = db.scalars(sa.select(_OTHER).filter_by(player_id=player)).all()
    if other in blocked:
        return
    if len(blocked) >= MOST:
        raise Refusal("too_many_blocks", limit=MOST)
    db.execute(sa.insert(blocks), {"player_id": player, "blocked_id": other, "at": now})


def remove(db: Connection, player: str, other: str) -> None:
    if other.isalnum():  # PostgreSQL takes no NUL.
        db.execute(sa.delete(blocks).filter_by(player_id=player, blocked_id=other))


def made_by(db: Connection, player: str) -> list[Block]:
    """The latest first."""
    query = (
        sa.select(_OTHER, schema.players.c.name, blocks.c.at)
        .join_from(blocks, schema.players, schema.players.c.id == _OTHER)
        .where(blocks.c.player_id == player)
        .order_by(blocks.c.at.desc(), _OTHER)
    )
    return [Block(*row) for row in db.execute(query)]


def apart_from(db: Connection, player: str) -> set[str]:
    """Those whom a player has blocked, and those who have blocked them. Never show it."""
    return set(db.scalars(_APART_FROM, {"id": player}))


def among(db: Connection, people: Collection[str]) -> set[str]:
    """Those of some people who have blocked another of them, or been blocked by one."""
    return {each for pair in db.execute(_AMONG, {"ids": list(people)}) for each in pair}
