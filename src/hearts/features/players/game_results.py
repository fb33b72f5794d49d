"""What a change at a table means for chips, ratings and history."""

from functools import partial

from hearts.accounts import chips, entries, history, players
from hearts.accounts.ledger import Entry
from hearts.live.listeners import Listener
from hearts.store.database import Connection, Work
from hearts.store.log import Change


class GameResults(Listener):
    def store_with(self, change: Change) -> list[Work]:
        if not entries.may_move_chips(change):
            return []
        owed = entries.for_change(change)
        return [partial(_write, change, owed)] if owed or change.after.stage == "over" else []


def _write(change: Change, owed: list[Entry], db: Connection) -> None:
    table = change.after
    ended = table.stage == "over"
    concerned = table.people if ended else [entry.player_id for entry in owed if entry.player_id]
    existing = players.lock(db, concerned)
    if owed:
        chips.post(db, owed)
    if ended:
        history.add_game(db, table, change.at, existing)
