"""Players and the hashes of their tokens."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from hearts.store.database import Connection
from hearts.store.schema import players, tokens


class Player(NamedTuple):
    id: str
    name: str


def add(db: Connection, player: Player, token_hash: str, now: float) -> None:
    db.execute(sa.insert(players), {"id": player.id, "name": player.name, "created_at": now})
    db.execute(sa.insert(tokens), {"hash": token_hash, "player_id": player.id, "created_at": now})


def with_token(db: Connection, token_hash: str) -> Player | None:
    query = sa.select(players.c.id, players.c.name).join_from(tokens, players)
    row = db.execute(query.where(tokens.c.hash == token_hash)).first()
    return Player(*row) if row else None


def names(db: Connection, ids: Collection[str]) -> dict[str, str]:
    query = sa.select(players.c.id, players.c.name).where(players.c.id.in_(ids))
    return {row.id: row.name for row in db.execute(query)}


def rename(db: Connection, player_id: str, name: str) -> None:
    db.execute(sa.update(players).where(players.c.id == player_id).values(name=name))
