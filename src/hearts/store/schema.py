"""The SQL tables for players and games, as the migrations leave them. Others add theirs to
`metadata`, beside their own queries.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

if TYPE_CHECKING:
    from sqlalchemy.dialects.sqlite import Insert

metadata = sa.MetaData()

site_keys = sa.Table(
    "site_keys",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("seen_at", sa.Double),
    sa.Column("banned_at", sa.Double),
)

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("hash", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), nullable=False, index=True),
    sa.Column("created_at", sa.Double, nullable=False),
)

# The truth: one row for each accepted command.
table_log = sa.Table(
    "table_log",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("events", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)

# What queries need to know of each table, kept in step with its log.
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("commitment", sa.Text, nullable=False, unique=True),
    sa.Column("stage", sa.Text, nullable=False),
    sa.Column("stake", sa.Integer, nullable=False),
    sa.Column("deal", sa.Integer, nullable=False),
    sa.Column("code", sa.Text, index=True),
    sa.Column("listing", sa.Text, index=True),
    sa.Column("due_at", sa.Double, index=True),
    sa.Column("opened_at", sa.Double, nullable=False),
    sa.Column("changed_at", sa.Double, nullable=False),
    # When a node last started the clock afresh, for the other nodes to do the same.
    sa.Column("renewed_at", sa.Double, index=True),
    # So that people who arrive together on different nodes sit together.
    sa.Index(
        "one_quick_table_a_stake",
        "stake",
        unique=True,
        sqlite_where=sa.text("listing = 'quick'"),
        postgresql_where=sa.text("listing = 'quick'"),
    ),
)

# Who is at which unfinished table.
sittings = sa.Table(
    "sittings",
    metadata,
    sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), primary_key=True),
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True, index=True),
    # The player's id while they wait for a quick match, so that they wait at one table only.
    sa.Column("matching", sa.Text, unique=True),
)


def site_key(db: sa.Connection) -> str:
    key: str = db.execute(sa.select(site_keys.c.value)).scalar_one()
    return key


def has_players(db: sa.Connection) -> bool:
    return db.scalar(sa.select(players.c.id).limit(1)) is not None


def player_column() -> sa.Column[str]:
    """The key of a row that is deleted along with its player."""
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.Text, owner, primary_key=True)


def put(
    db: sa.Connection, table: sa.Table, key: Mapping[str, Any], values: Mapping[str, Any]
) -> None:
    """Update or insert a row that belongs to a locked player."""
    if not db.execute(sa.update(table).filter_by(**key).values(values)).rowcount:
        db.execute(sa.insert(table), {**key, **values})


@cache
def upsert(dialect: str, table: sa.Table) -> "Insert":
    """An INSERT that takes `on_conflict_do_nothing` or `on_conflict_do_update`."""
    statement: Insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    return statement
