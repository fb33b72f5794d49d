"""Meeting: seekers, blocks, and what ratings remember of opponents."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "blocks",
        _player("player_id"),
        _player("blocked_id"),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_index("ix_blocks_blocked_id", "blocks", ["blocked_id"])
    op.create_table(
        "seekers",
        _player("player_id"),
        sa.Column("seen_at", sa.Double, nullable=False),
        sa.Column("expires", sa.Double),
        sa.Column("accepted", sa.Boolean, nullable=False),
    )
    op.create_index("ix_seekers_seen_at", "seekers", ["seen_at"])
    op.create_table(
        "rivalries",
        _player("player_id"),
        sa.Column("rival", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("won", "games", "at")),
    )
    op.add_column("ratings", sa.Column("uncounted", sa.Integer, nullable=False, server_default="0"))
    op.add_column("results", sa.Column("rating_notes", sa.Text))
    # The leaderboard now asks for ten games and four opponents, whose ids have spaces between.
    op.execute(
        "UPDATE ratings SET listed = TRUE WHERE games >= 10"
        " AND length(opponents) - length(replace(opponents, ' ', '')) >= 3"
        " AND player_id IN (SELECT player_id FROM accounts)"
    )


def _player(name: str) -> sa.Column[str]:
    return sa.Column(
        name, sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
    )
