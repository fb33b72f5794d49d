"""Who is at a live table: those with a socket, and those who made a request a moment ago."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from hearts.live.cluster.peers import Peers
from hearts.live.last_seen import LastSeen
from hearts.table.absence import Absence, may_give_away, may_stand_in
from hearts.table.messages import Pong, millis
from hearts.table.table import Table


class Attendance:
    def __init__(self, table_id: str, peers: Peers, last_seen: LastSeen) -> None:
        self._table_id = table_id
        self._peers = peers
        self._last_seen = last_seen
        self._sockets: list[str] = []
        self._gone_since: dict[str, float] = {}

    def note(self, player: str | None) -> None:
        if player:
            self._last_seen.note(player, self._table_id)
            self._gone_since.pop(player, None)

    @contextmanager
    def connected(self, player: str | None) -> Iterator[None]:
        with self._peers.joined(f"table:{self._table_id}", player or ""):
            yield

    @contextmanager
    def hidden(self, player: str | None) -> Iterator[None]:
        """A phone in a pocket keeps its socket for a while, so then only its pings count."""
        with self._peers.joined(f"hidden:{self._table_id}", player or ""):
            yield

    async def take(self, table: Table) -> None:
        """Find out who is there, on all nodes."""
        self._sockets = await self._peers.members(f"table:{self._table_id}")
        hidden = await self._peers.members(f"hidden:{self._table_id}")
        watching = Counter(self._sockets) - Counter(hidden)
        for player in watching.keys() & table.people:
            self._last_seen.note_elsewhere(player, self._table_id)
        others = [player for player in table.people if player not in watching]
        self._gone_since = await self._last_seen.times(others, self._table_id)

    def absence(self, table: Table, now: float) -> Absence:
        """As of the last time that attendance was taken."""
        gone_for = {player: now - since for player, since in self._gone_since.items()}
        return Absence(gone_for, now - self._waiting_since(table))

    def pong(self, table: Table) -> Pong:
        now = time.time()
        absence, numbers = self.absence(table, now), range(len(table.seats))
        connected = list(map(table.seat_of, self._sockets))
        return {
            "type": "pong",
            "now": millis(now),
            "connected": sorted({seat for seat in connected if seat is not None}),
            "spectators": connected.count(None),
            "missing": [
                {"seat": number, "since": millis(self._gone_since[seat.player])}
                for number, seat in enumerate(table.seats)
                if seat.player and seat.player in self._gone_since
            ],
            "waiting_since": millis(self._waiting_since(table)) if table.deciding else None,
            "stand_in": [n for n in numbers if may_stand_in(table, n, absence)],
            "on_offer": [
                n
                for n in numbers
                if may_give_away(table, n, absence) and not table.seats[n].asked_by
            ],
        }

    def _waiting_since(self, table: Table) -> float:
        return max(table.moved_at, self._last_seen.up_since)
