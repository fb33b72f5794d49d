"""Finding and removing the unfinished tables that nobody came back to."""

from collections.abc import Sequence

import sqlalchemy as sa

from hearts.store.database import Connection
from hearts.store.schema import sittings, table_log, tables

_last_row_at = (
    sa.select(table_log.c.at)
    .where(table_log.c.table_id == tables.c.id)
    .order_by(table_log.c.seq.desc())
    .limit(1)
    .scalar_subquery()
)


def is_abandoned(since: float) -> sa.ColumnElement[bool]:
    """Unfinished and untouched since a time, with no chips or ratings hanging on it."""
    must_finish = (tables.c.stage == "started") & tables.c.due_at.is_not(None)
    return sa.and_(
        tables.c.stage != "over",
        tables.c.stake == 0,
        ~must_finish,
        tables.c.changed_at < since,
        _last_row_at < since,
    )


def find(db: Connection, since: float) -> list[str]:
    return list(db.scalars(sa.select(tables.c.id).where(is_abandoned(since))))


def remove(db: Connection, ids: Sequence[str], since: float) -> int:
    """Delete those that are still abandoned, and say how many."""
    still = sa.select(tables.c.id).where(tables.c.id.in_(ids), is_abandoned(since))
    doomed = db.scalars(still.order_by(tables.c.id).with_for_update()).all()
    for column in (sittings.c.table_id, table_log.c.table_id, tables.c.id):
        db.execute(sa.delete(column.table).where(column.in_(doomed)))
    return len(doomed)
