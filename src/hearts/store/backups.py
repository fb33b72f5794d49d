"""The folder of backups that a site makes by itself. Each one in it has been restored once."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import Final, Literal, NamedTuple, get_args

from babel.dates import format_timedelta
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from hearts.store import schema
from hearts.store.connections import claim, opening, size_of, transaction
from hearts.store.copying import Copied, check_source, copy_database
from hearts.store.errors import CannotOpen
from hearts.store.migrations import migrate
from hearts.store.urls import database_url, file_of, name_of

Occasion = Literal["daily", "hourly", "manual", "upgrade"]

LOW_DISK_BYTES: Final = 200 * 10**6
"""With less than this free, a disk is about to stop the games."""
_OTHERS_KEPT: Final = 2
_WAIT_FOR_ANOTHER_SECONDS: Final = 3600
_STAMP: Final = "%Y-%m-%dT%H%M%SZ"
_NAME: Final = re.compile(
    rf"(\d{{4}}-\d\d-\d\dT\d{{6}}Z)-({'|'.join(get_args(Occasion))})-([0-9a-f]{{8}})\.db"
)
_DRAFTS: Final = ".unfinished"


class BackupSettings(BaseSettings):
    """Every command reads these, as any of them may be the first to migrate a database."""

    model_config = SettingsConfigDict(env_prefix="HEARTS_", env_ignore_empty=True, frozen=True)

    backup_folder: Path | None = None
    backups_kept: int = Field(7, ge=0, le=10_000)

    def backups_of(self, database: str | None) -> "Backups | None":
        """None when they are off."""
        folder = self.folder_for(database)
        return (
            Backups(database, folder, self.backups_kept) if folder and self.backups_kept else None
        )

    def folder_for(self, database: str | None) -> Path | None:
        if self.backup_folder:
            return self.backup_folder.expanduser()
        file = file_of(database_url(database))
        return file and file.parent / f"{file.stem}-backups"


class Backup(NamedTuple):
    at: float
    path: Path
    reason: str
    site: str
    """Tells sites apart, so that none removes the backups of another."""
    size: int


class Storage(NamedTuple):
    size: int
    free: int | None
    """None on PostgreSQL, whose disk cannot be seen from here."""
    backup_folder: Path | None
    last_backup: Backup | None
    backup_failure: str | None

    @property
    def is_low(self) -> bool:
        return self.free is not None and self.free < LOW_DISK_BYTES


@dataclass
class Backups:
    database: str | None
    folder: Path
    kept: int
    failure: str | None = None
    """Why this node's last backup failed."""

    def of_site(self, site_key: str) -> list[Backup]:
        return [each for each in backups_in(self.folder) if each.site == _mark(site_key)]

    def make(self, reason: Occasion, unless_since: float) -> Backup:
        """Nodes that share the folder take turns, and the later ones find the work done."""
        url = database_url(self.database)
        with opening(url, "back up"), self._own_drafts() as drafts:
            with transaction(url, "read") as db:
                key, size = schema.site_key(db), size_of(db)
            earlier = [each for each in self.of_site(key) if each.reason == reason]
            for each in earlier:
                if unless_since <= each.at <= time.time():
                    return each
            if (free := free_bytes(self.folder)) < (needed := room_to_back_up(size)):
                raise CannotOpen(
                    f"{self.folder} has {megabytes(free)} free, and needs {megabytes(needed)}"
                )
            name = f"{datetime.now(UTC):{_STAMP}}-{reason}-{_mark(key)}.db"
            copy_database(self.database, str(drafts / name))
            check_restores(drafts / name, drafts)
            made = (drafts / name).replace(self.folder / name)
            kept = self.kept if reason == "daily" else _OTHERS_KEPT
            if reason != "manual":
                for old in earlier[::-1][kept - 1 :]:
                    old.path.unlink(missing_ok=True)
            return next(each for each in self.of_site(key) if each.path == made)

    @contextmanager
    def _own_drafts(self) -> Iterator[Path]:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        drafts = self.folder / _DRAFTS
        with closing(claim(drafts, _WAIT_FOR_ANOTHER_SECONDS)):
            shutil.rmtree(drafts, ignore_errors=True)  # Left by a process that was killed.
            try:
                yield drafts
            finally:
                shutil.rmtree(drafts, ignore_errors=True)


def backups_in(folder: Path) -> list[Backup]:
    """The oldest first. Files of other names are the operator's, and are never touched."""
    found = []
    for path in folder.glob("*.db"):
        if named := _NAME.fullmatch(path.name):
            with suppress(FileNotFoundError, ValueError):
                at = datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC).timestamp()
                found.append(Backup(at, path, named[2], named[3], path.stat().st_size))
    return sorted(found)


def newest_in(folder: Path) -> Backup:
    found = backups_in(folder)
    if not found:
        raise CannotOpen(f"there is no backup in {folder}. Name one: hearts restore FILE")
    if len({each.site for each in found}) > 1:
        raise CannotOpen(f"{folder} has backups of several sites. Name one: hearts restore FILE")
    return found[-1]


def check_restores(backup: Path, scratch: Path) -> None:
    """Restore it into a folder, and bring it up to date as a server would."""
    url = database_url(str(restored := scratch / "restored.db"))
    copy_database(str(backup), str(restored))
    with opening(url, "restore"), transaction(url, "upkeep") as db:
        migrate(db)
        schema.site_key(db)


def back_up(database: str | None, target: Path | None) -> str:
    """To a new file, or into a folder: by default, the site's own. Says what it did."""
    if target and not target.is_dir():
        return str(copy_database(database, str(target)))
    if (folder := target or BackupSettings().folder_for(database)) is None:
        raise CannotOpen("name the file to write, or set HEARTS_BACKUP_FOLDER")
    with opening(url := database_url(database), "read"):
        check_source(url)
    made = Backups(database, folder, kept=0).make("manual", unless_since=time.time())
    return f"Backed up {name_of(url)} to {made.path}, and checked that it restores."


def restore(source: str | None, database: str | None, *, replace: bool = False) -> str:
    """From a file, a database, or the newest backup in a folder. Says what it did."""
    if source is None:
        if (folder := BackupSettings().folder_for(database)) is None:
            raise CannotOpen("name the backup to restore, or set HEARTS_BACKUP_FOLDER")
    elif not ((folder := file_of(database_url(source))) and folder.is_dir()):
        return _restore(source, database, replace)
    newest = newest_in(folder)
    age = format_timedelta(timedelta(seconds=time.time() - newest.at), threshold=2, locale="en")
    said = _restore(str(newest.path), database, replace)
    return f"{said}\nThat backup is {age} old. Whoever joined since then has to join again."


def _restore(source: str, database: str | None, replace: bool) -> str:
    file = file_of(url := database_url(database))
    if not (replace and file):
        return str(copy_database(source, database))
    with opening(url, "replace"):
        file.parent.mkdir(parents=True, exist_ok=True)
        lock = claim(file)
    with closing(lock):
        copied, aside = _swap_in(source, file.resolve())
    said = str(copied._replace(target=name_of(url)))
    return f"{said}\nWhat was there is now in {aside}." if aside else said


def _swap_in(source: str, file: Path) -> tuple[Copied, Path | None]:
    """The old files move only once the new one is whole."""
    stamp = f"{datetime.now(UTC):{_STAMP}}"
    draft, aside = (file.with_name(f"{file.stem}-{each}-{stamp}") for each in ("new", "replaced"))
    copied = copy_database(source, str(draft))
    old = [path for end in ("", "-wal", "-shm") if (path := Path(f"{file}{end}")).exists()]
    with opening(database_url(str(file)), "replace"):
        if old:
            aside.mkdir(0o700)
        for path in old:
            path.rename(aside / path.name)
        draft.rename(file)
    return copied, aside if old else None


def nearest_existing(path: Path) -> Path:
    """`Path.exists` would raise where a folder may not be entered."""
    path = path.absolute()
    return next(each for each in (path, *path.parents) if os.path.exists(each))  # noqa: PTH110


def free_bytes(path: Path) -> int:
    """On the disk where this is, or would be."""
    return shutil.disk_usage(nearest_existing(path)).free


def room_to_back_up(size: int) -> int:
    """For the copy and its trial restore, with enough left for the games to go on."""
    return 2 * size + LOW_DISK_BYTES // 10


def megabytes(size: int) -> str:
    return f"{size / 10**6:,.1f} MB"


def _mark(site_key: str) -> str:
    return sha256(f"backups {site_key}".encode()).hexdigest()[:8]
