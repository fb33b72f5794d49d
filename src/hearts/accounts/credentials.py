"""Accounts: the user names and hashed secrets that players have added."""

from typing import NamedTuple

import sqlalchemy as sa

from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column, put

accounts = sa.Table(
    "accounts",
    metadata,
    player_column(),
    sa.Column("username", sa.Text, nullable=False),
    sa.Column("folded", sa.Text, nullable=False, unique=True),
    sa.Column("password_hash", sa.Text, nullable=False),
    sa.Column("recovery_hash", sa.Text, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
)


class Account(NamedTuple):
    player_id: str
    username: str
    folded: str
    """The user name as it is compared."""
    password_hash: str
    recovery_hash: str
    created_at: float


def of_player(db: Connection, player_id: str) -> Account | None:
    row = db.execute(sa.select(accounts).where(accounts.c.player_id == player_id)).first()
    return Account(*row) if row else None


def with_username(db: Connection, folded: str) -> Account | None:
    row = db.execute(sa.select(accounts).where(accounts.c.folded == folded)).first()
    return Account(*row) if row else None


def save(db: Connection, account: Account) -> None:
    values = account._asdict()
    put(db, accounts, {"player_id": values.pop("player_id")}, values)
