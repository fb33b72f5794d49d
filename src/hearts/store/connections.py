"""Connects to a database, with the settings that durability and many nodes depend on."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Final, Literal

import sqlalchemy as sa
from platformdirs import user_data_path
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite

from hearts.store.errors import CannotOpen, cause_of

Purpose = Literal["read", "write", "upkeep"]
"""Upkeep is a migration or a copy, which may take as long as it needs."""

LOCK_WAIT_SECONDS: Final = 2

# A frozen node's transaction is ended before those who wait behind it give up.
_POSTGRESQL_WRITER: Final = f"""
    SET idle_in_transaction_session_timeout = '{LOCK_WAIT_SECONDS}s';
    SET lock_timeout = '{LOCK_WAIT_SECONDS + 1}s';
    SET synchronous_commit = on
"""
_POSTGRESQL_DEFAULTS: Final = {
    "application_name": "hearts",
    "client_encoding": "utf8",
    "connect_timeout": "3",
    # A database that vanishes without closing its connections is given up after a few seconds.
    "keepalives_idle": "3",
    "keepalives_interval": "1",
    "keepalives_count": "3",
    "tcp_user_timeout": "6000",
}


def database_url(given: str | None) -> sa.URL:
    """A URL, a path to an SQLite file, or nothing for the file in the user's data folder."""
    if not given or "://" not in given:
        path = Path(given) if given else user_data_path("hearts", appauthor=False) / "hearts.db"
        return sa.URL.create("sqlite", database=str(path.expanduser()))
    scheme, _, rest = given.strip().partition("://")
    try:
        url = sa.make_url(f"{scheme.lower()}://{rest}")
    except (sa.exc.ArgumentError, ValueError):
        raise CannotOpen(
            "the database's URL is malformed; write sqlite:///FILE or postgresql://USER@HOST/NAME"
        ) from None
    backend = url.get_backend_name()
    if backend in ("postgresql", "postgres"):
        if not find_spec("psycopg"):
            raise CannotOpen("PostgreSQL needs the extra `cluster`: pip install '.[cluster]'")
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise CannotOpen(
            f"the database {backend} is not supported; use sqlite:///FILE or postgresql://…"
        )
    if url.database in (None, "", ":memory:"):
        raise CannotOpen("the database's URL names no file, and games in memory would be lost")
    return url.set(drivername="sqlite")


def file_of(url: sa.URL) -> Path | None:
    """Where an SQLite database is; None for PostgreSQL."""
    return Path(url.database or "") if url.drivername == "sqlite" else None


def name_of(url: sa.URL) -> str:
    """What to call a database in a message. It holds no password."""
    return f"the database {file_of(url) or url.set(drivername='postgresql', query={})}"


@contextmanager
def opening(url: sa.URL, verb: str = "open") -> Iterator[None]:
    """Turn whatever goes wrong into a `CannotOpen` that names the database."""
    try:
        yield
    except (CannotOpen, OSError, sqlite3.Error, sa.exc.DBAPIError) as error:
        raise CannotOpen(f"cannot {verb} {name_of(url)}: {cause_of(error)}") from error


def connect(url: sa.URL, purpose: Purpose) -> sa.Engine:
    return _sqlite(url, purpose) if file_of(url) else _postgresql(url, purpose)


def claim(file: Path) -> sqlite3.Connection:
    """Be the one server of an SQLite file, until this is closed or the process ends.

    The lock is an open transaction on an empty database beside it, which works on every system.
    """
    lock = sqlite3.connect(f"{file.resolve()}.lock", timeout=0, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise CannotOpen(
            "another Hearts server is already using it. Stop that one, or name another file with "
            "--database. To run several servers on one database, use PostgreSQL"
        ) from None
    return lock


class SQLite(SQLiteDialect_pysqlite):
    """Begins its own transactions. An event could, but any listener slows every statement."""

    supports_statement_cache = True

    def __init__(self, begin: str = "BEGIN", **options: Any) -> None:
        super().__init__(**options)
        self._begin = begin

    def do_begin(self, dbapi_connection: Any) -> None:
        dbapi_connection.driver_connection.execute(self._begin)


registry.register("sqlite.hearts", __name__, SQLite.__name__)


def _sqlite(url: sa.URL, purpose: Purpose) -> sa.Engine:
    engine = sa.create_engine(
        url.set(drivername="sqlite+hearts"),
        # A writer that locked only at its first write could fail halfway, without waiting.
        begin="BEGIN" if purpose == "read" else "BEGIN IMMEDIATE",
        connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.executescript("PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")
        if purpose == "write":  # This alters the file, so it waits until the file is known as ours.
            connection.executescript("PRAGMA journal_mode=WAL")

    return engine


def _postgresql(url: sa.URL, purpose: Purpose) -> sa.Engine:
    engine = sa.create_engine(
        url.set(query={**_POSTGRESQL_DEFAULTS, **url.query}),
        # A read sees one moment throughout, as it does on SQLite.
        isolation_level="REPEATABLE READ" if purpose == "read" else "READ COMMITTED",
        hide_parameters=True,
    )
    if purpose != "write":
        return engine

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.execute(_POSTGRESQL_WRITER)
        connection.commit()

    @sa.event.listens_for(engine, "do_executemany")
    def one_by_one(cursor: Any, statement: str, rows: list[Any], _context: object) -> bool:
        # psycopg would use a pipeline, and no timeout frees the locks of a node frozen inside one.
        for row in rows:
            cursor.execute(statement, row)
        return True

    return engine
