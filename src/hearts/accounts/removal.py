"""Deleting players, at their wish or for being idle, with the ledger and others' games whole."""

from collections.abc import Sequence

import sqlalchemy as sa

from hearts.accounts import chips, operators, players
from hearts.accounts.credentials import accounts
from hearts.accounts.ledger import wallets
from hearts.accounts.players import SEEN_PRECISION_SECONDS, not_banned, seen_at
from hearts.store import schema, tables
from hearts.store.database import Connection
from hearts.table.refusal import Refusal


def check_nothing_at_stake(db: Connection, player: str, now: float) -> None:
    if chips.balance(db, player, now).reserved:
        raise Refusal("chips_at_stake")


def delete(db: Connection, player: str, now: float) -> None:
    """Delete a player who has left all their tables."""
    if players.lock_to_delete(db, player):
        check_nothing_at_stake(db, player, now)
        if tables.sittings_of(db, player):
            raise Refusal("still_seated")
        chips.close(db, player, now)
        operators.forget(db, player)
        players.delete(db, player)


def idle_guests(db: Connection, since: float, only: str | None = None) -> list[str]:
    """Those certainly not seen since a time, with no account, ban, stake or table in use."""
    query = sa.select(schema.players.c.id).where(
        seen_at < since - SEEN_PRECISION_SECONDS,
        not_banned,
        ~sa.exists().where(accounts.c.player_id == schema.players.c.id),
        ~sa.exists().where(
            schema.sittings.c.player_id == schema.players.c.id,
            schema.sittings.c.table_id == schema.tables.c.id,
            ~tables.is_abandoned(since),
        ),
        ~sa.exists().where(wallets.c.player_id == schema.players.c.id, wallets.c.reserved > 0),
    )
    return list(db.scalars(query if only is None else query.where(schema.players.c.id == only)))


def remove_idle_guests(db: Connection, ids: Sequence[str], since: float, now: float) -> int:
    """Delete those who are still idle, and say how many. Keep a batch to about a hundred."""
    removed = 0
    for player in sorted(ids):
        players.lock_to_delete(db, player)
        if idle_guests(db, since, player) and not tables.sittings_of(db, player):
            delete(db, player, now)
            removed += 1
    return removed
