"""Operators and their acts, mutes, notices, reports, log-in links and invitations."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table("operators", _player(primary_key=True), _time("since"))
    op.create_table(
        "operator_acts",
        _id(),
        _time("at", index=True),
        sa.Column("operator", sa.Text),
        sa.Column("act", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text, index=True),
        sa.Column("detail", sa.Text),
    )
    op.create_table("mutes", _player(primary_key=True), sa.Column("until", sa.Double))
    op.create_table(
        "login_links",
        sa.Column("hash", sa.Text, primary_key=True),
        _player(nullable=False, index=True),
        _time("made_at", index=True),
        _time("expires_at"),
        sa.Column("made_with", sa.Text),
        sa.Column("operator_id", sa.Text),
        sa.Column("used_at", sa.Double),
        sa.Column("logged_out", sa.Text),
    )
    op.create_table(
        "invitations",
        _id(),
        sa.Column("secret", sa.Text, nullable=False, unique=True),
        sa.Column("note", sa.Text),
        _time("made_at"),
        sa.Column("expires_at", sa.Double),
        sa.Column("uses_left", sa.Integer),
    )
    op.create_table(
        "invited",
        _player(primary_key=True),
        sa.Column("invitation_id", sa.Text, _owner("invitations.id"), nullable=False, index=True),
    )
    op.create_table(
        "site_notices",
        _id(),
        sa.Column("text", sa.Text, nullable=False),
        _time("posted_at"),
        sa.Column("ends_at", sa.Double),
    )
    _add_reports()
    op.create_index("ix_results_ended_at", "results", ["ended_at"])


def _add_reports() -> None:
    reporter = sa.ForeignKey("players.id", ondelete="SET NULL")
    op.create_table(
        "reports",
        _id(),
        _time("at"),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("reporter_id", sa.Text, reporter, index=True),
        _player(index=True),
        sa.Column("place", sa.Text, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("closed_at", sa.Double, index=True),
    )
    op.create_table(
        "report_notes",
        sa.Column("report_id", sa.Text, _owner("reports.id"), primary_key=True),
        _player(nullable=False, index=True),
        sa.Column("note", sa.Text, nullable=False),
    )
    op.create_table(
        "report_lines",
        sa.Column("report_id", sa.Text, _owner("reports.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        _player(nullable=False, index=True),
        _time("at"),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("is_reported", sa.Boolean, nullable=False),
    )


def _id() -> sa.Column[str]:
    return sa.Column("id", sa.Text, primary_key=True)


def _time(name: str, index: bool = False) -> sa.Column[float]:
    return sa.Column(name, sa.Double, nullable=False, index=index)


def _owner(column: str) -> sa.ForeignKey:
    return sa.ForeignKey(column, ondelete="CASCADE")


def _player(
    primary_key: bool = False, nullable: bool = True, index: bool = False
) -> sa.Column[str]:
    return sa.Column(
        "player_id",
        sa.Text,
        _owner("players.id"),
        primary_key=primary_key,
        nullable=nullable and not primary_key,
        index=index,
    )
