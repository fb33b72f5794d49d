"""Deleting players, at their own wish or for being idle, with the books and others' games whole."""

from collections.abc import Sequence

from hearts.accounts import chips
from hearts.accounts.players import SEEN_PRECISION_SECONDS
from hearts.store import idle, players, tables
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
        players.delete(db, player)


def idle_guests(db: Connection, since: float, only: str | None = None) -> list[str]:
    """The guests who have certainly not been seen since a time, and whom no table expects."""
    return idle.guests(db, since, since - SEEN_PRECISION_SECONDS, only)


def remove_idle_guests(db: Connection, ids: Sequence[str], since: float, now: float) -> int:
    """Delete those who are still idle, and say how many. Keep a batch to about a hundred."""
    removed = 0
    for player in sorted(ids):
        players.lock_to_delete(db, player)
        if idle_guests(db, since, player) and not tables.sittings_of(db, player):
            delete(db, player, now)
            removed += 1
    return removed
