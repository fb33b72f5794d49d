"""Players' progress and mistakes, and the games that wait to be reviewed for them."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# Each player's last ten games are reviewed too, the latest first, behind any that end from now on.
_QUEUE_PAST_GAMES = """
    INSERT INTO pending_reviews (player_id, table_id, seat, ended_at, turn, free_at, failures)
    SELECT player_id, table_id, seat, ended_at, 10 + age, 0, 0 FROM (
        SELECT player_id, table_id, seat, ended_at,
            row_number() OVER (PARTITION BY player_id ORDER BY number DESC) AS age
        FROM results JOIN tables ON tables.id = table_id
        WHERE mark IS NULL OR mark IN ('house_rules', 'joined_late')
    ) AS past WHERE age <= 10
"""


def upgrade() -> None:
    op.add_column("analyses", sa.Column("kept_until", sa.Double))
    op.create_index("ix_analyses_kept_until", "analyses", ["kept_until"])
    op.create_table(
        "pending_reviews",
        _player(),
        _table(),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("free_at", sa.Double, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Index("ix_pending_reviews_order", "turn", "ended_at"),
    )
    op.create_table("hints_taken", _player(), _table(), _number("deal"), _number("trick"))
    op.create_table(
        "counted_deals",
        _player(),
        sa.Column("at", sa.Double, primary_key=True),
        sa.Column("table_id", sa.Text, primary_key=True),
        _number("deal"),
        sa.Column("given_away", sa.Double, nullable=False),
        sa.Column("share", sa.Double, nullable=False),
        sa.Column("themes", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "mistakes",
        _player(),
        sa.Column("table_id", sa.Text, primary_key=True),
        _number("deal"),
        _number("trick"),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("position", sa.Text, nullable=False),
        sa.Column("move", sa.Text, nullable=False),
        sa.Column("best", sa.Text, nullable=False),
        sa.Column("theme", sa.Text, nullable=False),
        sa.Column("cost", sa.Double, nullable=False),
    )
    op.execute(_QUEUE_PAST_GAMES)


def _player() -> sa.Column[str]:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.Text, owner, primary_key=True)


def _table() -> sa.Column[str]:
    table = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.Text, table, primary_key=True, index=True)


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, primary_key=True, autoincrement=False)
