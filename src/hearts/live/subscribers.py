"""The sockets at one table, and the states and chat that they are sent."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Final, Protocol

import orjson

from hearts.live.cluster.peers import Peers
from hearts.table.messages import ChatMessage
from hearts.table.state import private_states
from hearts.table.table import Table

_CHAT_KEPT: Final = 30


class Subscriber(Protocol):
    @property
    def player(self) -> str | None: ...

    @property
    def token_hash(self) -> str: ...

    @property
    def send(self) -> Callable[[bytes], None]:
        """Sends some JSON. It must not wait for the reader."""

    def hear(self, message: ChatMessage) -> None: ...

    async def check_login(self) -> None:
        """Close if the player has been logged out, banned or deleted."""


class Subscribers:
    def __init__(self, table_id: str, peers: Peers) -> None:
        self.here: tuple[Subscriber, ...] = ()
        """Those on this node."""
        self._table_id = table_id
        self._peers = peers
        self._chat: deque[ChatMessage] = deque(maxlen=_CHAT_KEPT)

    @contextmanager
    def including(self, subscriber: Subscriber) -> Iterator[None]:
        self.here += (subscriber,)
        try:
            yield
        finally:
            self.here = tuple(other for other in self.here if other is not subscriber)

    def show(self, table: Table, public: bytes) -> None:
        privates = private_states(table, [each.player for each in self.here])
        for subscriber, private in zip(self.here, privates, strict=True):
            subscriber.send(merged(public, private))

    def say(self, message: ChatMessage) -> None:
        """Send chat to the table's sockets on every node. It is never stored."""
        self.say_here(message)
        self._peers.tell_followers(self._table_id, "said", [self._table_id, message])

    def say_here(self, message: ChatMessage) -> None:
        self._chat.append(message)
        for subscriber in self.here:
            subscriber.hear(message)

    def said_after(self, at: int) -> list[ChatMessage]:
        """The latest chat, for a page that was reloading or cut off."""
        return [message for message in self._chat if message.get("at", 0) > at]


def merged(encoded: bytes, more: Mapping[str, object]) -> bytes:
    """One JSON object from two, so that the part that they share is encoded once for all."""
    return b"%b,%b" % (encoded[:-1], orjson.dumps(more)[1:])
