"""A player's own mistakes as puzzles: which of them are fair, and when each comes back."""

from collections.abc import Mapping
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.accounts import players
from hearts.features.puzzles.puzzle import Puzzle, puzzle_id, read_puzzle
from hearts.features.review import Mistake, mistakes_of
from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column, upsert

DAY: Final = 24 * 3600
DAYS_LATER: Final = 3

# One row for each mistake that has been checked.
own_puzzles = sa.Table(
    "own_puzzles",
    metadata,
    player_column(),
    sa.Column("puzzle_id", sa.Text, primary_key=True),
    # Null if it makes no fair puzzle.
    sa.Column("line", sa.Text),
    sa.Column("table_id", sa.Text, nullable=False),
    # Null once it is solved, or if it is not fair.
    sa.Column("due_at", sa.Double),
    sa.Column("tried_at", sa.Double),
)


class OwnPuzzle(NamedTuple):
    puzzle: Puzzle
    table_id: str
    due_at: float | None
    tried_at: float | None


def of_player(db: Connection, player: str | None, only: str | None = None) -> list[OwnPuzzle]:
    query = (
        sa.select(own_puzzles).filter_by(player_id=player).where(own_puzzles.c.line.is_not(None))
    )
    rows = db.execute(query.filter_by(puzzle_id=only) if only else query)
    return [OwnPuzzle(read_puzzle(r.line), r.table_id, r.due_at, r.tried_at) for r in rows]


def due(db: Connection, player: str | None, now: float) -> list[str]:
    """The ids, the longest due first."""
    query = sa.select(own_puzzles.c.puzzle_id).filter_by(player_id=player)
    order = own_puzzles.c.due_at, own_puzzles.c.puzzle_id
    return list(db.scalars(query.where(own_puzzles.c.due_at <= now).order_by(*order)))


def tried_since(db: Connection, player: str | None, since: float) -> int:
    query = sa.select(sa.func.count()).where(own_puzzles.c.player_id == player)
    return db.execute(query.where(own_puzzles.c.tried_at > since)).scalar_one()


def note_answer(db: Connection, player: str, key: str, solved: bool, now: float) -> None:
    """One that is missed comes back again. A second try straight after changes nothing."""
    change = sa.update(own_puzzles).filter_by(player_id=player, puzzle_id=key)
    due_at = None if solved else now + DAYS_LATER * DAY
    db.execute(change.where(own_puzzles.c.due_at <= now).values(due_at=due_at, tried_at=now))


def unchecked(db: Connection, player: str, now: float) -> list[Mistake]:
    """Those that are old enough to come back first, and then the costliest."""
    checked = set(db.scalars(sa.select(own_puzzles.c.puzzle_id).filter_by(player_id=player)))
    found = [mistake for key, mistake in _by_id(db, player).items() if key not in checked]
    return sorted(found, key=lambda mistake: (comes_back_at(mistake) > now, -mistake.cost))


def comes_back_at(mistake: Mistake) -> float:
    return mistake.at + DAYS_LATER * DAY


def store_checked(db: Connection, player: str, lines: Mapping[Mistake, str | None]) -> None:
    """A puzzle is kept for as long as its mistake is."""
    if not players.lock(db, [player]):
        return
    rows = [
        {
            "player_id": player,
            "puzzle_id": puzzle_id(mistake.position),
            "line": line,
            "table_id": mistake.table_id,
            "due_at": comes_back_at(mistake) if line else None,
        }
        for mistake, line in lines.items()
    ]
    db.execute(upsert(db.dialect.name, own_puzzles).on_conflict_do_nothing(), rows)
    forgotten = own_puzzles.c.puzzle_id.not_in(list(_by_id(db, player)))
    db.execute(sa.delete(own_puzzles).filter_by(player_id=player).where(forgotten))


def _by_id(db: Connection, player: str) -> dict[str, Mistake]:
    """But for passes, which never make a puzzle."""
    return {puzzle_id(each.position): each for each in mistakes_of(db, player) if each.trick}
