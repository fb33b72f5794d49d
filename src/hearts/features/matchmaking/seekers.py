"""People who want a game with other people, and the offer that brings them together.

A seeker's page asks every few seconds, and one that stops asking is soon no seeker. No table is
made until two have said yes, so nobody is dealt into a rated game that they did not ask for. Both
are then told to call quick match, which seats them as it does anyone.

Each call writes only the caller's own row, so nodes have no race to decide.
"""

from typing import Final, Literal, NamedTuple

import sqlalchemy as sa

from hearts.accounts import blocks, players
from hearts.accounts.players import Identity, not_banned
from hearts.store import schema
from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column, put, sittings, tables
from hearts.table.refusal import Refusal

GONE_AFTER_SECONDS: Final = 12
ANSWER_WITHIN_SECONDS: Final = 30
_RENEW_AFTER_SECONDS: Final = 4
_TIME_TO_SIT_SECONDS: Final = 2
_MOST_READ: Final = 100
_MOST_NAMED: Final = 3

SeekingStatus = Literal["waiting", "offered", "accepted", "ready", "missed"]

seekers = sa.Table(
    "seekers",
    metadata,
    player_column(),
    sa.Column("seen_at", sa.Double, nullable=False, index=True),
    # When the offer that they have ends.
    sa.Column("expires", sa.Double),
    sa.Column("accepted", sa.Boolean, nullable=False),
)


class StoredSeeker(NamedTuple):
    seen_at: float
    expires: float | None = None
    accepted: bool = False


class Prospect(NamedTuple):
    status: SeekingStatus
    others: list[Identity]
    row: StoredSeeker | None
    """The caller's as it should now be."""
    must_store: bool


_NOW = sa.bindparam("now", type_=sa.Double)
_SITTINGS = sa.select(sittings.c.player_id).join_from(sittings, tables)
# Only a game with chips or ratings on it has a time at which it must go on.
_IN_A_GAME = _SITTINGS.where(tables.c.stage == "started", tables.c.due_at.is_not(None))
_IS_IN_A_GAME = _IN_A_GAME.where(sittings.c.player_id == sa.bindparam("id"))
_OWN = sa.select(*(seekers.c[name] for name in StoredSeeker._fields)).filter_by(
    player_id=sa.bindparam("id")
)
_LIVE = (
    sa.select(seekers.c.player_id, seekers.c.accepted)
    .join_from(seekers, schema.players)
    .where(
        seekers.c.seen_at > _NOW - GONE_AFTER_SECONDS,
        sa.or_(seekers.c.expires.is_(None), seekers.c.expires > _NOW),
        not_banned,
        ~_IN_A_GAME.where(sittings.c.player_id == seekers.c.player_id).exists(),
    )
)
_FIRST_LIVE = _LIVE.order_by(seekers.c.accepted.desc(), seekers.c.player_id).limit(_MOST_READ)
_AT_OPEN_TABLE = _SITTINGS.add_columns(tables.c.due_at).where(
    tables.c.listing == "quick", tables.c.stake == 0
)
_MATCHING = sa.select(sittings.c.matching).where(sittings.c.matching.is_not(None))


def prospect_of(db: Connection, player: str, accept: bool, now: float) -> Prospect:
    """Where a seeker stands. It only reads, as most calls change nothing."""
    if db.scalar(_IS_IN_A_GAME, {"id": player}):
        raise Refusal("in_a_game")
    stored = db.execute(_OWN, {"id": player}).first()
    old = (
        StoredSeeker(*stored)
        if stored and stored.seen_at > now - GONE_AFTER_SECONDS
        else StoredSeeker(0)
    )
    has_ended = old.expires is not None and old.expires <= now
    if has_ended and not (old.accepted or accept):
        return Prospect("missed", [], None, must_store=True)

    others = _others(db, player, now)
    status: SeekingStatus
    if not others or (has_ended and not accept):
        status, new, others = "waiting", StoredSeeker(now), {}
    elif old.accepted or accept:
        # Longer than the others have to answer, however late they were told.
        expires = now + ANSWER_WITHIN_SECONDS + GONE_AFTER_SECONDS if accept else old.expires
        status, new = (
            "ready" if any(others.values()) else "accepted",
            StoredSeeker(now, expires, True),
        )
    else:
        status, new = "offered", StoredSeeker(now, old.expires or now + ANSWER_WITHIN_SECONDS)
    named = list(others)[:_MOST_NAMED]
    names = players.names(db, named) if named else {}
    must_store = new[1:] != old[1:] or now - old.seen_at >= _RENEW_AFTER_SECONDS
    return Prospect(status, [Identity(each, names[each]) for each in named], new, must_store)


def store(db: Connection, player: str, row: StoredSeeker | None) -> None:
    if row is None:
        db.execute(sa.delete(seekers).filter_by(player_id=player))
    elif players.lock(db, [player]):
        put(db, seekers, {"player_id": player}, row._asdict())


def waiting(db: Connection, now: float) -> set[str]:
    """The seekers, and those in the countdown of a quick match."""
    return {*db.scalars(_LIVE, {"now": now}), *db.scalars(_MATCHING)}


def _others(db: Connection, player: str, now: float) -> dict[str, bool]:
    """Those whom a player could sit with, and whether each is ready to."""
    seeking = {row.player_id: row.accepted for row in db.execute(_FIRST_LIVE, {"now": now})}
    seeking.pop(player, None)
    seated = {row.player_id: row.due_at for row in db.execute(_AT_OPEN_TABLE)}
    if not (seeking or seated):
        return {}
    apart = blocks.apart_from(db, player)
    can_join = apart.isdisjoint(seated) and player not in seated
    ready = [each for each, due in seated.items() if can_join and due > now + _TIME_TO_SIT_SECONDS]
    found = {each: accepted for each, accepted in seeking.items() if each not in apart}
    return dict.fromkeys(ready, True) | {k: v for k, v in found.items() if k not in ready}
