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


def _player(name: str) -> sa.Column[str]:
    return sa.Column(
        name, sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
    )
