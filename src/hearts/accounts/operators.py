"""Who operates the site, and the log of what they have done."""

import secrets
import time
from typing import Literal, NamedTuple

import sqlalchemy as sa

from hearts.accounts.credentials import accounts
from hearts.accounts.players import not_banned
from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column, players, put

ActKind = Literal[
    "appoint",
    "dismiss",
    "rename",
    "mute",
    "unmute",
    "ban",
    "unban",
    "delete",
    "login_link",
    "close_table",
    "post_notice",
    "remove_notice",
    "close_report",
    "rename_club",
    "delete_club",
    "rename_tournament",
    "end_tournament",
    "invite",
    "revoke_invitation",
]

operators = sa.Table(
    "operators", metadata, player_column(), sa.Column("since", sa.Double, nullable=False)
)

# No foreign keys: an act outlasts both the operator and the player.
acts = sa.Table(
    "operator_acts",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False, index=True),
    sa.Column("operator", sa.Text),
    sa.Column("act", sa.Text, nullable=False),
    sa.Column("player_id", sa.Text, index=True),
    sa.Column("detail", sa.Text),
)

_OPERATORS = (
    sa.select(operators.c.player_id, accounts.c.username)
    .join_from(operators, players)
    .join(accounts)
)


class Operator(NamedTuple):
    id: str
    username: str
    """Unlike a name, it never changes and is nobody else's."""


class Act(NamedTuple):
    id: str
    at: float
    operator: str | None
    """Their user name; None for the command line."""
    act: ActKind
    player_id: str | None
    detail: str | None


def acting(db: Connection, player: str) -> Operator | None:
    """The player as an operator, unless they are none or are banned."""
    row = db.execute(_OPERATORS.where(operators.c.player_id == player, not_banned)).first()
    return Operator(*row) if row else None


def everyone(db: Connection) -> list[Operator]:
    """Banned ones too."""
    return [Operator(*row) for row in db.execute(_OPERATORS.order_by(operators.c.since))]


def has_role(db: Connection, player: str) -> bool:
    return any(operator.id == player for operator in everyone(db))


def set_role(db: Connection, player: str, has_it: bool) -> None:
    if has_it:
        put(db, operators, {"player_id": player}, {"since": time.time()})
    else:
        db.execute(sa.delete(operators).where(operators.c.player_id == player))


def record(
    db: Connection,
    by: Operator | None,
    act: ActKind,
    player: str | None = None,
    detail: str | None = None,
) -> None:
    """Log an act, in the transaction that does it."""
    # No two acts have one time, so that the log keeps their order.
    at = max(time.time(), (db.scalar(sa.select(sa.func.max(acts.c.at))) or 0) + 0.001)
    entry = Act(secrets.token_hex(8), at, by.username if by else None, act, player, detail)
    db.execute(sa.insert(acts), entry._asdict())


def latest_acts(
    db: Connection, limit: int | None = None, player: str | None = None, skip: int = 0
) -> list[Act]:
    query = sa.select(acts).order_by(acts.c.at.desc()).limit(limit).offset(skip)
    if player:
        query = query.where(acts.c.player_id == player)
    return [Act(*row) for row in db.execute(query)]


def forget(db: Connection, player: str) -> None:
    """The acts on a deleted player stay, with the bare id and none of their names."""
    db.execute(sa.update(acts).where(acts.c.player_id == player).values(detail=None))
