"""Players' answers to the shipped puzzles. A first answer is a game between player and puzzle."""

from collections.abc import Collection
from typing import Final, NamedTuple

import sqlalchemy as sa
from openskill.models import BradleyTerryFull

from hearts.features.puzzles.collection import shipped
from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column, put, upsert

solvers = sa.Table(
    "puzzle_solvers",
    metadata,
    player_column(),
    sa.Column("mu", sa.Double, nullable=False),
    sa.Column("sigma", sa.Double, nullable=False),
    sa.Column("tried", sa.Integer, nullable=False),
    sa.Column("solved", sa.Integer, nullable=False),
)
# Only those that somebody has answered. Nothing here says who.
puzzle_ratings = sa.Table(
    "puzzle_ratings",
    metadata,
    sa.Column("puzzle_id", sa.Text, primary_key=True),
    sa.Column("mu", sa.Double, nullable=False),
    sa.Column("sigma", sa.Double, nullable=False),
)
answers = sa.Table(
    "puzzle_answers",
    metadata,
    player_column(),
    sa.Column("puzzle_id", sa.Text, primary_key=True),
    # The first answer, and the player's rating after it.
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("card", sa.Text, nullable=False),
    sa.Column("solved", sa.Boolean, nullable=False),
    sa.Column("rating", sa.Integer, nullable=False),
    sa.Column("last_at", sa.Double, nullable=False),
)


class Solver(NamedTuple):
    mu: float = 1400
    sigma: float = 250
    tried: int = 0
    solved: int = 0

    @property
    def rating(self) -> int:
        return round(self.mu)


class FirstAnswer(NamedTuple):
    puzzle_id: str
    at: float
    card: str
    solved: bool
    rating: int


_NEW_PUZZLE_SIGMA: Final = 150
# With this `beta`, 400 points are odds of about ten to one, as in chess. `tau` lets a rating
# follow a player who improves.
_MODEL: Final = BradleyTerryFull(beta=120, tau=8)


def solver(db: Connection, player: str | None) -> Solver:
    query = sa.select(*(solvers.c[name] for name in Solver._fields)).filter_by(player_id=player)
    return Solver(*db.execute(query).first() or ())


def of_puzzles(db: Connection, ids: Collection[str]) -> dict[str, int]:
    query = sa.select(puzzle_ratings.c.puzzle_id, puzzle_ratings.c.mu)
    rows = db.execute(query.where(puzzle_ratings.c.puzzle_id.in_(ids)))
    return {key: shipped()[key].first_rating for key in ids} | {key: round(mu) for key, mu in rows}


def answered(db: Connection, player: str | None) -> list[str]:
    """The ids, starting with the one that was last tried longest ago."""
    query = sa.select(answers.c.puzzle_id).filter_by(player_id=player)
    return list(db.scalars(query.order_by(answers.c.last_at, answers.c.puzzle_id)))


def was_solved(db: Connection, player: str | None, key: str) -> bool | None:
    """By the first answer; None if there has been none."""
    query = sa.select(answers.c.solved).filter_by(player_id=player, puzzle_id=key)
    solved: bool | None = db.scalar(query)
    return solved


def first_answers(db: Connection, player: str) -> list[FirstAnswer]:
    query = sa.select(*(answers.c[name] for name in FirstAnswer._fields))
    rows = db.execute(query.filter_by(player_id=player).order_by(answers.c.at))
    return [FirstAnswer(*row) for row in rows]


def rate(db: Connection, player: str, key: str, card: str, solved: bool, now: float) -> int | None:
    """Store a locked player's answer, and give their rating's change: None unless it is a first."""
    mine = {"player_id": player, "puzzle_id": key}
    if db.execute(sa.update(answers).filter_by(**mine).values(last_at=now)).rowcount:
        return None
    fresh = {"puzzle_id": key, "mu": shipped()[key].first_rating, "sigma": _NEW_PUZZLE_SIGMA}
    db.execute(upsert(db.dialect.name, puzzle_ratings).values(fresh).on_conflict_do_nothing())
    query = sa.select(puzzle_ratings.c.mu, puzzle_ratings.c.sigma).filter_by(puzzle_id=key)
    before, rival = solver(db, player), db.execute(query.with_for_update()).one()

    teams = [[_MODEL.rating(before.mu, before.sigma)], [_MODEL.rating(rival.mu, rival.sigma)]]
    (new,), (puzzle,) = _MODEL.rate(teams, ranks=[0, 1] if solved else [1, 0])
    after = Solver(new.mu, new.sigma, before.tried + 1, before.solved + solved)
    put(db, solvers, {"player_id": player}, after._asdict())
    put(db, puzzle_ratings, {"puzzle_id": key}, {"mu": puzzle.mu, "sigma": puzzle.sigma})
    first = FirstAnswer(key, now, card, solved, after.rating)
    db.execute(sa.insert(answers), {**mine, **first._asdict(), "last_at": now})
    return after.rating - before.rating
