"""Checks the ledger against the game logs, trusting no stored summary."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from hearts.accounts import chips, entries, ledger, players
from hearts.accounts.entries import HOUSE, effect, player_account, table_account
from hearts.accounts.ledger import Entry, Wallet
from hearts.engine.settlement import settle
from hearts.store import log
from hearts.store.database import Connection
from hearts.store.errors import DamagedLog
from hearts.table.table import Table

# What a damaged row can raise on being added up, or read as a date.
_DAMAGE = (ValueError, TypeError, OverflowError, OSError)


@dataclass
class Report:
    differences: list[str] = field(default_factory=list)
    tables: int = 0
    settled: int = 0
    players: int = 0
    entries: int = 0
    house: int = 0
    """What the bots have won."""
    reserved: Counter[str] = field(default_factory=Counter)
    """What the logs say that each player has at stake."""


def audit(db: Connection) -> Report:
    """Reads one table or player at a time, all from one snapshot, so games may go on meanwhile."""
    report = Report()

    def note(subject: str, differences: Iterator[str]) -> None:
        try:
            for difference in differences:
                report.differences.append(f"{subject}: {difference}")
        except DamagedLog as error:
            report.differences.append(str(error))
        except _DAMAGE as error:
            report.differences.append(f"{subject}: its rows are damaged ({error!r:.200})")

    for table_id in ledger.tables_with_chips(db):
        note(f"table {table_id}", _check_table(db, table_id, report))
    for player in ledger.players_with_chips(db):
        note(f"player {player}", _check_player(db, player, report))
    note("ledger", (f"entry {stray.id} has no player or table" for stray in ledger.of_nobody(db)))
    return report


def _check_table(db: Connection, table_id: str, report: Report) -> Iterator[str]:
    table, called_for = Table(table_id), []
    for row in log.rows_after(db, table_id):
        change = log.follow(table, row)
        table = change.after
        if entries.may_move_chips(change):
            called_for += entries.for_change(change)
    stored = ledger.of_table(db, table_id)
    report.tables += 1
    report.settled += table.stage == "over"
    report.reserved.update(entries.reserves(table))
    report.entries += sum(not entry.player_id for entry in stored)
    report.house += _net(stored, HOUSE)

    if not table.seq:
        yield "it has no log"
    if table.options.stake and (table.stage == "over") != table.game.is_over:
        yield f"its log says {table.stage!r}, but the totals are {list(table.game.totals)}"
    # A player's lines and balances are checked along with the rest of their statement.
    found = {e.id: e._replace(line=None, balance=None) if e.player_id else e for e in stored}
    for expected in called_for:
        if entry := found.pop(expected.id, None):
            yield from _compare(entry, expected)
        else:
            yield f"entry {expected.id} is missing"
    yield from (f"nothing in its log calls for entry {entry_id}" for entry_id in found)
    yield from _check_outcome(table, stored)


def _check_outcome(table: Table, stored: Sequence[Entry]) -> Iterator[str]:
    """From the end state alone, so that a fault in the code that writes entries shows too."""
    owed: Counter[str] = Counter()
    if table.stage == "over":
        payouts = settle(table.game.totals, table.options.stake)
        for seat, payout in zip(table.seats, payouts, strict=True):
            owed[player_account(seat.player) if seat.player else HOUSE] += payout
    for player, amount in entries.reserves(table).items():
        owed[player_account(player)] -= amount
        owed[table_account(table.id)] += amount
    touched = {account for entry in stored for account in (entry.debit, entry.credit)}
    for account in sorted(touched | owed.keys()):
        if (net := _net(stored, account)) != owed[account]:
            yield f"{account} has moved by {net:+}, and the log gives {owed[account]:+}"


def _check_player(db: Connection, player: str, report: Report) -> Iterator[str]:
    statement, details = ledger.of_player(db, player)[::-1], players.details(db, player)
    report.players += 1
    report.entries += len(statement)
    wallet = Wallet()
    for entry in statement:
        if not wallet.lines:
            expected = entries.welcome(player, details.created_at if details else entry.at)
        elif entry.table_id:
            expected = entry
        elif details is None and entry is statement[-1]:
            expected = entries.closing(player, wallet.chips, entry.at)
        else:
            expected = entries.top_up(player, wallet.chips, entry.at, entries.day_of_top_up(entry))
            if (held := wallet.chips + wallet.reserved) >= entries.TOP_UP_BELOW:
                yield f"entry {entry.id} tops up a player who had {held} chips"
        after, expected = chips.entered(wallet, expected, player)
        yield from _compare(entry, expected)
        if (entry.line, entry.balance) != (after.lines, after.chips):
            return  # Every later line would differ in the same way.
        if after.chips < 0:
            yield f"entry {entry.id} leaves {after.chips} chips"
        wallet = after

    stored = ledger.wallet(db, player) or Wallet(lines=0 if details else wallet.lines)
    for name, held, added_up in zip(Wallet._fields, stored, wallet, strict=True):
        if held != added_up:
            yield f"the wallet has {name} {held!r}, and the ledger gives {added_up}"
    if stored.reserved != report.reserved[player]:
        yield f"{stored.reserved!r} chips are reserved, and the logs give {report.reserved[player]}"


def _compare(entry: Entry, expected: Entry) -> Iterator[str]:
    for name, value, right in zip(Entry._fields, entry, expected, strict=True):
        if value != right:
            yield f"entry {entry.id} has {name} {value!r}, which should be {right!r}"


def _net(stored: Sequence[Entry], account: str) -> int:
    return sum(effect(entry, account) for entry in stored)
