"""What a change at a table means for chips, ratings and history."""

from hearts.accounts import chips, history
from hearts.accounts.entries import for_change, may_concern_the_books
from hearts.store import players
from hearts.store.database import Connection, Work
from hearts.store.log import Change


def entries(change: Change) -> list[Work]:
    """The writes that stand or fall with the change's row in the log."""
    if not may_concern_the_books(change):
        return []
    table = change.after
    owed, ended = for_change(change), table.stage == "over"
    if not (owed or ended):
        return []

    def write(db: Connection) -> None:
        concerned = table.people if ended else [e.player_id for e in owed if e.player_id]
        existing = players.lock(db, concerned)
        if owed:
            chips.post(db, owed)
        if ended:
            history.add_game(db, table, change.at, existing)

    return [write]
