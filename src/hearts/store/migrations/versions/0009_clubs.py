"""Clubs: their members, tables, finished games and results."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("invite", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False, index=True),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "club_members",
        _owner("player_id", "players.id"),
        _owner("club_id", "clubs.id"),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("since", sa.Double, nullable=False),
        sa.Index("ix_club_members_club", "club_id", "since"),
    )
    op.create_table(
        "club_tables",
        _owner("table_id", "tables.id"),
        _owner("club_id", "clubs.id", is_key=False),
        sa.Column("founding", sa.Boolean, nullable=False),
        sa.Column("opened_at", sa.Double, nullable=False),
        sa.Index("ix_club_tables_club", "club_id", "opened_at"),
    )
    op.create_table(
        "club_games",
        _owner("club_id", "clubs.id"),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("url", sa.Text),
        sa.Column("finishers", sa.Text, nullable=False),
        sa.Column("counted", sa.Boolean, nullable=False),
        sa.Index("ix_club_games_ended", "club_id", "ended_at"),
    )
    op.create_table(
        "club_results",
        _owner("player_id", "players.id"),
        _owner("club_id", "clubs.id"),
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("side", sa.Integer, nullable=False),
        sa.Column("score", sa.Double, nullable=False),
        sa.Index("ix_club_results_season", "club_id", "season"),
        sa.Index("ix_club_results_game", "game_id"),
    )


def _owner(name: str, target: str, is_key: bool = True) -> sa.Column[str]:
    owner = sa.ForeignKey(target, ondelete="CASCADE")
    return sa.Column(name, sa.Text, owner, primary_key=is_key, nullable=False)
