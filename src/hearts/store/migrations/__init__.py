"""Brings a database up to this release's schema."""

from pathlib import Path
from typing import Final

import sqlalchemy as sa

from hearts.store.errors import CannotOpen

_FOLDER: Final = Path(__file__).parent
_LOCK_KEY: Final = int.from_bytes(b"hearts")

REVISIONS: Final = sorted(path.name[:4] for path in _FOLDER.glob("versions/[0-9]*.py"))
VERSION_TABLE: Final = "alembic_version"


def revision_of(db: sa.Connection) -> str | None:
    """The schema that a database has; None if it is empty. One that is not known is refused."""
    names = sa.inspect(db).get_table_names()
    if VERSION_TABLE not in names:
        if names:
            raise CannotOpen("it holds tables of another program; give Hearts one of its own")
        return None
    revision: str | None = db.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if revision not in REVISIONS:
        raise CannotOpen(f"it was written by a newer release (schema {revision}); upgrade Hearts")
    return revision


def migrate(db: sa.Connection, target: str = REVISIONS[-1]) -> None:
    """Of nodes that start together, one migrates and the others wait, then find nothing to do."""
    if db.dialect.name == "postgresql":
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK_KEY)))
    # Imported only now: it is slow to load, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    revision_of(db)
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, target)
