"""The hall's rounds, once a second: whatever no request or timer would bring to its notice."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Final

from hearts import metrics
from hearts.hall import background
from hearts.hall.capacity import Capacity
from hearts.hall.limits import Limits
from hearts.hall.pacer import OUTAGE_SECONDS, TAKE_OVER_SECONDS
from hearts.hall.room import Room
from hearts.store import notices, players, tables
from hearts.store.database import Database
from hearts.store.errors import StoreUnavailable
from hearts.table.refusal import Refusal

logger = logging.getLogger(__name__)

_SWEEP_SECONDS: Final = 1
_KEEP_FINISHED_SECONDS: Final = 5
# A row is stamped before it is committed, and by a machine whose clock may differ a little.
_LOOK_BACK_SECONDS: Final = 5
_LONGEST_CLOCK_SECONDS: Final = 130


class Sweeper:
    def __init__(
        self,
        database: Database,
        rooms: dict[str, Room],
        wake: Callable[[str], Awaitable[Room]],
        capacity: Capacity,
        limits: Limits,
    ) -> None:
        self.up_since = self._reached_at = time.time()
        """When this node started, or last came out of an outage."""
        self._database = database
        self._rooms = rooms
        self._wake = wake
        self._capacity = capacity
        self._limits = limits
        self._failed = False
        self._overdue: list[str] = []
        self._found_overdue = asyncio.Event()

    @property
    def reaches_the_store(self) -> bool:
        return not self._failed and time.time() - self._reached_at < 2 * OUTAGE_SECONDS

    async def run(self) -> None:
        waking = background.spawn(self._wake_overdue())
        try:
            while True:
                await self._sweep()
                due = time.monotonic() + _SWEEP_SECONDS
                await asyncio.sleep(_SWEEP_SECONDS)
                self._capacity.measure(lag=time.monotonic() - due)
        finally:
            waking.cancel()

    async def _sweep(self) -> None:
        try:
            self._put_deserted_to_sleep()
            await self._consult_the_store()
        except StoreUnavailable:
            self._failed = True
        except Exception:
            logger.exception("The hall's rounds failed, and will be made again")

    async def _consult_the_store(self) -> None:
        since = self._reached_at - _LOOK_BACK_SECONDS
        self._overdue = await self._database.read(tables.overdue, time.time() - TAKE_OVER_SECONDS)
        self._found_overdue.set()
        if self._failed or time.time() - self._reached_at > OUTAGE_SECONDS:
            self.up_since = time.time()
            for room in self._rooms.values():
                room.renew_clock()
        if changed := await self._database.read(notices.since, since):
            self._heed(await self._database.read(players.names, changed))
        self._failed, self._reached_at = False, time.time()
        if self._database.is_shared:
            with contextlib.suppress(StoreUnavailable):
                await self._agree_on_clocks()

    async def _wake_overdue(self) -> None:
        """Apart from the rounds, as after a restart there may be thousands."""
        while await self._found_overdue.wait():
            self._found_overdue.clear()
            for table_id in self._overdue:
                try:
                    if table_id not in self._rooms:
                        await self._wake(table_id)
                except (StoreUnavailable, Refusal):
                    continue  # The store has logged why. One damaged log stops no other table.
                except Exception:
                    logger.exception("A table could not be woken")

    def _heed(self, names: dict[str, str]) -> None:
        for room in self._rooms.values():
            room.rename(names)
            for watcher in room.audience.watchers:
                if watcher.player in names:
                    background.spawn(watcher.prove_again())

    async def _agree_on_clocks(self) -> None:
        """The latest renewal of a table's clock, on any node, holds for all."""
        since = time.time() - _LONGEST_CLOCK_SECONDS
        stored = await self._database.read(tables.renewed_since, since)
        own = {}
        for table_id, room in self._rooms.items():
            if (agreed := stored.get(table_id, since)) < room.clocks_from:
                own[table_id] = room.clocks_from
            elif agreed > max(since, room.clocks_from):
                room.renew_clock(agreed)
        if own:
            await self._database.write(tables.note_renewals, own)

    def _put_deserted_to_sleep(self) -> None:
        now = time.monotonic()
        for table_id, room in list(self._rooms.items()):
            if room.audience.watchers or (room.table.must_finish and room.is_leading):
                room.used_at = now
                continue
            patience = self._limits.sleep_after
            if room.table.is_finished:
                patience = min(patience, _KEEP_FINISHED_SECONDS)
            if now - room.used_at > patience:
                self._rooms.pop(table_id).sleep()
        metrics.TABLES.set(len(self._rooms))
