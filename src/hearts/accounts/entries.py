"""Every kind of ledger entry, and which ones a change at a table calls for."""

from datetime import UTC, date, datetime, timedelta
from typing import Final

from hearts.accounts.ledger import Entry
from hearts.engine.settlement import PAYOUTS, settle
from hearts.store.log import Change
from hearts.table.table import Table

STARTING_CHIPS: Final = 1000
TOP_UP_BELOW: Final = 30

MINT: Final = "mint"
"""The account that new chips come from, and that a deleted player's go back to."""
HOUSE: Final = "house"
"""The account that bots play for."""


def player_account(player: str) -> str:
    return f"player:{player}"


def table_account(table_id: str) -> str:
    return f"table:{table_id}"


def effect(entry: Entry, account: str) -> int:
    """What an entry adds to an account."""
    return entry.amount * ((entry.credit == account) - (entry.debit == account))


def welcome(player: str, at: float) -> Entry:
    account = player_account(player)
    return Entry(f"welcome:{player}", "welcome", MINT, account, STARTING_CHIPS, at, player)


def top_up(player: str, chips: int, at: float, day: date) -> Entry:
    """Its id holds the site's date, so the ledger itself allows one a day."""
    amount = STARTING_CHIPS - chips
    account = player_account(player)
    return Entry(f"top_up:{player}:{day}", "top_up", MINT, account, amount, at, player)


def day_of_top_up(entry: Entry) -> date:
    """The date in its id, if it was that day in any time zone; or else the date in UTC."""
    at = datetime.fromtimestamp(entry.at, UTC)
    possible = ((at + timedelta(hours=hours)).date() for hours in (-12, 14))
    return next((day for day in possible if entry.id.endswith(f":{day}")), at.date())


def closing(player: str, chips: int, at: float) -> Entry:
    return Entry(f"closing:{player}", "closing", player_account(player), MINT, chips, at, player)


def reserves(table: Table) -> dict[str, int]:
    """What a table holds of each player's chips: the most that they can lose."""
    if table.is_finished or not table.options.stake:
        return {}
    return dict.fromkeys(table.people, reserve_for(table.options.stake))


def reserve_for(stake: int) -> int:
    return -min(PAYOUTS) * stake


def may_move_chips(change: Change) -> bool:
    """False, at the cost of a comparison, for an ordinary move."""
    return change.after.stage == "waiting" or change.after.stage != change.before.stage


def for_change(change: Change) -> list[Entry]:
    table, pot = change.after, table_account(change.after.id)
    before, after = reserves(change.before), reserves(table)

    def paid(kind: str, occasion: str, player: str | None, gain: int) -> Entry:
        account = player_account(player) if player else HOUSE
        debit, credit = (pot, account) if gain >= 0 else (account, pot)
        entry_id = f"{kind}:{occasion}:{player or HOUSE}"
        return Entry(entry_id, kind, debit, credit, abs(gain), change.at, player, table.id)

    row = f"{table.id}:{table.seq}"
    entries = [paid("release", row, who, before[who]) for who in before if who not in after]
    entries += [paid("reserve", row, who, -after[who]) for who in after if who not in before]
    if table.options.stake and table.stage == "over" and change.before.stage != "over":
        gains: dict[str | None, int] = {}
        payouts = settle(table.game.totals, table.options.stake)
        for seat, payout in zip(table.seats, payouts, strict=True):
            gains[seat.player] = gains.get(seat.player, 0) + payout
        # These ids name no row of the log, so the ledger itself allows one settlement a table.
        entries += [paid("result", table.id, who, gain) for who, gain in gains.items()]
    return entries
