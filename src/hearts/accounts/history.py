"""Each player's finished games, and running totals that keep a profile quick."""

from collections.abc import Collection
from typing import Literal, NamedTuple

import orjson
import sqlalchemy as sa

from hearts.accounts import ratings
from hearts.engine.cards import QUEEN_OF_SPADES
from hearts.engine.game import Game
from hearts.engine.rules import STANDARD, Rules
from hearts.engine.settlement import places, settle
from hearts.engine.tricks import moon_shooter
from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column, put
from hearts.table.table import Table

Section = Literal["rated", "people", "bots"]
"""Rated games, other games with people, and games alone against bots."""


class SeatTotal(NamedTuple):
    player: str | None
    bot: str | None
    total: int
    program: bool = False
    has_partner: bool = False


class GameResult(NamedTuple):
    number: int
    """Counts the player's games, from 1."""
    table_id: str
    section: Section
    ended_at: float
    seat: int
    seats: list[SeatTotal]
    stake: int
    mark: str | None
    """Why the game is kept out of the figures, if it is."""
    rating: int | None
    rating_change: int | None

    @property
    def places(self) -> tuple[int, ...]:
        rules = Rules(players=len(self.seats), partners=self.seats[0].has_partner)
        return places([seat.total for seat in self.seats], rules)

    @property
    def chips(self) -> tuple[int, ...]:
        totals = [seat.total for seat in self.seats]
        return settle(totals, self.stake) if self.stake else (0,) * len(totals)


class Tally(NamedTuple):
    games: int = 0
    wins: int = 0
    deals: int = 0
    points: int = 0
    queens: int = 0
    moons: int = 0

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(self, other, strict=True)))


results = sa.Table(
    "results",
    metadata,
    player_column(),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("table_id", sa.Text, nullable=False),
    sa.Column("section", sa.Text, nullable=False),
    sa.Column("ended_at", sa.Double, nullable=False, index=True),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("seats", sa.Text, nullable=False),
    sa.Column("stake", sa.Integer, nullable=False),
    sa.Column("mark", sa.Text),
    sa.Column("rating", sa.Integer),
    sa.Column("rating_change", sa.Integer),
    sa.Column("rating_notes", sa.Text),
    sa.UniqueConstraint("table_id", "player_id", name="one_result_a_game"),
    sa.Index("ix_results_section", "player_id", "section", "number"),
)

tallies = sa.Table(
    "tallies",
    metadata,
    player_column(),
    sa.Column("section", sa.Text, primary_key=True),
    *(sa.Column(name, sa.Integer, nullable=False) for name in Tally._fields),
)

_RESULTS = sa.select(*(results.c[name] for name in GameResult._fields))
_TALLIES = sa.select(*(tallies.c[name] for name in Tally._fields))
_LAST = sa.select(sa.func.max(results.c.number)).where(results.c.player_id == sa.bindparam("id"))


def count(db: Connection, player_id: str) -> int:
    return db.scalar(_LAST, {"id": player_id}) or 0


def _add(db: Connection, player_id: str, result: GameResult, notes: Collection[str]) -> None:
    seats = orjson.dumps([_stored(seat) for seat in result.seats]).decode()
    more = {"player_id": player_id, "seats": seats, "rating_notes": " ".join(notes) or None}
    db.execute(sa.insert(results), result._asdict() | more)


def _stored(seat: SeatTotal) -> dict[str, object]:
    """An older node refuses a key that it does not know, so later ones are left out until used."""
    later = SeatTotal._field_defaults
    return {key: value for key, value in seat._asdict().items() if key not in later or value}


def latest(
    db: Connection,
    player_id: str,
    section: Section | None = None,
    before: int | None = None,
    limit: int | None = None,
) -> list[GameResult]:
    query = _RESULTS.where(results.c.player_id == player_id)
    if section:
        query = query.where(results.c.section == section)
    if before is not None:
        query = query.where(results.c.number < before)
    rows = db.execute(query.order_by(results.c.number.desc()).limit(limit))
    return [
        GameResult(*row)._replace(seats=[SeatTotal(**seat) for seat in orjson.loads(row.seats)])
        for row in rows
    ]


def rating_moved(db: Connection, player_id: str, table_id: str) -> ratings.Moved:
    query = sa.select(results.c.rating, results.c.rating_change, results.c.rating_notes)
    row = db.execute(query.filter_by(player_id=player_id, table_id=table_id)).first()
    if row is None:
        return ratings.Moved()
    notes = row.rating_notes.split() if row.rating_notes else ()
    return ratings.Moved(row.rating, row.rating_change, tuple(notes))


def tally(db: Connection, player_id: str, section: Section) -> Tally:
    query = _TALLIES.where(tallies.c.player_id == player_id, tallies.c.section == section)
    row = db.execute(query).first()
    return Tally(*row) if row else Tally()


def _add_to_tally(db: Connection, player_id: str, section: Section, more: Tally) -> None:
    total = tally(db, player_id, section).plus(more)
    put(db, tallies, {"player_id": player_id, "section": section}, total._asdict())


def add_game(db: Connection, table: Table, at: float, existing: Collection[str]) -> None:
    """`existing` is those of its people who have not been deleted, locked."""
    has_company = len(set(table.people) - table.programs) > 1
    section: Section = "rated" if table.rated else "people" if has_company else "bots"
    moved = ratings.rate(db, table, at, existing) if table.rated else {}
    seats = [
        SeatTotal(
            seat.player,
            seat.bot,
            total,
            seat.player in table.programs,
            table.options.rules.partners,
        )
        for seat, total in zip(table.seats, table.own_totals, strict=True)
    ]
    for player in existing:
        seat, number = table.own_seat(player), count(db, player) + 1
        mark, (rating, change, notes) = _mark(table, seat), moved.get(player, ratings.Moved())
        stake = table.options.stake
        result = GameResult(number, table.id, section, at, seat, seats, stake, mark, rating, change)
        _add(db, player, result, notes)
        if mark is None:
            _add_to_tally(db, player, section, _tally(table.game, seat))


def _mark(table: Table, seat: int) -> str | None:
    if not table.format.counted:
        return table.format.origin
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
