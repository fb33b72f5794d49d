"""Counts a reviewed game in its player's progress, once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Final, NamedTuple

import orjson
import sqlalchemy as sa

from hearts.accounts import players
from hearts.coach.review import ReviewJson
from hearts.coach.skill import as_in_a_standard_game
from hearts.engine.rules import Rules
from hearts.features.review import mistakes, own_moves, pending
from hearts.features.review.mistakes import Mistake
from hearts.features.review.own_moves import SeatMoves
from hearts.features.review.pending import PendingGame
from hearts.store.database import Connection, Database
from hearts.store.schema import metadata, player_column

_SMALLEST_MISTAKE: Final = 1.0


class CountedDeal(NamedTuple):
    table_id: str
    deal: int
    at: float
    """When its game ended."""
    given_away: float
    """By the player's own moves, scaled to a standard game."""
    share: float
    """The part of the seat's decisions that were the player's own."""
    themes: dict[str, float]
    """`given_away`, by theme."""


counted_deals = sa.Table(
    "counted_deals",
    metadata,
    player_column(),
    sa.Column("at", sa.Double, primary_key=True),
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("deal", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("given_away", sa.Double, nullable=False),
    sa.Column("share", sa.Double, nullable=False),
    sa.Column("themes", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)


def latest_deals(db: Connection, player: str, limit: int | None = None) -> list[CountedDeal]:
    """The latest first."""
    query = sa.select(*(counted_deals.c[name] for name in CountedDeal._fields))
    order = (column.desc() for column in counted_deals.primary_key)
    rows = db.execute(query.filter_by(player_id=player).order_by(*order).limit(limit))
    return [CountedDeal(*row)._replace(themes=orjson.loads(row.themes)) for row in rows]


def can_count(review: ReviewJson) -> bool:
    """The first release's reviews go by the seat's own points, which the bots' levels do not."""
    return "given_away" in review


async def count_if_pending(
    database: Database, table_id: str, seat: int, reviews: Sequence[ReviewJson]
) -> None:
    """For a whole review that somebody asked for, so that its game need not wait any longer."""
    if all(map(can_count, reviews)) and (
        game := await database.read(pending.of_seat, table_id, seat)
    ):
        await database.write(count, game, await database.read(own_moves.moves_in, game), reviews)


def count(
    db: Connection, game: PendingGame, moves: SeatMoves, reviews: Iterable[ReviewJson]
) -> None:
    if not players.lock(db, [game.player_id]) or not pending.remove(db, game):
        return
    own_moves.forget_hints(db, game)
    rows, made = [], []
    for review in reviews:
        number = review["deal"]
        choices = [
            each
            for each in review["decisions"]
            if each["verdict"] != "forced" and (number, each["trick"]) not in moves.automatic
        ]
        if own := [each for each in choices if (number, each["trick"]) in moves.own]:
            rows.append(_row(game, number, own, len(own) / len(choices), moves.table.options.rules))
            made += [_mistake(game, number, each) for each in own if _is_mistake(each)]
    if rows:
        db.execute(sa.insert(counted_deals), rows)
    mistakes.add(db, game.player_id, made)


def _row(
    game: PendingGame, number: int, own: Sequence[ReviewJson], share: float, rules: Rules
) -> dict[str, Any]:
    themes: dict[str, float] = defaultdict(float)
    for decision in own:
        if points := decision["given_away"]:
            theme = decision["why"]["theme"]
            themes[theme] = round(themes[theme] + as_in_a_standard_game(points, rules), 2)
    given = round(sum(themes.values()), 2)
    deal = CountedDeal(game.table_id, number, game.ended_at, given, share, themes)
    return {**deal._asdict(), "player_id": game.player_id, "themes": orjson.dumps(themes).decode()}


def _is_mistake(decision: ReviewJson) -> bool:
    is_costly: bool = decision["given_away"] >= _SMALLEST_MISTAKE
    return is_costly and decision["verdict"] == "mistake"


def _mistake(game: PendingGame, number: int, decision: ReviewJson) -> Mistake:
    return Mistake(
        table_id=game.table_id,
        deal=number,
        trick=decision["trick"],
        at=game.ended_at,
        position=decision["position"],
        move=" ".join(decision["cards"]),
        best=" ".join(decision["advice"]),
        theme=decision["why"]["theme"],
        cost=decision["given_away"],
    )
