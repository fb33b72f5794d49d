"""Looks at a database without making, migrating or changing it."""

from typing import NamedTuple

import sqlalchemy as sa

from hearts.store import schema
from hearts.store.connections import OWN_THE_SCHEMA, opening, size_of, transaction
from hearts.store.copying import check_undamaged
from hearts.store.errors import CannotOpen
from hearts.store.migrations import REVISIONS, revision_of
from hearts.store.urls import file_of


class Contents(NamedTuple):
    engine: str
    """Such as "PostgreSQL 15.4"."""
    is_up_to_date: bool
    size: int
    site_key: str
    last_played: float


def inspect(url: sa.URL) -> Contents | None:
    """None if there is no site in it yet. Raises `CannotOpen` if a server could not use it."""
    file = file_of(url)
    with opening(url, "use"):
        if file and not file.exists():
            return None
        with transaction(url, "read") as db:
            revision = revision_of(db)
            may_migrate = (
                "SELECT has_schema_privilege('public', 'CREATE') OR current_schema <> 'public'"
            )
            if not (file or db.scalar(sa.text(may_migrate))):
                raise CannotOpen(f"its user may not make tables. {OWN_THE_SCHEMA}")
            if revision is None:
                return None
            if file:
                check_undamaged(db)
            version = ".".join(map(str, db.dialect.server_version_info or ()))
            found = Contents(
                f"{'SQLite' if file else 'PostgreSQL'} {version}",
                revision == REVISIONS[-1],
                size_of(db),
                schema.site_key(db),
                db.scalar(sa.select(sa.func.max(schema.tables.c.changed_at))) or 0,
            )
        # It changes no row, but needs the right to, and the lock.
        with transaction(url, "upkeep" if file else "write") as db:
            db.execute(sa.delete(schema.table_log).where(sa.false()))
    return found
