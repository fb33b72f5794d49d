"""Removes abandoned tables and idle guests, in small batches so that a live site is not held up."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Final, NamedTuple

from hearts.accounts import players, removal
from hearts.store.database import Database
from hearts.store.tables import abandoned, remove_abandoned

_DAY: Final = 24 * 3600
_BATCH: Final = 25


class Prunable(NamedTuple):
    since: float
    tables: list[str]
    guests: list[str]


async def plan(database: Database, days: int) -> Prunable:
    since = time.time() - days * _DAY
    tables = await database.read(abandoned, since)
    return Prunable(since, tables, await database.read(removal.idle_guests, since))


async def carry_out(database: Database, planned: Prunable) -> tuple[int, int]:
    """How many tables and guests went. Any that came back to life since the plan are kept."""
    tables = guests = 0
    async for ids in _batches(planned.tables):
        tables += await database.write(remove_abandoned, ids, planned.since)
    async for ids in _batches(planned.guests):
        guests += await database.write(removal.remove_idle_guests, ids, planned.since, time.time())
    await database.write(players.clear_notices, time.time() - _DAY)
    return tables, guests


async def _batches(ids: list[str]) -> AsyncIterator[list[str]]:
    for start in range(0, len(ids), _BATCH):
        # SQLite's lock is not fair: without a gap, the server's writer would never get it.
        await asyncio.sleep(0.1 if start else 0)
        yield ids[start : start + _BATCH]
