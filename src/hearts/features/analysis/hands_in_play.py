"""The hands that a player now holds at tables without hints, which the board will not value."""

from typing import Final

import sqlalchemy as sa

from hearts.engine.cards import Card
from hearts.engine.view import View
from hearts.store.database import Connection
from hearts.store.errors import DamagedLog
from hearts.store.schema import sittings, table_log, tables
from hearts.table.permissions import allows_hints
from hearts.table.table import Table
from hearts.web.context import Site

_KEPT: Final = 5000
_last_seq = sa.select(sa.func.max(table_log.c.seq)).where(table_log.c.table_id == tables.c.id)
_GAMES_OF: Final = (
    sa.select(tables.c.id, _last_seq.scalar_subquery())
    .join_from(sittings, tables)
    .where(sittings.c.player_id == sa.bindparam("player"), tables.c.stage == "started")
)

# By player, table and row, so that a sleeping table is replayed once and not for each position.
_known: Final[dict[tuple[str, str, int], set[frozenset[Card]]]] = {}


async def is_in_play(site: Site, player: str, view: View) -> bool:
    """The store says which games are under way, so the answer is the same on every node."""
    asked = _forms(view)
    for table_id, seq in await site.database.read(_games_of, player):
        if (held := _known.get(key := (player, table_id, seq))) is None:
            try:
                held = _known[key] = _held_at(await site.tables.peek(table_id), player)
            except DamagedLog:
                continue
            if len(_known) > _KEPT:
                del _known[next(iter(_known))]
        if asked & held:
            return True
    return False


def _games_of(db: Connection, player: str) -> list[tuple[str, int]]:
    return [(table_id, seq) for table_id, seq in db.execute(_GAMES_OF, {"player": player})]


def _held_at(table: Table, player: str) -> set[frozenset[Card]]:
    seat = table.seat_of(player)
    if seat is None or table.stage != "started" or allows_hints(table):
        return set()
    view = table.deal.view(seat)
    return _forms(view) if len(view.hand) > 1 else set()


def _forms(view: View) -> set[frozenset[Card]]:
    """A hand as it is, as it led off and as it was dealt: stepping on or back changes only one."""
    whole = frozenset(view.hand).union(card for seat, card in view.plays if seat == view.seat)
    return {frozenset(view.hand), whole, whole.difference(view.received).union(view.passed)}
