"""Seats people with whoever else is waiting at their stake."""

import asyncio
from collections import defaultdict
from typing import Final

from hearts.live.opening import Arrival, open_table
from hearts.live.registry import Registry
from hearts.live.table import LiveTable
from hearts.store import tables
from hearts.store.errors import Conflict, StoreUnavailable
from hearts.table import commands as cmd
from hearts.table.options import Options
from hearts.table.refusal import Refusal

_ATTEMPTS: Final = 20

_matching: Final[defaultdict[int, asyncio.Lock]] = defaultdict(asyncio.Lock)


async def find_seat(registry: Registry, arrival: Arrival, options: Options) -> LiveTable:
    # One at a time, so that people who arrive together sit together. Between nodes, the store
    # allows one waiting table a stake, and whoever loses that race sits at the winner's.
    async with _matching[options.stake]:
        for _ in range(_ATTEMPTS):
            try:
                return await _match(registry, arrival, options)
            except Conflict:
                continue
            except Refusal as refusal:
                if refusal.code not in ("table_full", "table_closed"):
                    raise
    raise StoreUnavailable("every table filled up first")


async def _match(registry: Registry, arrival: Arrival, options: Options) -> LiveTable:
    for sitting in await registry.database.read(tables.sittings_of, arrival.player):
        if sitting.matching:
            live = await registry.get(sitting.table_id)
            if live.table.options.stake == options.stake or live.table.stage == "started":
                return live
            await live.submit(cmd.Vacate(arrival.player, live.table.own_seat(arrival.player)))
    waiting = await registry.database.read(tables.oldest_quick, options.stake)
    if waiting is None:
        return await open_table(registry, arrival, options)
    live = await registry.get(waiting)
    await live.submit(arrival.sit())
    return live
