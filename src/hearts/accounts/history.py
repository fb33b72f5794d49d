"""Writes a finished game into each of its players' history."""

from collections.abc import Collection

from hearts.accounts import ratings
from hearts.engine.cards import QUEEN_OF_SPADES
from hearts.engine.game import Game
from hearts.engine.rules import STANDARD
from hearts.engine.tricks import moon_shooter
from hearts.store import results
from hearts.store.database import Connection
from hearts.store.results import Finisher, Result, Section, Tally
from hearts.table.table import Table


def add_game(db: Connection, table: Table, at: float, existing: Collection[str]) -> None:
    """`existing` is those of its people who have not been deleted, locked."""
    section: Section = "rated" if table.rated else "people" if len(table.people) > 1 else "bots"
    moved = ratings.rate(db, table, existing) if table.rated else {}
    seats = [
        Finisher(seat.player, seat.bot, total)
        for seat, total in zip(table.seats, table.game.totals, strict=True)
    ]
    for player in existing:
        seat, number = table.own_seat(player), results.count(db, player) + 1
        mark, rating = _mark(table, seat), moved.get(player, (None, None))
        stake = table.options.stake
        result = Result(number, table.id, section, at, seat, seats, stake, mark, *rating)
        results.add(db, player, result)
        if mark is None:
            results.add_to_tally(db, player, section, _tally(table.game, seat))


def _mark(table: Table, seat: int) -> str | None:
    if table.options.origin != "shuffle":
        return table.options.origin
    # Everyone who was there from the first deal has faced the same number of decisions.
    if table.seats[seat].decisions < max(other.decisions for other in table.seats):
        return "joined_late"
    return None if table.options.rules == STANDARD else "house_rules"


def _tally(game: Game, seat: int) -> Tally:
    return Tally(
        games=1,
        wins=int(seat in game.winners),
        deals=len(game.deals),
        points=sum(scores[seat] for scores in game.scores),
        queens=sum(QUEEN_OF_SPADES in deal.taken[seat] for deal in game.deals),
        moons=sum(moon_shooter(deal.taken) == seat for deal in game.deals),
    )
