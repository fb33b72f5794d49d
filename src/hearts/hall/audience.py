"""The sockets at one table, and the states that they are sent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

import orjson

from hearts.hall.peers import Peers
from hearts.table.state import Json, private_states
from hearts.table.table import Table


class Watcher(Protocol):
    @property
    def player(self) -> str | None: ...

    @property
    def send(self) -> Callable[[bytes], None]:
        """Sends some JSON. It must not wait for the reader."""

    async def prove_again(self) -> None:
        """Close if the player has been logged out, banned or deleted."""


class Audience:
    def __init__(self, table_id: str, peers: Peers) -> None:
        self.watchers: tuple[Watcher, ...] = ()
        """Those on this node."""
        self._table_id = table_id
        self._peers = peers

    @contextmanager
    def including(self, watcher: Watcher) -> Iterator[None]:
        self.watchers += (watcher,)
        try:
            with self._peers.joined(f"table:{self._table_id}", watcher.player or ""):
                yield
        finally:
            self.watchers = tuple(other for other in self.watchers if other is not watcher)

    def show(self, table: Table, public: bytes) -> None:
        privates = private_states(table, [watcher.player for watcher in self.watchers])
        for watcher, private in zip(self.watchers, privates, strict=True):
            watcher.send(merged(public, private))

    def tell(self, message: Json) -> None:
        """Send something that is not stored, such as chat, to the table's sockets on every node."""
        self.tell_here(message)
        self._peers.tell("said", [self._table_id, message])

    def tell_here(self, message: Json) -> None:
        encoded = orjson.dumps(message)
        for watcher in self.watchers:
            watcher.send(encoded)

    async def presence(self, table: Table) -> Json:
        seats = list(map(table.seat_of, await self._peers.members(f"table:{self._table_id}")))
        connected = sorted({seat for seat in seats if seat is not None})
        return {"connected": connected, "spectators": seats.count(None)}


def merged(encoded: bytes, more: Json) -> bytes:
    """One JSON object from two, so that the part that they share is encoded once for all."""
    return b"%b,%b" % (encoded[:-1], orjson.dumps(more)[1:])
