"""Checks where the site keeps things: the database, its disk, the backups and the broker."""

import secrets
import tempfile
import time
from collections.abc import Generator, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

from hearts.server.doctor.findings import Finding, fault, ok, warning
from hearts.server.settings import Settings
from hearts.store.backups import (
    LOW_DISK_BYTES,
    backups_in,
    check_restores,
    free_bytes,
    megabytes,
    nearest_existing,
    room_to_back_up,
)
from hearts.store.errors import CannotOpen
from hearts.store.inspection import Contents, inspect
from hearts.store.urls import database_url, file_of, name_of

_OVERDUE_SECONDS: Final = 2 * 24 * 3600
_BROKER_SECONDS: Final = 3
_RESTORE: Final = "Stop the server, and run `hearts restore --replace` for the newest backup."
_GIVE_ACCESS: Final = "Run this as the server's user, and let that user write there."
# The first whose words are in the database's message.
_CURES: Final = {
    ("damaged", "malformed", "not a database"): _RESTORE,
    ("newer release",): "Install that release again, or restore the backup made before it.",
    ("locked", "lock timeout"): "Close whatever other program has it open.",
    ("disk is full", "No space"): "Make room on its disk.",
    ("readonly", "unable to open", "Permission denied"): _GIVE_ACCESS,
    ("read-only",): "Name the primary server in HEARTS_DATABASE, and let its user write.",
    ("may not make tables", "permission denied"): "Make Hearts's user its owner.",
    ("password", "does not exist"): "Correct the user, password and name in HEARTS_DATABASE.",
    ("connection", "resolve"): "Start PostgreSQL, or correct its address in HEARTS_DATABASE.",
    ("",): "See that HEARTS_DATABASE names the site's own database.",
}


def database(settings: Settings) -> Generator[Finding, None, Contents | None]:
    url = database_url(settings.database)
    name, file = name_of(url), file_of(url)
    try:
        site = inspect(url)
    except CannotOpen as error:
        cause = str(error).removeprefix(f"cannot use {name}")
        cure = next(cure for words, cure in _CURES.items() if any(each in cause for each in words))
        yield fault("database", str(error), cure)
        return None
    kept = settings.backups_of(settings.database)
    if file and (why := _why_unwritable(file.parent)):
        yield fault("database", f"{file.parent} cannot be written: {why}", _GIVE_ACCESS)
    elif site is None and kept and backups_in(kept.folder):
        yield fault("database", f"{name} is missing or empty, but has backups", _RESTORE)
    elif site is None:
        cure = "`hearts serve` makes one. If you have one elsewhere, set HEARTS_DATABASE."
        yield warning("database", f"there is no site in {name} yet", cure)
    elif not site.is_up_to_date:
        cure = "Restart the server, which upgrades it."
        yield warning("database", f"{name} is from an earlier release", cure)
    else:
        yield ok("database", f"{name} is sound: {megabytes(site.size)}, {site.engine}")
    return site


def disk(settings: Settings, site: Contents | None) -> Iterator[Finding]:
    if file := file_of(database_url(settings.database)):
        text = f"{megabytes(free := free_bytes(file))} free for the database"
        cure = "Make room: once the disk is full, no move can be stored."
        yield fault("disk", f"only {text}", cure) if free < LOW_DISK_BYTES else ok("disk", text)
    if site and (kept := settings.backups_of(settings.database)):
        free, needed = free_bytes(kept.folder), room_to_back_up(site.size)
        if free < needed:
            text = f"a backup needs {megabytes(needed)}, and {kept.folder} has {megabytes(free)}"
            yield fault("disk", text, "Make room, or set HEARTS_BACKUP_FOLDER to a larger disk.")


def backups(settings: Settings, site: Contents | None) -> Iterator[Finding]:
    if not (kept := settings.backups_of(settings.database)):
        cure = "Set HEARTS_BACKUP_FOLDER, with HEARTS_BACKUPS_KEPT over 0; or make your own."
        yield warning("backups", "the server makes none", cure)
        return
    if why := _why_unwritable(kept.folder):
        cure = "Let the server's user write there, or set HEARTS_BACKUP_FOLDER to another folder."
        yield fault("backups", f"{kept.folder} cannot be written: {why}", cure)
        return
    made = kept.of_site(site.site_key) if site else backups_in(kept.folder)
    if not made:
        cure = "The server makes the first within a minute of its first player."
        yield warning("backups", f"there is none in {kept.folder} yet", cure)
        return
    last = made[-1]
    try:
        with tempfile.TemporaryDirectory(prefix=".trial-", dir=kept.folder) as scratch:
            check_restores(last.path, Path(scratch))
    except CannotOpen as error:
        cure = f"Delete {last.path.name}. The server makes another, and the earlier ones are kept."
        yield fault("backups", f"the newest does not restore: {error}", cure)
        return
    text = f"the newest is from {datetime.fromtimestamp(last.at, UTC):%Y-%m-%d %H:%M} UTC"
    if site and site.last_played - last.at > _OVERDUE_SECONDS:
        cure = "The server's log says why they fail. Until then, run `hearts backup FILE`."
        yield fault("backups", f"{text}, though people have played for days since", cure)
    elif time.time() - last.at > _OVERDUE_SECONDS:
        yield warning("backups", text, "The server makes the next when it starts.")
    else:
        yield ok("backups", f"{text}, and restores; {len(made)} in {kept.folder}")


def broker(url: str) -> Finding:
    """Tries each kind of thing that a node asks of it, under a name of its own."""
    from redis import Redis, RedisError

    from hearts.live.cluster.broker import is_refusal

    name, seconds = f"hearts:doctor:{secrets.token_hex(6)}", _BROKER_SECONDS
    options = {"socket_timeout": seconds, "socket_connect_timeout": seconds, "retry": None}
    try:
        with Redis.from_url(url, protocol=2, **options) as client, client.pubsub() as news:
            news.subscribe(name)
            news.get_message(timeout=seconds)
            client.publish(name, "")
            client.eval("redis.call('INCR', KEYS[1]) redis.call('EXPIRE', KEYS[1], 1)", 1, name)
    except (RedisError, TypeError) as error:
        if is_refusal(error) or isinstance(error, TypeError):  # An option that it does not have.
            cure = "Correct HEARTS_BROKER (redis://:PASSWORD@HOST:6379), or what its user may do."
            return fault("broker", f"it refuses: {error}", cure)
        cure = "Start it, or correct its address in HEARTS_BROKER."
        return fault("broker", f"it does not answer: {error}", cure)
    return ok("broker", "it carries messages and runs scripts")


def _why_unwritable(folder: Path) -> str | None:
    try:
        with tempfile.TemporaryFile(dir=nearest_existing(folder)):
            return None
    except OSError as error:
        return error.strerror
