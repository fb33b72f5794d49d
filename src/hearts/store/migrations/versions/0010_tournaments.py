"""Tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("series", sa.Text, nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column(
            "organiser_id", sa.Text, sa.ForeignKey("players.id", ondelete="SET NULL"), index=True
        ),
        sa.Column("club_id", sa.Text, index=True),
        sa.Column("format", sa.Text, nullable=False),
        sa.Column("duplicate", sa.Boolean, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("deals", sa.Integer, nullable=False),
        sa.Column("options", sa.Text, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("starts_at", sa.Double),
        sa.Column("ends_at", sa.Double),
        sa.Column("weekly", sa.Boolean, nullable=False),
        sa.Column("local_start", sa.Text),
        sa.Column("local_end", sa.Text),
        sa.Column("empty_weeks", sa.Integer, nullable=False),
        sa.Column("next_id", sa.Text),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("paused_at", sa.Double),
        sa.Column("next_round_at", sa.Double),
        sa.Column("ending", sa.Boolean, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double, index=True),
    )
    op.create_table(
        "tournament_entries",
        sa.Column("player_id", sa.Text, _part_of("players.id"), primary_key=True),
        sa.Column("tournament_id", sa.Text, _part_of("tournaments.id"), primary_key=True),
        sa.Column("entered_at", sa.Double, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("program", sa.Boolean, nullable=False),
        sa.Column("table_id", sa.Text),
        sa.Column("has_moved", sa.Boolean, nullable=False),
        sa.Column("must_leave", sa.Boolean, nullable=False),
    )
    op.create_index("ix_tournament_entries_tournament", "tournament_entries", ["tournament_id"])
    op.create_table(
        "tournament_games",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("tournament_id", sa.Text, _part_of("tournaments.id"), nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("seats", sa.Text, nullable=False),
        sa.Column("drawn_at", sa.Double, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("scores", sa.Text, nullable=False),
        sa.UniqueConstraint("tournament_id", "round", "number", name="one_draw_a_round"),
    )
    op.create_table(
        "tournament_plays",
        sa.Column("table_id", sa.Text, _part_of("tournament_games.table_id"), primary_key=True),
        sa.Column("deal", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("moves", sa.Text, nullable=False),
    )


def _part_of(column: str) -> sa.ForeignKey:
    return sa.ForeignKey(column, ondelete="CASCADE")
