"""What many nodes must agree on: renewed clocks, changed players, and one quick-match queue."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "notices",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("at", sa.Double, nullable=False, index=True),
    )
    op.add_column("tables", sa.Column("renewed_at", sa.Double))
    op.create_index("ix_tables_renewed_at", "tables", ["renewed_at"])
    quick = sa.text("listing = 'quick'")
    op.create_index(
        "one_quick_table_a_stake",
        "tables",
        ["stake"],
        unique=True,
        sqlite_where=quick,
        postgresql_where=quick,
    )
