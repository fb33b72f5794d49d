"""The tables that are awake on this node, and waking the rest."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Sequence
from functools import partial
from typing import Any, Final

from hearts.accounts import books
from hearts.hall import background
from hearts.hall.capacity import Capacity
from hearts.hall.follower import Follower
from hearts.hall.ids import is_table_id
from hearts.hall.limits import Limits
from hearts.hall.peers import Peers
from hearts.hall.room import Room, Services
from hearts.hall.sweeper import Sweeper
from hearts.hall.thinking import Thinkers
from hearts.store import log, tables
from hearts.store.database import Connection, Database, Work
from hearts.store.errors import DamagedLog
from hearts.store.log import Change
from hearts.store.players import Player
from hearts.table.commands import Open
from hearts.table.refusal import Refusal
from hearts.table.table import Table

_RECENT_SECONDS: Final = 3600


class Hall:
    def __init__(self, database: Database, limits: Limits, peers: Peers) -> None:
        self.database = database
        self.thinkers = Thinkers()
        self._limits = limits
        self._services = Services(database, peers, self.thinkers, self._commit)
        self._rooms: dict[str, Room] = {}
        self._waking: dict[str, asyncio.Task[Room]] = {}
        self._capacity = Capacity(limits, database.cpu_seconds)
        self._follower = Follower(database, peers, self._rooms)
        self.sweeper = Sweeper(database, self._rooms, self._wake, self._capacity, limits)
        self._chores = [background.spawn(self.sweeper.run())]
        if database.is_shared:
            self._chores.append(background.spawn(self._follower.run()))
        peers.listeners["said"] = self._pass_on

    async def room(self, table_id: str) -> Room:
        """The live table as its log now has it, woken if it was asleep."""
        room = self._rooms.get(table_id) or await self._wake(table_id)
        room.used_at = time.monotonic()
        await self._follower.catch_up([room])
        return room

    async def rooms(self, table_ids: Sequence[str]) -> list[Room]:
        """Many at once, leaving out any whose log is damaged."""
        found = []
        for table_id in table_ids:
            with contextlib.suppress(DamagedLog):
                found.append(self._rooms.get(table_id) or await self._wake(table_id))
                found[-1].used_at = time.monotonic()
        with contextlib.suppress(DamagedLog):
            await self._follower.catch_up(found)
        return found

    async def peek(self, table_id: str) -> Table:
        """A table as it stands, without waking it and so starting its clocks."""
        if room := self._rooms.get(table_id):
            await self._follower.catch_up([room])
            return room.table
        return await self.database.read(log.replay, table_id)

    async def open(self, table_id: str, command: Open) -> Room:
        """Make a table. If one has this id already, it is returned as it is."""
        if table_id in self._rooms:
            return await self.room(table_id)
        self._capacity.check_room(self._rooms.values())
        room = Room(Table(table_id), self._services)
        try:
            if await room.submit(command) and self._rooms.setdefault(table_id, room) is room:
                return room
        finally:
            if self._rooms.get(table_id) is not room:
                room.sleep()
        return await self.room(table_id)

    def rename(self, player: Player) -> None:
        """Show a new name here at once. The other nodes find it in the store within a second."""
        for room in self._rooms.values():
            if player.id in room.names:
                room.rename({player.id: player.name})

    async def close(self) -> None:
        await background.stop(*self._chores, *self._waking.values())
        for room in self._rooms.values():
            room.sleep()
        await self.thinkers.close()

    async def _wake(self, table_id: str) -> Room:
        if not is_table_id(table_id):
            raise Refusal("unknown_table")
        if table_id not in self._waking:
            self._waking[table_id] = asyncio.create_task(self._load(table_id))
        return await asyncio.shield(self._waking[table_id])

    async def _load(self, table_id: str) -> Room:
        try:
            table = await self.database.read(log.replay, table_id)
            if not table.seq:
                raise Refusal("unknown_table")
            room = Room(table, self._services)
            await room.wake(self.sweeper.up_since)
            if self._rooms.setdefault(table_id, room) is not room:
                room.sleep()
            return self._rooms[table_id]
        finally:
            del self._waking[table_id]

    def _commit(self, change: Change) -> Awaitable[bool]:
        self._capacity.moving.add(change.after.id)
        newcomers = () if change.is_plain_move else change.newcomers
        extras: list[Work] = [partial(self._check_room_for, player) for player in newcomers]
        extras += books.entries(change)
        if extras:
            return self.database.write(log.append_with, change, extras)
        return self.database.write_together(log.append, change, self._capacity.linger)

    def _check_room_for(self, player: str, db: Connection) -> None:
        since, limit = time.time() - _RECENT_SECONDS, self._limits.tables_per_player
        if sum(sitting.changed_at > since for sitting in tables.sittings_of(db, player)) > limit:
            raise Refusal("too_many_tables", limit=limit)

    def _pass_on(self, said: list[Any]) -> None:
        table_id, message = said
        if room := self._rooms.get(table_id):
            room.audience.tell_here(message)
