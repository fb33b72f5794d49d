"""Connects to a database, with the settings that durability depends on."""

import sqlite3
from pathlib import Path
from typing import Final

import sqlalchemy as sa
from platformdirs import user_data_path

from hearts.store.errors import CannotOpen

LOCK_WAIT_SECONDS: Final = 2


def database_url(given: str | None) -> sa.URL:
    """A URL, a path to an SQLite file, or nothing for the file in the user's data folder."""
    if not given or "://" not in given:
        path = Path(given) if given else user_data_path("hearts", appauthor=False) / "hearts.db"
        return sa.URL.create("sqlite", database=str(path.expanduser()))
    try:
        url = sa.make_url(given.strip())
    except (sa.exc.ArgumentError, ValueError):
        raise CannotOpen("its URL is malformed; one looks like sqlite:///hearts.db") from None
    if url.get_backend_name() != "sqlite":
        raise CannotOpen(f"{url.get_backend_name()} is not supported; use sqlite:///FILE")
    if url.database in (None, "", ":memory:"):
        raise CannotOpen("it names no file, and games in memory would be lost")
    return url


def connect(url: sa.URL, writing: bool) -> sa.Engine:
    Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
    engine = sa.create_engine(
        url,
        connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        # A writer that locked only at its first write could fail halfway, without waiting.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    return engine
