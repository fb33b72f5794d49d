"""One live table: its commands in order, stored first and then shown."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Final

import orjson

from hearts.hall.audience import Audience, state_text
from hearts.hall.pacer import Pacer
from hearts.hall.thinking import LEARNED_LEVELS, Thinkers
from hearts.store import log, players
from hearts.store.database import Database
from hearts.store.errors import StoreUnavailable
from hearts.store.log import Change
from hearts.table import events as ev
from hearts.table.commands import Command
from hearts.table.decide import decide
from hearts.table.state import Json, public_events, public_state
from hearts.table.table import Table

_ATTEMPTS: Final = 5


@dataclass(frozen=True, slots=True)
class Services:
    database: Database
    thinkers: Thinkers
    commit: Callable[[Change], Awaitable[bool]]
    """Stores a change, and says whether it won its place in the log."""


class Room:
    def __init__(self, table: Table, services: Services) -> None:
        self.table = table
        self.names: dict[str, str] = {}
        self.audience = Audience()
        self.used_at = time.monotonic()
        self._services = services
        self._lock = asyncio.Lock()
        self._pacer = Pacer(services.thinkers, self.submit)
        self._may_be_behind = False
        self._awaits_bots = False

    async def wake(self) -> None:
        await self._learn_names(self.table)
        self._go_on()

    def sleep(self) -> None:
        self._pacer.stop()

    async def submit(self, command: Command) -> Sequence[ev.Event]:
        """Carry out a command, and return its events once they are stored; none for a repeat."""
        async with self._lock:
            try:
                return await self._carry_out(command)
            except StoreUnavailable:
                self._pacer.recover(self.table)
                raise

    async def catch_up(self) -> None:
        async with self._lock:
            await self._catch_up()

    def state(self, player: str | None, events: Sequence[ev.Event] = ()) -> str:
        return state_text(orjson.dumps(self._public(events)), self.table, player)

    def rename(self, player: str, name: str) -> None:
        self.names[player] = name
        self._show()

    async def _carry_out(self, command: Command) -> Sequence[ev.Event]:
        for _ in range(_ATTEMPTS):
            if self._may_be_behind:
                await self._catch_up()
            now = time.time()
            events = decide(self.table, command, now)
            if not events:
                self._go_on()
                return ()
            change = Change(self.table, self.table.apply(events, now), events, now)
            await self._learn_names(change.after)
            # Until the store says that this row won, only the log knows what happened.
            self._may_be_behind = True
            if await self._services.commit(change):
                self._may_be_behind = False
                self._advance(change.after, events)
                return events
        raise StoreUnavailable("the table kept changing under the command")

    async def _catch_up(self) -> None:
        database = self._services.database
        for row in await database.read(log.rows_after, self.table.id, self.table.seq):
            table = self.table.apply(row.events, row.at)
            await self._learn_names(table)
            self._advance(table, row.events)
        self._may_be_behind = False

    def _advance(self, table: Table, events: Sequence[ev.Event]) -> None:
        self.table = table
        self._go_on()
        self._show(events)

    def _go_on(self) -> None:
        self._pacer.follow(self.table)
        thinkers = self._services.thinkers
        if thinkers.is_ready or self._awaits_bots or self.table.is_finished:
            return
        if any(seat.bot in LEARNED_LEVELS for seat in self.table.seats):
            self._awaits_bots = True
            thinkers.load().add_done_callback(self._bots_are_ready)

    def _bots_are_ready(self, _: object) -> None:
        self._awaits_bots = False
        self._show()

    def _show(self, events: Sequence[ev.Event] = ()) -> None:
        if self.audience:
            self.audience.show(self.table, self._public(events))

    def _public(self, events: Sequence[ev.Event]) -> Json:
        state = public_state(self.table, self.names, self._pacer.clocks_from)
        state["preparing"] = self._awaits_bots
        state["events"] = public_events(self.table, events)
        return state

    async def _learn_names(self, table: Table) -> None:
        named = {seat.player or seat.held_for or seat.claimed_by for seat in table.seats}
        if unknown := [player for player in named if player and player not in self.names]:
            self.names |= await self._services.database.read(players.names, unknown)
