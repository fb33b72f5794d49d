"""The tables that are awake on this node, and waking the rest."""

import asyncio
import contextlib
import time
from collections.abc import Sequence
from typing import Any, Final

from hearts import fair_share
from hearts.accounts.players import Identity
from hearts.live import address_tables, background
from hearts.live.capacity import Capacity, Limits, TablesPerPlayer
from hearts.live.cluster.follower import Follower
from hearts.live.cluster.peers import Peers
from hearts.live.housekeeping import Housekeeping
from hearts.live.ids import is_table_id
from hearts.live.last_seen import LastSeen
from hearts.live.listeners import Listener
from hearts.live.table import LiveTable, Resources
from hearts.live.thinking.pool import BotPool
from hearts.store import log, tables
from hearts.store.database import Database
from hearts.store.errors import DamagedLog
from hearts.table.commands import Open
from hearts.table.refusal import Refusal
from hearts.table.table import Table

_LATEST: Final = 10


class Registry:
    def __init__(self, database: Database, limits: Limits, peers: Peers) -> None:
        self.database = database
        self.bots = BotPool(limits.cores)
        self.last_seen = LastSeen(peers)
        self._listeners: list[Listener] = [TablesPerPlayer(limits.tables_per_player)]
        self.capacity = Capacity(limits, lambda: database.writer.cpu_seconds)
        self._resources = Resources(
            database, peers, self.bots, self.capacity, self.last_seen, self._listeners
        )
        self._awake: dict[str, LiveTable] = {}
        self._waking: dict[str, asyncio.Task[LiveTable]] = {}
        self._follower = Follower(database, peers, self._awake)
        self.housekeeping = Housekeeping(self._resources, self._awake, self._wake, limits)
        self._background: list[asyncio.Task[None]] = []
        peers.listeners["said"] = self._pass_on

    @property
    def awake(self) -> int:
        return len(self._awake)

    @property
    def awake_tables(self) -> list[LiveTable]:
        return list(self._awake.values())

    def start(self, listeners: Sequence[Listener]) -> None:
        """Begin to wake tables unasked, now that all who must hear of their changes are known."""
        self._listeners += listeners
        self._background.append(background.spawn(self.housekeeping.run()))
        if self.database.is_shared:
            self._background.append(background.spawn(self._follower.run()))

    async def get(self, table_id: str) -> LiveTable:
        """The live table as its log now has it, woken if it was asleep."""
        live = self._awake.get(table_id) or await self._wake(table_id)
        live.used_at = time.monotonic()
        await self._follower.catch_up([live])
        return live

    async def get_many(self, table_ids: Sequence[str]) -> list[LiveTable]:
        """Many at once, leaving out any whose log is damaged."""
        found = []
        for table_id in table_ids:
            with contextlib.suppress(DamagedLog):
                found.append(self._awake.get(table_id) or await self._wake(table_id))
                found[-1].used_at = time.monotonic()
        with contextlib.suppress(DamagedLog):
            await self._follower.catch_up(found)
        return found

    async def peek(self, table_id: str) -> Table:
        """A table as it stands, without waking it and so starting its clocks."""
        if live := self._awake.get(table_id):
            await self._follower.catch_up([live])
            return live.table
        async with fair_share.in_turn():
            return await self.database.read(log.replay, table_id)

    async def peek_many(self, table_ids: Sequence[str]) -> list[Table]:
        """The first few, leaving out any whose log is damaged."""
        found = []
        for table_id in table_ids[:_LATEST]:
            with contextlib.suppress(DamagedLog):
                found.append(await self.peek(table_id))
        return found

    async def of_player(self, player: str) -> list[Table]:
        """A player's latest unfinished tables."""
        sittings = await self.database.read(tables.sittings_of, player)
        return await self.peek_many([sitting.table_id for sitting in sittings])

    async def open(self, table_id: str, command: Open, *, continues: bool = False) -> LiveTable:
        """Make a table. If one has this id already, it is returned as it is."""
        if table_id in self._awake:
            return await self.get(table_id)
        address_tables.count(self._awake, table_id, command.maker.player)
        self.capacity.make_room(self._awake.values(), continues)
        live = LiveTable(Table(table_id), self._resources)
        try:
            if await live.submit(command) and self._awake.setdefault(table_id, live) is live:
                self._follower.follow(live)
                return live
        finally:
            if self._awake.get(table_id) is not live:
                live.sleep()
        return await self.get(table_id)

    def rename(self, player: Identity) -> None:
        """Show a new name here at once. The other nodes find it in the store within a second."""
        for live in self._awake.values():
            if player.id in live.names:
                live.rename({player.id: player.name})

    async def close(self) -> None:
        await background.stop(*self._background, *self._waking.values())
        for live in self._awake.values():
            live.sleep()
        await self.bots.close()

    async def _wake(self, table_id: str) -> LiveTable:
        if not is_table_id(table_id):
            raise Refusal("unknown_table")
        async with fair_share.in_turn():
            if live := self._awake.get(table_id):
                return live
            if table_id not in self._waking:
                self._waking[table_id] = asyncio.create_task(self._load(table_id))
            return await asyncio.shield(self._waking[table_id])

    async def _load(self, table_id: str) -> LiveTable:
        try:
            table = await self.database.read(log.replay, table_id)
            if not table.seq:
                raise Refusal("unknown_table")
            if not table.is_finished:
                address_tables.count(self._awake, table_id)
            live = LiveTable(table, self._resources)
            await live.wake()
            if self._awake.setdefault(table_id, live) is not live:
                live.sleep()
            self._follower.follow(self._awake[table_id])
            return self._awake[table_id]
        finally:
            del self._waking[table_id]

    def _pass_on(self, said: list[Any]) -> None:
        table_id, message = said
        if live := self._awake.get(table_id):
            live.subscribers.say_here(message)
