"""The ledger, and the wallets that it explains."""

from collections.abc import Iterator
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column, put, tables

_BATCH: Final = 500

# Each row debits one account and credits another, so the ledger cannot be out of balance.
# Triggers refuse any change to a row.
ledger = sa.Table(
    "ledger",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("debit", sa.Text, nullable=False),
    sa.Column("credit", sa.Text, nullable=False),
    sa.Column("amount", sa.BigInteger, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("player_id", sa.Text),
    sa.Column("table_id", sa.Text, index=True),
    sa.Column("line", sa.Integer),
    sa.Column("balance", sa.BigInteger),
    sa.UniqueConstraint("player_id", "line", name="one_entry_a_line"),
    sa.CheckConstraint("amount >= 0 AND amount = CAST(amount AS BIGINT)", name="whole_chips"),
    sa.CheckConstraint("debit <> credit", name="two_accounts"),
    sqlite_with_rowid=False,
)

# Only players have one. A row for the house would make every stake table wait for every other.
wallets = sa.Table(
    "wallets",
    metadata,
    player_column(),
    sa.Column("chips", sa.BigInteger, nullable=False),
    sa.Column("reserved", sa.BigInteger, nullable=False),
    sa.Column("lines", sa.Integer, nullable=False),
    sa.CheckConstraint("chips >= 0 AND reserved >= 0", name="never_overdrawn"),
)


class Entry(NamedTuple):
    id: str
    """Says what the entry is for, so that the same thing cannot be entered twice."""
    kind: str
    debit: str
    credit: str
    amount: int
    at: float
    player_id: str | None = None
    table_id: str | None = None
    line: int | None = None
    """Its number on the player's statement, from 1."""
    balance: int | None = None
    """The player's chips after it."""


class Wallet(NamedTuple):
    chips: int = 0
    reserved: int = 0
    lines: int = 0


def wallet(db: Connection, player_id: str) -> Wallet | None:
    query = sa.select(wallets.c.chips, wallets.c.reserved, wallets.c.lines)
    row = db.execute(query.where(wallets.c.player_id == player_id)).first()
    return Wallet(*row) if row else None


def save_wallet(db: Connection, player_id: str, saved: Wallet) -> None:
    put(db, wallets, {"player_id": player_id}, saved._asdict())


def append(db: Connection, entries: list[Entry]) -> None:
    db.execute(sa.insert(ledger), [entry._asdict() for entry in entries])


def latest_top_up(db: Connection, player_id: str) -> Entry | None:
    query = sa.select(ledger).filter_by(player_id=player_id, kind="top_up")
    row = db.execute(query.order_by(ledger.c.line.desc()).limit(1)).first()
    return Entry(*row) if row else None


def of_player(
    db: Connection, player_id: str, before: int | None = None, limit: int | None = None
) -> list[Entry]:
    """A player's entries, the latest first."""
    query = sa.select(ledger).where(ledger.c.player_id == player_id)
    if before is not None:
        query = query.where(ledger.c.line < before)
    return [Entry(*row) for row in db.execute(query.order_by(ledger.c.line.desc()).limit(limit))]


def of_table(db: Connection, table_id: str) -> list[Entry]:
    query = sa.select(ledger).where(ledger.c.table_id == table_id)
    return [Entry(*row) for row in db.execute(query)]


def of_nobody(db: Connection) -> list[Entry]:
    """Entries with neither a player nor a table. A sound ledger has none."""
    query = sa.select(ledger).where(ledger.c.player_id.is_(None), ledger.c.table_id.is_(None))
    return [Entry(*row) for row in db.execute(query)]


def tables_with_chips(db: Connection) -> Iterator[str]:
    """Every table that has a stake or an entry."""
    yield from _distinct(db, tables.c.id, tables.c.stake > 0)
    staked = sa.exists().where(tables.c.id == ledger.c.table_id, tables.c.stake > 0)
    yield from _distinct(db, ledger.c.table_id, ~staked)


def players_with_chips(db: Connection) -> Iterator[str]:
    """Every player who has a wallet or an entry."""
    yield from _distinct(db, wallets.c.player_id, sa.true())
    has_wallet = sa.exists().where(wallets.c.player_id == ledger.c.player_id)
    yield from _distinct(db, ledger.c.player_id, ~has_wallet)


def _distinct(
    db: Connection, column: sa.ColumnElement[str], wanted: sa.ColumnElement[bool]
) -> Iterator[str]:
    query = sa.select(column).distinct().where(wanted).order_by(column).limit(_BATCH)
    batch = db.scalars(query.where(column.is_not(None))).all()
    while batch:
        yield from batch
        batch = db.scalars(query.where(column > batch[-1])).all()
