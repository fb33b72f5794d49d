"""The queue and the results of the coach's analyses."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "analyses",
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("part", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("task", sa.Text),
        sa.Column("result", sa.Text),
        sa.Column("asked_at", sa.Double, nullable=False),
        sa.Column("free_at", sa.Double, index=True),
        sa.Column("failures", sa.Integer, nullable=False),
    )
