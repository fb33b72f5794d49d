"""Players' chips: posting entries, the daily top-up and statements.

A player's statement opens when their chips first move, so a guest who never stakes leaves no entry.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta, tzinfo
from typing import Final, NamedTuple

from hearts.accounts import entries, ledger, players
from hearts.accounts.ledger import Entry, Wallet
from hearts.store.database import Connection
from hearts.table.refusal import Refusal

_RESERVING: Final = ("reserve", "release")


class Balance(NamedTuple):
    chips: int
    """Free to stake: what is reserved is left out."""
    reserved: int
    top_up_at: float | None
    """From when they may top up; None while they have too many chips."""

    def can_top_up(self, now: float) -> bool:
        return self.top_up_at is not None and self.top_up_at <= now


def balance(db: Connection, player: str, now: float, zone: tzinfo = UTC) -> Balance:
    """`zone` is the site's, and matters to `top_up_at` alone."""
    chips, reserved, _ = ledger.wallet(db, player) or Wallet(entries.STARTING_CHIPS)
    if chips + reserved >= entries.TOP_UP_BELOW:
        return Balance(chips, reserved, None)
    day = datetime.fromtimestamp(now, zone).date()
    if last := ledger.latest_top_up(db, player):
        # The two differ once the zone has been changed, which must give nobody a second top-up.
        used = max(entries.day_of_top_up(last), datetime.fromtimestamp(last.at, zone).date())
        day = max(day, used + timedelta(days=1))
    return Balance(chips, reserved, datetime.combine(day, time.min, zone).timestamp())


def statement(
    db: Connection, player: str, before: int | None = None, limit: int | None = None
) -> list[Entry]:
    """A player's entries, the latest first."""
    if ledger.wallet(db, player):
        return ledger.of_player(db, player, before, limit)
    return [] if before == 1 else [_opening(db, player)[1]]


def top_up(db: Connection, player: str, now: float, zone: tzinfo = UTC) -> None:
    players.lock(db, [player])
    chips, _, allowed_at = balance(db, player, now, zone)
    if allowed_at is None:
        raise Refusal("too_many_chips", limit=entries.TOP_UP_BELOW)
    if allowed_at > now:
        raise Refusal("already_topped_up")
    post(db, [entries.top_up(player, chips, now, datetime.fromtimestamp(now, zone).date())])


def close(db: Connection, player: str, now: float) -> None:
    """Hand back the chips of a locked player who is about to be deleted."""
    if wallet := ledger.wallet(db, player):
        post(db, [entries.closing(player, wallet.chips, now)])


def post(db: Connection, new: Sequence[Entry]) -> None:
    """Enter them all, or refuse. The caller has locked their players."""
    wallets: dict[str, Wallet] = {}
    written: list[Entry] = []
    for entry in new:
        if player := entry.player_id:
            wallet = wallets.get(player) or ledger.wallet(db, player)
            if wallet is None:
                wallet, opening = _opening(db, player)
                written.append(opening)
            wallets[player], entry = entered(wallet, entry, player)
            if wallets[player].chips < 0:
                raise Refusal("not_enough_chips", needed=entry.amount, chips=wallet.chips)
        written.append(entry)
    ledger.append(db, written)
    for player, wallet in wallets.items():
        ledger.save_wallet(db, player, wallet)


def entered(wallet: Wallet, entry: Entry, player: str) -> tuple[Wallet, Entry]:
    """The wallet after an entry, and the entry with its line and balance."""
    gain = entries.effect(entry, entries.player_account(player))
    reserved = wallet.reserved - gain * (entry.kind in _RESERVING)
    after = Wallet(wallet.chips + gain, reserved, wallet.lines + 1)
    return after, entry._replace(line=after.lines, balance=after.chips)


def _opening(db: Connection, player: str) -> tuple[Wallet, Entry]:
    found = players.details(db, player)
    if found is None:
        raise Refusal("unauthorized")
    return entered(Wallet(), entries.welcome(player, found.created_at), player)
