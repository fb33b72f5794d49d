"""Puzzles: players' answers, both sides' ratings, and the mistakes that come back."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "puzzle_solvers",
        _player(),
        *_rating(),
        sa.Column("tried", sa.Integer, nullable=False),
        sa.Column("solved", sa.Integer, nullable=False),
    )
    op.create_table("puzzle_ratings", _puzzle(), *_rating())
    op.create_table(
        "puzzle_answers",
        _player(),
        _puzzle(),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("card", sa.Text, nullable=False),
        sa.Column("solved", sa.Boolean, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("last_at", sa.Double, nullable=False),
    )
    op.create_table(
        "own_puzzles",
        _player(),
        _puzzle(),
        sa.Column("line", sa.Text),
        sa.Column("table_id", sa.Text, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("tried_at", sa.Double),
    )


def _player() -> sa.Column[str]:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.Text, owner, primary_key=True)


def _puzzle() -> sa.Column[str]:
    return sa.Column("puzzle_id", sa.Text, primary_key=True)


def _rating() -> list[sa.Column[float]]:
    return [sa.Column(name, sa.Double, nullable=False) for name in ("mu", "sigma")]
