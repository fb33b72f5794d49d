"""The tables that are awake, and waking and putting to sleep the rest."""

import asyncio
import contextlib
import time
from functools import partial
from typing import Final

from hearts.accounts import books
from hearts.hall.ids import is_table_id
from hearts.hall.limits import Limits
from hearts.hall.room import Room, Services
from hearts.hall.thinking import Thinkers
from hearts.store import log, tables
from hearts.store.database import Connection, Database, Work
from hearts.store.errors import StoreUnavailable
from hearts.store.log import Change
from hearts.store.players import Player
from hearts.table.commands import Open
from hearts.table.refusal import Refusal
from hearts.table.table import Table

_SWEEP_SECONDS: Final = 1
_OVERDUE_SECONDS: Final = 2
_KEEP_FINISHED_SECONDS: Final = 5
_RECENT_SECONDS: Final = 3600


class Hall:
    def __init__(self, database: Database, limits: Limits) -> None:
        self.database = database
        self.thinkers = Thinkers()
        self._limits = limits
        self._services = Services(database, self.thinkers, self._commit)
        self._rooms: dict[str, Room] = {}
        self._waking: dict[str, asyncio.Task[Room]] = {}
        self._sweeping = asyncio.create_task(self._sweep_forever())

    @property
    def awake(self) -> int:
        return len(self._rooms)

    async def room(self, table_id: str) -> Room:
        """The live table, woken from its log if it was asleep."""
        if room := self._rooms.get(table_id):
            room.used_at = time.monotonic()
            return room
        if not is_table_id(table_id):
            raise Refusal("unknown_table")
        if table_id not in self._waking:
            self._waking[table_id] = asyncio.create_task(self._wake(table_id))
        return await asyncio.shield(self._waking[table_id])

    async def peek(self, table_id: str) -> Table:
        """A table as it stands, without waking it and so starting its clocks."""
        room = self._rooms.get(table_id)
        return room.table if room else await self.database.read(log.replay, table_id)

    async def open(self, table_id: str, command: Open) -> Room:
        """Make a table. If one has this id already, it is returned as it is."""
        room = Room(Table(table_id), self._services)
        try:
            await room.submit(command)
            return self._rooms.setdefault(table_id, room)
        finally:
            if self._rooms.get(table_id) is not room:
                room.sleep()

    def rename(self, player: Player) -> None:
        for room in self._rooms.values():
            if player.id in room.names:
                room.rename(player.id, player.name)

    async def close(self) -> None:
        self._sweeping.cancel()
        for room in self._rooms.values():
            room.sleep()
        await self.thinkers.close()

    async def _wake(self, table_id: str) -> Room:
        try:
            table = await self.database.read(log.replay, table_id)
            if not table.seq:
                raise Refusal("unknown_table")
            room = Room(table, self._services)
            await room.wake()
            if self._rooms.setdefault(table_id, room) is not room:
                room.sleep()
            return self._rooms[table_id]
        finally:
            del self._waking[table_id]

    async def _commit(self, change: Change) -> bool:
        extras: list[Work] = [partial(self._check_room_for, player) for player in change.newcomers]
        extras += books.entries(change)
        if extras:
            return await self.database.write(log.append_with, change, extras)
        return await self.database.write_together(log.append, change)

    def _check_room_for(self, player: str, db: Connection) -> None:
        since, limit = time.time() - _RECENT_SECONDS, self._limits.tables_per_player
        if sum(sitting.changed_at > since for sitting in tables.sittings_of(db, player)) > limit:
            raise Refusal("too_many_tables", limit=limit)

    async def _sweep_forever(self) -> None:
        while True:
            with contextlib.suppress(StoreUnavailable):
                await self._wake_overdue()
            self._put_deserted_to_sleep()
            await asyncio.sleep(_SWEEP_SECONDS)

    async def _wake_overdue(self) -> None:
        for table_id in await self.database.read(tables.overdue, time.time() - _OVERDUE_SECONDS):
            await self.room(table_id)

    def _put_deserted_to_sleep(self) -> None:
        now = time.monotonic()
        for table_id, room in list(self._rooms.items()):
            if room.audience or room.table.must_finish:
                room.used_at = now
                continue
            patience = self._limits.sleep_after
            if room.table.is_finished:
                patience = min(patience, _KEEP_FINISHED_SECONDS)
            if now - room.used_at > patience:
                self._rooms.pop(table_id).sleep()
