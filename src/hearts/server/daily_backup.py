"""Backs the site up each day, and a small one each hour, in a process of its own."""

import asyncio
import json
import logging
import time
from pathlib import Path
from typing import Any, Final

from hearts.jobs.process import WorkerFailed, WorkerProcess, worker_command
from hearts.store.backups import Backups, Occasion
from hearts.store.connections import size_of
from hearts.store.database import Database
from hearts.store.errors import CannotOpen, StoreUnavailable
from hearts.store.schema import has_players
from hearts.web import days

logger = logging.getLogger(__name__)

_LOOK_SECONDS: Final = 60
_HOUR: Final = 3600
_SMALL_BYTES: Final = 100 * 10**6
"""Up to this size a backup costs so little that there is no reason to risk a whole day's play."""


async def keep_backing_up(database: Database) -> None:
    # It looks often instead of sleeping until midnight, as timers stop while a laptop sleeps.
    while backups := database.backups:
        try:
            backups.failure = await _back_up_if_due(database, backups)
        except StoreUnavailable:  # The store has logged it, and the next look may find it back.
            await asyncio.sleep(_LOOK_SECONDS)
            continue
        except (OSError, WorkerFailed) as error:
            backups.failure = str(error)
        if backups.failure:
            logger.error("The backup failed, and is tried again in an hour: %s", backups.failure)
        await asyncio.sleep(_HOUR if backups.failure else _LOOK_SECONDS)


async def _back_up_if_due(database: Database, backups: Backups) -> str | None:
    """Gives why it failed, if it did."""
    if not (due := await _due(database, backups)) or not await database.read(has_players):
        return None
    reason, since = due
    task = {"database": backups.database, "folder": str(backups.folder), "kept": backups.kept}
    worker = WorkerProcess(worker_command({"backup": backup_job}))
    try:
        answer = json.loads(
            await worker.run(json.dumps({"do": "backup", "reason": reason, "since": since, **task}))
        )
    finally:
        await worker.stop()
    if "file" in answer:
        logger.info("Backed up to %s", answer["file"])
    failure: str | None = answer.get("failure")
    return failure


async def _due(database: Database, backups: Backups) -> tuple[Occasion, float] | None:
    """The backup to make now, and since when there has been none."""
    made = await asyncio.to_thread(backups.of_site, database.site_key)
    now = time.time()
    midnight = days.start_of(days.day_at(now))
    if not any(each.reason == "daily" and midnight <= each.at <= now for each in made):
        return "daily", midnight
    is_fresh = any(now - _HOUR <= each.at <= now for each in made)
    if is_fresh or await database.read(size_of) > _SMALL_BYTES:
        return None
    return "hourly", now - _HOUR


def backup_job(task: dict[str, Any]) -> str:
    backups = Backups(task["database"], Path(task["folder"]), task["kept"])
    try:
        return json.dumps({"file": str(backups.make(task["reason"], task["since"]).path)})
    except CannotOpen as error:
        return json.dumps({"failure": str(error)})
