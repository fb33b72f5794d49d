"""Keeps this node's tables level with a log, and clocks, that other nodes change too."""

import asyncio
import contextlib
import time
from collections.abc import Iterable, Mapping
from typing import Final

from hearts.live.background import spawn
from hearts.live.cluster.peers import Peers
from hearts.live.table import LiveTable
from hearts.store import log, tables
from hearts.store.database import Database
from hearts.store.errors import StoreUnavailable

_POLL_SECONDS: Final = 1
_POLL_WITHOUT_NEWS_SECONDS: Final = 0.1
_LONGEST_CLOCK_SECONDS: Final = 130


class Follower:
    def __init__(self, database: Database, peers: Peers, awake: Mapping[str, LiveTable]) -> None:
        self._database = database
        self._peers = peers
        self._awake = awake
        self._hinted: set[LiveTable] = set()
        self._news = asyncio.Event()
        peers.listeners["moved"] = self._note

    def follow(self, live: LiveTable) -> None:
        """Hear the news of a table that has just woken or opened, for as long as it is awake."""
        if self._database.is_shared:
            self._peers.follow(live.table.id)
            spawn(self._read_what_was_missed(live))

    async def catch_up(self, awake: Iterable[LiveTable]) -> None:
        if behind := [live for live in awake if live.may_be_behind]:
            for live, rows in await self._read(behind):
                await live.learn(rows)

    async def run(self) -> None:
        """News is only a hint, so every table is also checked regularly, in one query."""
        polled_at = 0.0
        while True:
            pause = (
                _POLL_WITHOUT_NEWS_SECONDS if self._peers.broker_is_up is False else _POLL_SECONDS
            )
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(polled_at + pause - time.monotonic()):
                    await self._news.wait()
            self._news.clear()
            awake, self._hinted = self._hinted, set()
            if time.monotonic() >= polled_at + pause:
                awake, polled_at = set(self._awake.values()), time.monotonic()
                self._peers.follow_only(self._awake)
            try:
                for live, rows in await self._read(awake):
                    spawn(_learn(live, rows))  # A table that is busy holds up no other.
            except StoreUnavailable:
                await asyncio.sleep(_POLL_SECONDS / 2)

    async def _read_what_was_missed(self, live: LiveTable) -> None:
        await self._peers.settled()
        self._hinted.add(live)
        self._news.set()

    def _note(self, moved: Mapping[str, int]) -> None:
        for table_id, seq in moved.items():
            if (live := self._awake.get(table_id)) and seq > live.table.seq:
                self._hinted.add(live)
                self._news.set()

    async def _read(self, awake: Iterable[LiveTable]) -> list[tuple[LiveTable, list[log.Row]]]:
        by_id = {live.table.id: live for live in awake}
        known = {table_id: live.table.seq for table_id, live in by_id.items()}
        later = await self._database.read(log.rows_after_each, known) if known else {}
        return [(by_id[table_id], rows) for table_id, rows in later.items()]


async def _learn(live: LiveTable, rows: list[log.Row]) -> None:
    with contextlib.suppress(StoreUnavailable):  # The next poll tries again.
        await live.learn(rows)


async def agree_on_clocks(database: Database, awake: Mapping[str, LiveTable]) -> None:
    """The latest renewal of a table's clock, on any node, holds for all."""
    since = time.time() - _LONGEST_CLOCK_SECONDS
    stored = await database.read(tables.renewed_since, since)
    own = {}
    for table_id, live in awake.items():
        if (agreed := stored.get(table_id, since)) < live.clocks_from:
            own[table_id] = live.clocks_from
        elif agreed > max(since, live.clocks_from):
            live.renew_clock(agreed)
    if own:
        await database.write(tables.note_renewals, own)
