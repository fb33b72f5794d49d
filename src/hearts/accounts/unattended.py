"""What goes on without a player, and so is not among their sittings: a stake game that they left,
a game that ended while they were away, and a rematch that keeps them a seat.
"""

from typing import Final, NamedTuple

from hearts.accounts import history, ledger
from hearts.accounts.history import GameResult
from hearts.store import log, tables
from hearts.store.database import Connection
from hearts.table import events as ev

NEWS_SECONDS: Final = 7 * 24 * 3600
_LATEST_RESULTS: Final = 5
_LATEST_ENTRIES: Final = 100
# Enough for a whole deal, as one can be played out unasked from an early trick.
_LAST_ROWS: Final = 64


class Unattended(NamedTuple):
    staked: list[str]
    """The games in play that hold the player's chips, whether or not they left."""
    rematches: list[str]
    """The tables that follow their latest games and have yet to start."""
    missed: list[GameResult]
    """Their latest games, if a bot made their last move."""


def of_player(db: Connection, player: str, now: float) -> Unattended:
    results = history.latest(db, player, limit=_LATEST_RESULTS)
    following, missed = [], []
    for result in results:
        if result.ended_at > now - NEWS_SECONDS:
            events = log.events_at_the_end(db, result.table_id, _LAST_ROWS)
            following += [event.next for event in events if isinstance(event, ev.Continued)]
            if _was_away(events, result.seat):
                missed.append(result)
    staked = tables.at_stage(db, _reserving(db, player), "started")
    return Unattended(staked, tables.at_stage(db, following, "waiting"), missed)


def _reserving(db: Connection, player: str) -> list[str]:
    wallet = ledger.wallet(db, player)
    if not (wallet and wallet.reserved):
        return []
    entries = ledger.of_player(db, player, limit=_LATEST_ENTRIES)
    return [entry.table_id for entry in entries if entry.table_id and entry.kind == "reserve"]


def _was_away(latest_first: list[ev.Event], seat: int) -> bool:
    for event in latest_first:
        match event:
            case ev.WentAway() | ev.CameBack() if event.seat == seat:
                return isinstance(event, ev.WentAway)
            case ev.Played() if event.seat == seat and event.by != "table":
                return event.by != "player"
    return False
