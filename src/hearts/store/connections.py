"""Connects to a database, with the settings that durability and many nodes depend on."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, Literal

import sqlalchemy as sa
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite

from hearts.store.errors import CannotOpen, cause_of
from hearts.store.urls import file_of, name_of

Purpose = Literal["read", "write", "upkeep"]
"""Upkeep is a migration or a copy, which may take as long as it needs."""

LOCK_WAIT_SECONDS: Final = 2
_OLDEST_SQLITE: Final = (3, 35)
"""The first with RETURNING."""

OWN_THE_SCHEMA: Final = (
    "From PostgreSQL 15 on, Hearts's user must own the database. As its administrator, run: "
    "ALTER DATABASE name OWNER TO user; and in that database: ALTER SCHEMA public OWNER TO user"
)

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


@contextmanager
def opening(url: sa.URL, verb: str = "open") -> Iterator[None]:
    """Turn whatever goes wrong into a `CannotOpen` that names the database."""
    try:
        yield
    except (CannotOpen, OSError, sqlite3.Error, sa.exc.DBAPIError) as error:
        if isinstance(error, CannotOpen) and error.__cause__:
            raise  # It names its database already.
        raise CannotOpen(f"cannot {verb} {name_of(url)}: {_explained(error)}") from error


def _explained(error: Exception) -> str:
    if "permission denied for schema" in (cause := cause_of(error)):
        return f"{cause}. {OWN_THE_SCHEMA}"
    return cause


def connect(url: sa.URL, purpose: Purpose) -> sa.Engine:
    return _sqlite(url, purpose) if file_of(url) else _postgresql(url, purpose)


@contextmanager
def transaction(url: sa.URL, purpose: Purpose) -> Iterator[sa.Connection]:
    """On a connection of its own, for work outside a running site."""
    engine = connect(url, purpose)
    try:
        with engine.begin() as db:
            yield db
    finally:
        engine.dispose()


def size_of(db: sa.Connection) -> int:
    """The bytes that a database takes."""
    if db.dialect.name == "postgresql":
        return int(db.scalar(sa.text("SELECT pg_database_size(current_database())")))
    pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int(db.scalar(sa.text(pages)))


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise CannotOpen(
            f"this Python has SQLite {sqlite3.sqlite_version}, and Hearts needs 3.35 or later. "
            "Install Hearts with a Python that brings its own, such as uv's or conda-forge's"
        )


def claim(file: Path, wait_seconds: float = 0) -> sqlite3.Connection:
    """Be the one server of an SQLite file, until this is closed or the process ends.

    The lock is an open transaction on an empty database beside it, which works on every system.
    """
    lock = sqlite3.connect(f"{file.resolve()}.lock", wait_seconds, check_same_thread=False)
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
    check_sqlite()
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
        connection.executescript("PRAGMA fullfsync=ON")  # macOS's fsync stops at the disk's cache.
        if purpose == "write":  # This alters the file, so it waits until the file is known as ours.
            connection.executescript("PRAGMA journal_mode=WAL")

    return engine


def _postgresql(url: sa.URL, purpose: Purpose) -> sa.Engine:
    # Of several hosts, the one that takes writes.
    primary = {"target_session_attrs": "read-write"} if "," in url.query.get("host", "") else {}
    engine = sa.create_engine(
        url.set(query={}),
        connect_args={**_POSTGRESQL_DEFAULTS, **primary, **url.query},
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
