"""Copies a whole database as it was at one moment: a backup, a restore, or a move."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.store import schema
from hearts.store.connections import opening, transaction
from hearts.store.errors import CannotOpen
from hearts.store.migrations import VERSION_TABLE, migrate, revision_of
from hearts.store.urls import database_url, file_of, name_of

_BATCH: Final = 5000


class Copied(NamedTuple):
    source: str
    target: str
    players: int
    tables: int

    def __str__(self) -> str:
        counts = f"players: {self.players:,}; tables: {self.tables:,}"
        return f"Copied {self.source} to {self.target} ({counts})."


def copy_database(source: str | None, target: str | None) -> Copied:
    """Copy into a new or empty database, wholly or not at all. The source is only read."""
    old, new = database_url(source), database_url(target)
    with opening(old, "read"):
        revision = check_source(old)
    with opening(new, "write"):
        if file := file_of(new):
            with _new_file(file) as draft:
                counts = _fill(old, database_url(str(draft)), revision)
        else:
            counts = _fill(old, new, revision)
    return Copied(name_of(old), name_of(new), *counts)


def check_undamaged(db: sa.Connection) -> None:
    """Reads every page of an SQLite file, and compares each index with its table."""
    if (verdict := db.scalar(sa.text("PRAGMA integrity_check(1)"))) != "ok":
        raise CannotOpen(f"it is damaged: {' '.join(verdict.split())}")


def check_source(url: sa.URL) -> str:
    """That it holds a site, undamaged. Gives its schema's revision."""
    if (file := file_of(url)) and not file.exists():
        raise CannotOpen("there is no such file")
    with transaction(url, "read") as db:
        revision = revision_of(db)
        if revision is None:
            raise CannotOpen("it is empty")
        if file:
            check_undamaged(db)
    return revision


def _fill(old: sa.URL, new: sa.URL, revision: str) -> list[int]:
    if (source := file_of(old)) and (target := file_of(new)):
        with closing(sqlite3.connect(source)) as connection:
            connection.execute("VACUUM INTO ?", [str(target)])
    else:
        with transaction(old, "read") as reading, transaction(new, "upkeep") as writing:
            _copy_rows(reading, writing, revision)
    with transaction(new, "read") as db:
        count = sa.select(sa.func.count())
        return [db.scalar(count.select_from(each)) or 0 for each in (schema.players, schema.tables)]


def _copy_rows(reading: sa.Connection, writing: sa.Connection, revision: str) -> None:
    if revision_of(writing) is not None:
        raise CannotOpen("it is in use already, and nothing is ever overwritten; name an empty one")
    migrate(writing, revision)
    writing.execute(sa.delete(schema.site_keys))
    # Reflected, so that the copy holds whatever the source's own release stored.
    found = sa.MetaData()
    found.reflect(writing, only=lambda name, _: name != VERSION_TABLE)
    for table in found.sorted_tables:
        rows = reading.execute(sa.select(table).execution_options(yield_per=_BATCH))
        for batch in rows.partitions():
            writing.execute(sa.insert(table), [row._asdict() for row in batch])


@contextmanager
def _new_file(file: Path) -> Iterator[Path]:
    """A draft that only its owner can read, and that takes the file's name once it is whole."""
    # SQLite would replay a write-ahead log that an earlier database left behind into the new one.
    for taken in (file, Path(f"{file}-wal")):
        if taken.exists():
            raise CannotOpen(
                f"{taken.name} exists already, and nothing is ever overwritten. Name another file, "
                "or, if you are restoring, add --replace to set it aside"
            )
    file.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(".part", f"{file.name}.", file.parent)
    try:
        try:
            yield Path(name)
            os.fsync(handle)
        finally:
            os.close(handle)
        Path(name).rename(file)
    finally:
        Path(name).unlink(missing_ok=True)
