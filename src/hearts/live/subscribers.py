"""The sockets at one table, and the states that they are sent."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Protocol

import orjson

from hearts.live.cluster.peers import Peers
from hearts.table.state import private_states
from hearts.table.table import Table


class Subscriber(Protocol):
    @property
    def player(self) -> str | None: ...

    @property
    def send(self) -> Callable[[bytes], None]:
        """Sends some JSON. It must not wait for the reader."""

    async def check_login(self) -> None:
        """Close if the player has been logged out, banned or deleted."""


class Subscribers:
    def __init__(self, table_id: str, peers: Peers) -> None:
        self.here: tuple[Subscriber, ...] = ()
        """Those on this node."""
        self._table_id = table_id
        self._peers = peers

    @contextmanager
    def including(self, subscriber: Subscriber) -> Iterator[None]:
        self.here += (subscriber,)
        try:
            with self._peers.joined(f"table:{self._table_id}", subscriber.player or ""):
                yield
        finally:
            self.here = tuple(other for other in self.here if other is not subscriber)

    def show(self, table: Table, public: bytes) -> None:
        privates = private_states(table, [each.player for each in self.here])
        for subscriber, private in zip(self.here, privates, strict=True):
            subscriber.send(merged(public, private))

    def tell(self, message: Mapping[str, object]) -> None:
        """Send something that is not stored, such as chat, to the table's sockets on every node."""
        self.tell_here(message)
        self._peers.tell("said", [self._table_id, message])

    def tell_here(self, message: Mapping[str, object]) -> None:
        encoded = orjson.dumps(message)
        for subscriber in self.here:
            subscriber.send(encoded)

    async def presence(self, table: Table) -> tuple[list[int], int]:
        """The seats with a socket open on any node, and how many others watch."""
        seats = list(map(table.seat_of, await self._peers.members(f"table:{self._table_id}")))
        connected = sorted({seat for seat in seats if seat is not None})
        return connected, seats.count(None)


def merged(encoded: bytes, more: Mapping[str, object]) -> bytes:
    """One JSON object from two, so that the part that they share is encoded once for all."""
    return b"%b,%b" % (encoded[:-1], orjson.dumps(more)[1:])
