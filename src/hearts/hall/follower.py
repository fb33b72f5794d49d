"""Keeps this node's tables level with a log that other nodes write too."""

import asyncio
import contextlib
import time
from collections.abc import Iterable, Mapping
from typing import Final

from hearts.hall.background import spawn
from hearts.hall.peers import Peers
from hearts.hall.room import Room
from hearts.store import log
from hearts.store.database import Database
from hearts.store.errors import StoreUnavailable

_POLL_SECONDS: Final = 1
_POLL_WITHOUT_NEWS_SECONDS: Final = 0.1


class Follower:
    def __init__(self, database: Database, peers: Peers, rooms: Mapping[str, Room]) -> None:
        self._database = database
        self._peers = peers
        self._rooms = rooms
        self._hinted: set[Room] = set()
        self._news = asyncio.Event()
        peers.listeners["moved"] = self._note

    async def catch_up(self, rooms: Iterable[Room]) -> None:
        if behind := [room for room in rooms if room.may_be_behind]:
            for room, rows in await self._read(behind):
                await room.learn(rows)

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
            rooms, self._hinted = self._hinted, set()
            if time.monotonic() >= polled_at + pause:
                rooms, polled_at = set(self._rooms.values()), time.monotonic()
            try:
                for room, rows in await self._read(rooms):
                    spawn(_learn(room, rows))  # A table that is busy holds up no other.
            except StoreUnavailable:
                await asyncio.sleep(_POLL_SECONDS / 2)

    def _note(self, moved: Mapping[str, int]) -> None:
        for table_id, seq in moved.items():
            if (room := self._rooms.get(table_id)) and seq > room.table.seq:
                self._hinted.add(room)
                self._news.set()

    async def _read(self, rooms: Iterable[Room]) -> list[tuple[Room, list[log.Row]]]:
        by_id = {room.table.id: room for room in rooms}
        known = {table_id: room.table.seq for table_id, room in by_id.items()}
        later = await self._database.read(log.rows_after_each, known) if known else {}
        return [(by_id[table_id], rows) for table_id, rows in later.items()]


async def _learn(room: Room, rows: list[log.Row]) -> None:
    with contextlib.suppress(StoreUnavailable):  # The next poll tries again.
        await room.learn(rows)
