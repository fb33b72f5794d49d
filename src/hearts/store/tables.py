"""Finding tables."""

from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from hearts.store.database import Connection
from hearts.store.schema import sittings, tables

_OVERDUE = sa.select(tables.c.id).where(tables.c.due_at < sa.bindparam("since"))


class Sitting(NamedTuple):
    table_id: str
    matching: bool
    changed_at: float


def with_code(db: Connection, code: str) -> str | None:
    query = sa.select(tables.c.id).where(tables.c.code == code)
    return db.scalars(query.order_by(tables.c.opened_at.desc())).first()


def listed(db: Connection, limit: int) -> list[str]:
    query = sa.select(tables.c.id).where(tables.c.listing.in_(["public", "quick"]))
    return list(db.scalars(query.order_by(tables.c.opened_at).limit(limit)))


def oldest_quick(db: Connection, stake: int) -> str | None:
    query = sa.select(tables.c.id).where(tables.c.listing == "quick", tables.c.stake == stake)
    return db.scalars(query.order_by(tables.c.opened_at)).first()


def overdue(db: Connection, since: float) -> list[str]:
    """The tables that have something to do whether or not anyone is there."""
    return list(db.scalars(_OVERDUE, {"since": since}))


def sittings_of(db: Connection, player_id: str) -> list[Sitting]:
    """A player's unfinished tables, the latest to change first."""
    query = (
        sa.select(tables.c.id, sittings.c.matching, tables.c.changed_at)
        .join_from(sittings, tables)
        .where(sittings.c.player_id == player_id)
        .order_by(tables.c.changed_at.desc())
    )
    return [Sitting(table, bool(matching), at) for table, matching, at in db.execute(query)]


def has_commitment(db: Connection, commitment: str) -> bool:
    return db.scalar(sa.select(tables.c.id).where(tables.c.commitment == commitment)) is not None


def exists(db: Connection, table_id: str) -> bool:
    return db.scalar(sa.select(tables.c.id).where(tables.c.id == table_id)) is not None


def renewed_at(db: Connection, table_id: str) -> float:
    return db.scalar(sa.select(tables.c.renewed_at).where(tables.c.id == table_id)) or 0


def renewed_since(db: Connection, since: float) -> dict[str, float]:
    query = sa.select(tables.c.id, tables.c.renewed_at).where(tables.c.renewed_at > since)
    return {row.id: row.renewed_at for row in db.execute(query)}


def note_renewals(db: Connection, renewals: Mapping[str, float]) -> None:
    at = sa.bindparam("at", type_=sa.Double)
    is_later = sa.func.coalesce(tables.c.renewed_at, 0) < at
    update = sa.update(tables).where(tables.c.id == sa.bindparam("table_id"), is_later)
    # In key order, as the log's writers lock them, so that the two cannot deadlock.
    rows = [{"table_id": table, "at": when} for table, when in sorted(renewals.items())]
    db.execute(update.values(renewed_at=at), rows)
