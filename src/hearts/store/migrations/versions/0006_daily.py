"""Scores at the daily deal, starting with those of the attempts that have been played."""

import hmac
import json
from base64 import b32encode
from datetime import UTC, date, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_PLAYED = sa.text("""
    SELECT player_id, table_id, seat, seats, opened_at
    FROM results JOIN tables ON tables.id = table_id
    WHERE mark = 'daily' ORDER BY opened_at
""")
_DAY = timedelta(days=1)


def upgrade() -> None:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    scores = op.create_table(
        "daily_scores",
        sa.Column("player_id", sa.Text, owner, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("table_id", sa.Text, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
    )
    op.create_index("ix_daily_scores_day", "daily_scores", ["day", "score"])
    op.bulk_insert(scores, _played(op.get_bind()))


def _played(db: sa.Connection) -> list[dict[str, Any]]:
    key = db.execute(sa.text("SELECT value FROM site_keys")).scalar_one()
    rows: dict[tuple[str, date], dict[str, Any]] = {}
    for player, table, seat, seats, opened_at in db.execute(_PLAYED):
        day = datetime.fromtimestamp(opened_at, UTC).date()
        # One that was asked for just before midnight may have opened just after it.
        if table == _table_id(key, player, day - _DAY):
            day -= _DAY
        rows[player, day] = {
            "player_id": player,
            "day": day,
            "table_id": table,
            "score": json.loads(seats)[seat]["total"],
            "streak": rows.get((player, day - _DAY), {}).get("streak", 0) + 1,
        }
    return list(rows.values())


def _table_id(key: str, player: str, day: date) -> str:
    digest = hmac.digest(key.encode(), f"table:daily {day} {player}".encode(), "sha256")
    return b32encode(digest[:15]).decode().lower()
