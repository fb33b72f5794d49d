"""Finding tables."""

from typing import NamedTuple

import sqlalchemy as sa

from hearts.store.database import Connection
from hearts.store.schema import sittings, tables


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
    return list(db.scalars(sa.select(tables.c.id).where(tables.c.due_at < since)))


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
