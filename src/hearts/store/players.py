"""Players, the hashes of their tokens, and bans."""

import time
from collections.abc import Collection, Mapping
from typing import Any, Final, NamedTuple

import sqlalchemy as sa

from hearts.store import notices
from hearts.store.database import Connection
from hearts.store.schema import players, tokens

ANONYMOUS: Final = "Anon"
"""The name, in other people's games, of a player who has been deleted."""


def player_column() -> sa.Column[str]:
    """The key of a row that is deleted along with its player."""
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.Text, owner, primary_key=True)


not_banned = players.c.banned_at.is_(None)
seen_at = sa.func.coalesce(players.c.seen_at, players.c.created_at)

_WITH_TOKEN = (
    sa.select(players.c.id, players.c.name, seen_at)
    .join_from(tokens, players)
    .where(tokens.c.hash == sa.bindparam("hash"), not_banned)
)


class Player(NamedTuple):
    id: str
    name: str


class Details(NamedTuple):
    id: str
    name: str
    created_at: float
    seen_at: float
    banned: bool


def add(db: Connection, player: Player, token_hash: str, now: float) -> None:
    db.execute(sa.insert(players), {"id": player.id, "name": player.name, "created_at": now})
    add_token(db, player.id, token_hash, now)


def lock(db: Connection, ids: Collection[str]) -> list[str]:
    """Hold players until the transaction ends, and say which of them exist.

    Whatever writes a player's chips, results, rating or password locks them first, all at once
    and in one order. Such writes then neither race nor deadlock, on any number of nodes.
    """
    query = sa.select(players.c.id).where(players.c.id.in_(ids)).order_by(players.c.id)
    # FOR NO KEY UPDATE does not wait for the foreign keys of others who are taking a seat.
    return list(db.scalars(query.with_for_update(key_share=True)))


def lock_to_delete(db: Connection, player_id: str) -> bool:
    query = sa.select(players.c.id).where(players.c.id == player_id)
    return db.scalar(query.with_for_update()) is not None


def put(db: Connection, table: sa.Table, key: Mapping[str, Any], values: Mapping[str, Any]) -> None:
    """Update or insert a row that belongs to a locked player."""
    if not db.execute(sa.update(table).filter_by(**key).values(values)).rowcount:
        db.execute(sa.insert(table), {**key, **values})


def with_token(db: Connection, token_hash: str) -> tuple[Player, float] | None:
    """A token's owner, unless banned, and when they were last seen."""
    row = db.execute(_WITH_TOKEN, {"hash": token_hash}).first()
    return (Player(row.id, row.name), row[2]) if row else None


def details(db: Connection, player_id: str) -> Details | None:
    query = sa.select(players.c.id, players.c.name, players.c.created_at, seen_at, ~not_banned)
    row = db.execute(query.where(players.c.id == player_id)).first()
    return Details(*row) if row else None


def with_name(db: Connection, name: str, limit: int) -> list[str]:
    return list(db.scalars(sa.select(players.c.id).where(players.c.name == name).limit(limit)))


def known_names(db: Connection, ids: Collection[str]) -> dict[str, str]:
    query = sa.select(players.c.id, players.c.name).where(players.c.id.in_(ids))
    return {row.id: row.name for row in db.execute(query)}


def names(db: Connection, ids: Collection[str]) -> dict[str, str]:
    return dict.fromkeys(ids, ANONYMOUS) | known_names(db, ids)


def rename(db: Connection, player_id: str, name: str) -> None:
    _announce(db, player_id, name=name)


def note_seen(db: Connection, player_id: str, now: float) -> None:
    db.execute(sa.update(players).where(players.c.id == player_id).values(seen_at=now))


def set_banned(db: Connection, player_id: str, banned: bool) -> None:
    _announce(db, player_id, banned_at=time.time() if banned else None)


def delete(db: Connection, player_id: str) -> None:
    """Remove a player and all that is theirs alone. The ledger and the logs keep the bare id."""
    db.execute(sa.delete(tokens).where(tokens.c.player_id == player_id))
    db.execute(sa.delete(players).where(players.c.id == player_id))
    notices.post(db, player_id)


def add_token(db: Connection, player_id: str, token_hash: str, now: float) -> None:
    db.execute(sa.insert(tokens), {"hash": token_hash, "player_id": player_id, "created_at": now})


def tokens_of(db: Connection, player_id: str) -> dict[str, float]:
    """When each of a player's tokens was made, by its hash, the newest first."""
    query = sa.select(tokens.c.hash, tokens.c.created_at).where(tokens.c.player_id == player_id)
    return {row.hash: row[1] for row in db.execute(query.order_by(tokens.c.created_at.desc()))}


def revoke_tokens(db: Connection, player_id: str, hashes: Collection[str]) -> None:
    if hashes:
        notices.post(db, player_id)
        db.execute(sa.delete(tokens).where(tokens.c.hash.in_(hashes)))


def _announce(db: Connection, player_id: str, **values: object) -> None:
    db.execute(sa.update(players).where(players.c.id == player_id).values(values))
    notices.post(db, player_id)
