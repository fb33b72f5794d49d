"""Players: who they are, the hashes of their tokens, and bans."""

import contextlib
import re
import secrets
import time
from collections.abc import Collection
from hashlib import sha256
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.accounts.text import clean_name
from hearts.store.database import Connection, Database
from hearts.store.errors import StoreUnavailable
from hearts.store.schema import metadata, players, tokens, upsert

ANONYMOUS: Final = "Anon"
"""The name, in other people's games, of a player who has been deleted."""

SEEN_PRECISION_SECONDS: Final = 12 * 3600

# Word for every running server that a player's name, or right to be here, has changed.
# No foreign key: a player's deletion is news too.
notices = sa.Table(
    "notices",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False, index=True),
)

not_banned = players.c.banned_at.is_(None)
seen_at = sa.func.coalesce(players.c.seen_at, players.c.created_at)

_WITH_TOKEN = (
    sa.select(players.c.id, players.c.name, seen_at)
    .join_from(tokens, players)
    .where(tokens.c.hash == sa.bindparam("hash"), not_banned)
)
_ADD_PLAYER = sa.insert(players)
_ADD_TOKEN = sa.insert(tokens)
_NAMES = sa.select(players.c.id, players.c.name).where(
    players.c.id.in_(sa.bindparam("ids", expanding=True))
)
_CHANGED_SINCE = sa.select(notices.c.player_id).where(notices.c.at > sa.bindparam("since"))


class Identity(NamedTuple):
    id: str
    name: str


class Details(NamedTuple):
    id: str
    name: str
    created_at: float
    seen_at: float
    banned: bool


async def add_guest(database: Database, name: str) -> tuple[Identity, str]:
    """Make a player, and the token that proves who they are. Only its hash is kept."""
    player, token = Identity(secrets.token_hex(8), clean_name(name)), new_token()
    await database.writer.write_together(_add_all, (player, token_hash(token), time.time()))
    return player, token


async def identify(database: Database, token: str) -> Identity | None:
    found = await database.read(with_token, token_hash(token))
    if found is None:
        return None
    player, last_seen = found
    if (now := time.time()) - last_seen > SEEN_PRECISION_SECONDS:
        with contextlib.suppress(StoreUnavailable):
            await database.write(note_seen, player.id, now)
    return player


def new_token() -> str:
    return secrets.token_urlsafe(32)


def new_link_secret() -> str:
    """With no character that a chat app takes for markup, or for the end of a link."""
    return secrets.token_hex(16)


def link_secret_in(pasted: str) -> str:
    """From a link as people paste it, with words around it or cut down to its end. Or nothing."""
    found = re.findall(r"(?:#|%23|^)([0-9a-f]{32})", pasted.strip().lower())
    return found[0] if found else ""


def token_hash(token: str) -> str:
    # A token is too random to guess, so a fast hash is as safe as a slow one.
    return sha256(token.encode(errors="replace")).hexdigest()


def add(db: Connection, player: Identity, hashed: str, now: float) -> None:
    _add_all(db, [(player, hashed, now)])


def _add_all(db: Connection, new: list[tuple[Identity, str, float]]) -> list[None]:
    """A crowd of guests shares one commit."""
    db.execute(
        _ADD_PLAYER, [{"id": who.id, "name": who.name, "created_at": at} for who, _, at in new]
    )
    db.execute(
        _ADD_TOKEN,
        [{"hash": hashed, "player_id": who.id, "created_at": at} for who, hashed, at in new],
    )
    return [None] * len(new)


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


def with_token(db: Connection, hashed: str) -> tuple[Identity, float] | None:
    """A token's owner, unless banned, and when they were last seen."""
    row = db.execute(_WITH_TOKEN, {"hash": hashed}).first()
    return (Identity(row.id, row.name), row[2]) if row else None


def details(db: Connection, player_id: str) -> Details | None:
    query = sa.select(players.c.id, players.c.name, players.c.created_at, seen_at, ~not_banned)
    row = db.execute(query.where(players.c.id == player_id)).first()
    return Details(*row) if row else None


def with_name(db: Connection, name: str, limit: int) -> list[str]:
    return list(db.scalars(sa.select(players.c.id).where(players.c.name == name).limit(limit)))


def known_names(db: Connection, ids: Collection[str]) -> dict[str, str]:
    return {row.id: row.name for row in db.execute(_NAMES, {"ids": list(ids)})}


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
    post_notice(db, player_id)


def add_token(db: Connection, player_id: str, hashed: str, now: float) -> None:
    db.execute(_ADD_TOKEN, {"hash": hashed, "player_id": player_id, "created_at": now})


def tokens_of(db: Connection, player_id: str) -> dict[str, float]:
    """When each of a player's tokens was made, by its hash, the newest first."""
    query = sa.select(tokens.c.hash, tokens.c.created_at).where(tokens.c.player_id == player_id)
    return {row.hash: row[1] for row in db.execute(query.order_by(tokens.c.created_at.desc()))}


def working_tokens(db: Connection, ids: Collection[str]) -> set[str]:
    """The hashes of these players' tokens, unless they are banned."""
    query = sa.select(tokens.c.hash).join_from(tokens, players)
    return set(db.scalars(query.where(players.c.id.in_(ids), not_banned)))


def revoke_tokens(db: Connection, player_id: str, hashes: Collection[str]) -> None:
    if hashes:
        post_notice(db, player_id)
        db.execute(sa.delete(tokens).where(tokens.c.hash.in_(hashes)))


def post_notice(db: Connection, player_id: str) -> None:
    now = time.time()
    statement = upsert(db.dialect.name, notices).values(player_id=player_id, at=now)
    db.execute(statement.on_conflict_do_update(index_elements=["player_id"], set_={"at": now}))


def changed_since(db: Connection, moment: float) -> list[str]:
    return list(db.scalars(_CHANGED_SINCE, {"since": moment}))


def clear_notices(db: Connection, before: float) -> None:
    db.execute(sa.delete(notices).where(notices.c.at < before))


def _announce(db: Connection, player_id: str, **values: object) -> None:
    db.execute(sa.update(players).where(players.c.id == player_id).values(values))
    post_notice(db, player_id)
