"""Finding tables by their summaries, and removing those that nobody came back to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from hearts.store.database import Connection
from hearts.store.schema import sittings, table_log, tables
from hearts.table.table import Stage

_OVERDUE = sa.select(tables.c.id).where(tables.c.due_at < sa.bindparam("since"))
_LISTED = (
    sa.select(tables.c.id, sittings.c.player_id)
    .join_from(tables, sittings)
    .where(tables.c.listing.in_(["public", "quick"]))
    .order_by(tables.c.opened_at)
)
_SITTINGS_OF = (
    sa.select(tables.c.id, sittings.c.matching, tables.c.changed_at)
    .join_from(sittings, tables)
    .where(sittings.c.player_id == sa.bindparam("player"))
    .order_by(tables.c.changed_at.desc())
)
_MATCHING_AT = sa.select(sittings.c.matching, sittings.c.table_id).where(
    sittings.c.matching.in_(sa.bindparam("players", expanding=True))
)
_WITH_COMMITMENTS = sa.select(tables.c.commitment, tables.c.id).where(
    tables.c.commitment.in_(sa.bindparam("commitments", expanding=True)),
    tables.c.stake == sa.bindparam("stake"),
    tables.c.stage != "over",
)
last_row_at = (
    sa.select(table_log.c.at)
    .where(table_log.c.table_id == tables.c.id)
    .order_by(table_log.c.seq.desc())
    .limit(1)
    .scalar_subquery()
)


class Sitting(NamedTuple):
    table_id: str
    matching: bool
    changed_at: float


def with_code(db: Connection, code: str) -> str | None:
    query = sa.select(tables.c.id).where(tables.c.code == code)
    return db.scalars(query.order_by(tables.c.opened_at.desc())).first()


def listed(db: Connection) -> dict[str, list[str]]:
    """The people at each public table that has a free seat, oldest first."""
    people: dict[str, list[str]] = {}
    for table_id, player in db.execute(_LISTED):
        people.setdefault(table_id, []).append(player)
    return people


def oldest_quick(db: Connection, stake: int) -> str | None:
    query = sa.select(tables.c.id).where(tables.c.listing == "quick", tables.c.stake == stake)
    return db.scalars(query.order_by(tables.c.opened_at)).first()


def matching_at(db: Connection, player_ids: Sequence[str]) -> dict[str, str]:
    """The table of each of these players who is waiting for a quick match."""
    return {row.matching: row.table_id for row in db.execute(_MATCHING_AT, {"players": player_ids})}


def with_commitments(db: Connection, commitments: Sequence[str], stake: int) -> dict[str, str]:
    """The table that has each commitment, if it is at this stake and its game is not over."""
    rows = db.execute(_WITH_COMMITMENTS, {"commitments": commitments, "stake": stake})
    return {row.commitment: row.id for row in rows}


def overdue(db: Connection, since: float) -> list[str]:
    """The tables that have something to do whether or not anyone is there."""
    return list(db.scalars(_OVERDUE, {"since": since}))


def sittings_of(db: Connection, player_id: str) -> list[Sitting]:
    """A player's unfinished tables, the latest to change first."""
    rows = db.execute(_SITTINGS_OF, {"player": player_id})
    return [Sitting(table, bool(matching), at) for table, matching, at in rows]


def at_stage(db: Connection, ids: Sequence[str], stage: Stage) -> list[str]:
    """Those of the tables that are at a stage, the latest to open first."""
    query = sa.select(tables.c.id).where(tables.c.id.in_(ids), tables.c.stage == stage)
    return list(db.scalars(query.order_by(tables.c.opened_at.desc()))) if ids else []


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


def is_abandoned(since: float) -> sa.ColumnElement[bool]:
    """Unfinished and untouched since a time, with no chips or ratings hanging on it."""
    must_finish = (tables.c.stage == "started") & tables.c.due_at.is_not(None)
    return sa.and_(
        tables.c.stage != "over",
        tables.c.stake == 0,
        ~must_finish,
        tables.c.changed_at < since,
        last_row_at < since,
    )


def abandoned(db: Connection, since: float) -> list[str]:
    return list(db.scalars(sa.select(tables.c.id).where(is_abandoned(since))))


def remove_abandoned(db: Connection, ids: Sequence[str], since: float) -> int:
    """Delete those that are still abandoned, and say how many."""
    still = sa.select(tables.c.id).where(tables.c.id.in_(ids), is_abandoned(since))
    doomed = db.scalars(still.order_by(tables.c.id).with_for_update()).all()
    for column in (sittings.c.table_id, table_log.c.table_id, tables.c.id):
        db.execute(sa.delete(column.table).where(column.in_(doomed)))
    return len(doomed)
