"""The sockets at one table, and the states that they are sent."""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol

import orjson

from hearts.table.state import Json, private_state
from hearts.table.table import Table


class Watcher(Protocol):
    @property
    def player(self) -> str | None: ...

    def send(self, message: str) -> None:
        """Queue a message. It must not wait for the reader."""


class Audience:
    def __init__(self) -> None:
        self._watchers: set[Watcher] = set()

    def __bool__(self) -> bool:
        return bool(self._watchers)

    def __iter__(self) -> Iterator[Watcher]:
        return iter(list(self._watchers))

    def add(self, watcher: Watcher) -> None:
        self._watchers.add(watcher)

    def remove(self, watcher: Watcher) -> None:
        self._watchers.discard(watcher)

    def show(self, table: Table, public: Json) -> None:
        shared = orjson.dumps(public)
        for watcher in self:
            watcher.send(state_text(shared, table, watcher.player))

    def tell(self, message: Mapping[str, Any]) -> None:
        text = orjson.dumps(message).decode()
        for watcher in self:
            watcher.send(text)

    def presence(self, table: Table) -> Json:
        seats = [table.seat_of(watcher.player) for watcher in self._watchers]
        connected = sorted({seat for seat in seats if seat is not None})
        return {"connected": connected, "spectators": seats.count(None)}


def state_text(shared: bytes, table: Table, player: str | None) -> str:
    """One JSON object from two, so that the shared part is encoded once for all."""
    return (shared[:-1] + b"," + orjson.dumps(private_state(table, player))[1:]).decode()
