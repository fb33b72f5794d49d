"""Which of a seat's moves were the player's own: not a bot's, the clock's or a hint's."""

from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa

from hearts.features.review.pending import PendingGame, table_column
from hearts.store import log
from hearts.store.database import Connection
from hearts.store.errors import Conflict, StoreUnavailable
from hearts.store.schema import metadata, player_column, upsert
from hearts.table.events import Passed, Played
from hearts.table.table import Table
from hearts.web.context import Site

DealAndTrick = tuple[int, int]
"""A deal, from 1, and a trick, with 0 for the pass."""

# The log does not know of hints. A row is kept until its game has been counted.
hints = sa.Table(
    "hints_taken",
    metadata,
    player_column(),
    table_column(),
    sa.Column("deal", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("trick", sa.Integer, primary_key=True, autoincrement=False),
)


class SeatMoves(NamedTuple):
    table: Table
    own: set[DealAndTrick]
    automatic: set[DealAndTrick]
    """The table made these, as no choice mattered."""


def moves_in(db: Connection, game: PendingGame) -> SeatMoves:
    table, own, automatic = Table(game.table_id), set(), set()
    opening_deals = 0
    for row in log.rows_after(db, game.table_id):
        before, table, events, _ = log.follow(table, row)
        if row.seq == 1 and not table.format.counted:
            # A set deal, or the game up to a take-back: the player may have seen its cards.
            opening_deals = table.deal_number
        turn = before.deal_number, before.trick_number
        for event in events:
            if isinstance(event, Passed | Played) and event.seat == game.seat:
                if event.by == "table":
                    automatic.add(turn)
                elif event.by == "player" and before.seats[game.seat].player == game.player_id:
                    own.add(turn)
    own -= {(deal, trick) for _, deal, trick in hints_of(db, game.player_id, game.table_id)}
    counted = range(opening_deals + 1, len(table.game.scores) + 1)
    is_person = game.player_id not in table.programs
    return SeatMoves(table, {turn for turn in own if is_person and turn[0] in counted}, automatic)


async def note_hint(site: Site, table: Table, player: str) -> None:
    def add(db: Connection) -> None:
        turn = {"deal": table.deal_number, "trick": table.trick_number}
        row = {"player_id": player, "table_id": table.id, **turn}
        db.execute(upsert(db.dialect.name, hints).on_conflict_do_nothing(), row)

    if table.format.counted or table.deal_number > 1:
        # One move counted wrongly is better than a hint refused.
        with suppress(Conflict, StoreUnavailable):
            await site.database.write(add)


def hints_of(
    db: Connection, player: str, table_id: str | None = None
) -> list[tuple[str, int, int]]:
    query = sa.select(hints.c.table_id, hints.c.deal, hints.c.trick).filter_by(player_id=player)
    if table_id:
        query = query.filter_by(table_id=table_id)
    return list(db.execute(query.order_by(*hints.primary_key)))


def forget_hints(db: Connection, game: PendingGame) -> None:
    db.execute(sa.delete(hints).filter_by(player_id=game.player_id, table_id=game.table_id))
