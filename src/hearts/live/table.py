"""One live table: its commands in order, stored first and then shown."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

import orjson

from hearts import fair_share
from hearts.accounts import players
from hearts.live.attendance import Attendance
from hearts.live.capacity import Capacity
from hearts.live.cluster.peers import Peers
from hearts.live.last_seen import LastSeen
from hearts.live.listeners import Listener
from hearts.live.subscribers import Subscribers, merged
from hearts.live.thinking.pool import BotPool
from hearts.live.timer import OUTAGE_SECONDS, Timer
from hearts.metrics import MOVE_SECONDS
from hearts.store import log, tables
from hearts.store.database import Database
from hearts.store.errors import StoreUnavailable
from hearts.store.log import Change, Row
from hearts.table.absence import NOBODY_ABSENT, acting_host
from hearts.table.commands import Command, Move, PlayerMove
from hearts.table.decide import decide
from hearts.table.events import Event
from hearts.table.messages import MovingState
from hearts.table.refusal import Refusal
from hearts.table.schedule import clock, next_task
from hearts.table.state import moving_state, private_states, steady_state
from hearts.table.table import Table

logger = logging.getLogger(__name__)

_ATTEMPTS: Final = 8
_CHANGES_KEPT: Final = 12
_PRUNABLE_AFTER_SECONDS: Final = 24 * 3600


@dataclass(frozen=True, slots=True)
class Resources:
    """What all the tables of a node share."""

    database: Database
    peers: Peers
    bots: BotPool
    capacity: Capacity
    last_seen: LastSeen
    listeners: Sequence[Listener]


class LiveTable:
    def __init__(self, table: Table, resources: Resources) -> None:
        self.table = table
        self.names: dict[str, str] = {}
        self.subscribers = Subscribers(table.id, resources.peers)
        self.attendance = Attendance(table.id, resources.peers, resources.last_seen)
        self.share = fair_share.current()
        """That of the address which opened or woke it."""
        self.used_at = time.monotonic()
        self.clocks_from = 0.0
        """No clock starts before this: nobody is timed out for the server's downtime."""
        self._resources = resources
        self._lock = asyncio.Lock()
        self._timer = Timer(resources.bots, resources.capacity, self)
        self._own_seq = 0
        self._in_doubt = False
        self._awaits_bots = False
        self._acting_host: str | None = None
        self._steady_json: bytes | None = None
        self._recent: deque[Change] | None = None

    @property
    def may_be_behind(self) -> bool:
        return self._in_doubt or self._resources.database.is_shared

    @property
    def is_leading(self) -> bool:
        """The node that stored a table's last row runs its next task."""
        return self._own_seq == self.table.seq or not self._resources.database.is_shared

    async def wake(self) -> None:
        await self._learn_names(self.table)
        database = self._resources.database
        if running := clock(self.table):
            if database.is_shared:
                # Other nodes may be showing this clock, so it stands unless an outage came between.
                self.clocks_from = await database.read(tables.renewed_at, self.table.id)
                running = clock(self.table, self.clocks_from) or running
            ran_out = time.time() > running.ends + OUTAGE_SECONDS
            if (
                ran_out
                or running.starts < self._resources.last_seen.up_since
                or not database.is_shared
            ):
                self.clocks_from = time.time()
        self._go_on()

    def sleep(self) -> None:
        self._timer.stop()

    async def submit(self, command: Command) -> Sequence[Event]:
        """Carry out a command, and return its events once they are stored; none for a repeat."""
        async with self._lock:
            try:
                return await self._carry_out(command)
            except StoreUnavailable:
                self._timer.back_off()
                self.renew_clock()
                raise

    async def move(
        self, player: str | None, deal: int, trick: int, cards: Sequence[str]
    ) -> Sequence[Event]:
        """Submit a person's move, and time it."""
        began = time.perf_counter()
        events = await self.submit(PlayerMove(player, deal, trick, cards))
        MOVE_SECONDS.observe(time.perf_counter() - began)
        return events

    async def learn(self, rows: Sequence[Row]) -> None:
        """Take in rows from the log, some of which may be known by now."""
        async with self._lock:
            await self._learn(rows)

    def state(self, player: str | None, events: Sequence[Event] = ()) -> bytes:
        return merged(self._public(events), private_states(self.table, [player])[0])

    def states_after(self, player: str | None, seq: int) -> list[bytes]:
        """For a page with no socket. Only a table that has been asked keeps its last changes."""
        if self._recent is None:
            self._recent = deque(maxlen=_CHANGES_KEPT)
        return [
            self._past_state(change, player) for change in self._recent if change.after.seq > seq
        ]

    def note_there(self, player: str | None) -> None:
        """Not a spectator, or a few guests who went from table to table could fill the memory."""
        if player in self.names:
            self.attendance.note(player)

    async def take_attendance(self) -> None:
        """Find out who is there, and show it if someone starts or stops acting as host."""
        await self.attendance.take(self.table)
        if self._choose_acting_host():
            self._show()

    def rename(self, names: Mapping[str, str]) -> None:
        renamed = {player: names.get(player, name) for player, name in self.names.items()}
        if renamed != self.names:
            self.names, self._steady_json = renamed, None
            self._show()

    def renew_clock(self, since: float | None = None) -> None:
        """Start a running clock afresh, from now unless another node has said when."""
        if running := clock(self.table, self.clocks_from):
            self.clocks_from = max(self.clocks_from, since or time.time())
            if self.clocks_from > running.starts:
                self._show()
        self._go_on()

    async def _carry_out(self, command: Command) -> Sequence[Event]:
        for _ in range(_ATTEMPTS):
            if self._in_doubt:
                await self._catch_up()
            now = time.time()
            is_move = isinstance(command, (Move, PlayerMove))
            absence = NOBODY_ABSENT if is_move else self.attendance.absence(self.table, now)
            # The store checks a change, but a refusal or a repeat needs a table that is current.
            try:
                events = decide(self.table, command, now, absence)
            except Refusal:
                if self.may_be_behind and await self._catch_up():
                    continue
                raise
            if events:
                change = Change(self.table, self.table.apply(events, now), events, now)
                if await self._store(change):
                    return events
            elif not (self.may_be_behind and await self._catch_up()):
                self._go_on()
                return ()
        raise StoreUnavailable("the table kept changing under the command")

    async def _store(self, change: Change) -> bool:
        before = change.before
        if (
            before.seq
            and change.at - (before.moved_at or before.opened_at) > _PRUNABLE_AFTER_SECONDS
        ):
            await self._check_not_pruned()
        if not change.is_plain_move:
            await self._learn_names(change.after)
        try:
            won = await self._commit(change)
        except (StoreUnavailable, asyncio.CancelledError):
            self._in_doubt = True  # Only the log knows what happened.
            raise
        self._in_doubt = not won
        if won:
            self._own_seq = change.after.seq
            self._resources.peers.announce(before.id, self._own_seq)
            self._advance(change)
            self._tell_listeners(change)
        return won

    def _commit(self, change: Change) -> Awaitable[bool]:
        """Store a change with what the listeners add, and say whether it won its place."""
        writer, capacity = self._resources.database.writer, self._resources.capacity
        capacity.moving.add(change.after.id)
        extras = [work for each in self._listeners_to(change) for work in each.store_with(change)]
        if extras and self._resources.database.is_shared:
            # Alone, as the locks of several could be taken in an order that deadlocks.
            return writer.write(log.append_with, change, extras)
        if extras:
            extras = [fair_share.charged(work) for work in extras]
            return writer.write_together(log.append_each_with, (change, extras))
        return writer.write_together(log.append, change, capacity.linger)

    def _tell_listeners(self, change: Change) -> None:
        for listener in self._listeners_to(change):
            try:
                listener.after_commit(change)
            except Exception:
                logger.exception("%s failed after a change was stored", type(listener).__name__)

    def _listeners_to(self, change: Change) -> Sequence[Listener]:
        return () if change.is_plain_move else self._resources.listeners

    async def _check_not_pruned(self) -> None:
        if not await self._resources.database.read(tables.exists, self.table.id):
            self.sleep()
            raise Refusal("unknown_table")

    async def _catch_up(self) -> bool:
        """Read what this node has missed, and say whether there was anything."""
        rows = await self._resources.database.read(log.rows_after, self.table.id, self.table.seq)
        await self._learn(rows)
        self._in_doubt = False
        return bool(rows)

    async def _learn(self, rows: Sequence[Row]) -> None:
        for row in rows:
            if row.seq > self.table.seq:
                change = log.follow(self.table, row)
                if not change.is_plain_move:
                    await self._learn_names(change.after)
                self._advance(change)

    def _advance(self, change: Change) -> None:
        self.table = change.after
        if self._recent is not None:
            self._recent.append(change)
        if not change.is_plain_move:
            for player in change.newcomers:
                self.attendance.note(player)
            self._choose_acting_host()
            self._steady_json = None
        elif self.table.phase == "scoring":
            self._steady_json = None
        self._go_on()
        self._show(change.events)

    def _choose_acting_host(self) -> bool:
        host = acting_host(self.table, self.attendance.absence(self.table, time.time()))
        before, self._acting_host = self._acting_host, None if host == self.table.host else host
        if changed := before != self._acting_host:
            self._steady_json = None
        return changed

    def _go_on(self) -> None:
        table, bots = self.table, self._resources.bots
        self._timer.follow(table, next_task(table, self.clocks_from), self.is_leading)
        if self._awaits_bots or table.is_finished:
            return
        if preparing := bots.preparing([seat.bot for seat in table.seats], table.format.bot_seed):
            self._awaits_bots = True
            preparing.add_done_callback(self._bots_are_ready)

    def _bots_are_ready(self, _: object) -> None:
        self._awaits_bots = False
        self._show()

    def _show(self, events: Sequence[Event] = ()) -> None:
        if self.subscribers.here:
            self.subscribers.show(self.table, self._public(events))

    def _public(self, events: Sequence[Event]) -> bytes:
        if not self._steady_json:
            steady = orjson.dumps(steady_state(self.table, self.names, self._acting_host))
            self._steady_json = bytes(memoryview(steady))  # orjson's own bytes hold on to 8 kB.
        return merged(self._steady_json, self._moving(self.table, events))

    def _moving(self, table: Table, events: Sequence[Event]) -> MovingState:
        is_short = self._resources.bots.is_short and any(s.bot == "master" for s in table.seats)
        return moving_state(table, events, self.clocks_from, self._awaits_bots, is_short)

    def _past_state(self, change: Change, player: str | None) -> bytes:
        table = change.after
        steady = orjson.dumps(steady_state(table, self.names, self._acting_host))
        moving = self._moving(table, change.events)
        return merged(merged(steady, moving), private_states(table, [player])[0])

    async def _learn_names(self, table: Table) -> None:
        if unknown := [player for player in table.named if player not in self.names]:
            found = await self._resources.database.read(players.names, unknown)
            self.names.update(found)
