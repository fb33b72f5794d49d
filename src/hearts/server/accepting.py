"""Accepts connections, and lets go of those that say nothing.

The event loop's own listener takes one connection a turn, so a busy node would leave hundreds
unanswered in the system's queue. On Windows it also closes for good after one failed accept.
"""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Callable, Sized
from contextlib import suppress
from typing import Final

from hearts import metrics
from hearts.live import background

logger = logging.getLogger(__name__)

REQUEST_SECONDS: Final = 10
"""For a request to arrive whole, from its first byte or from connecting."""
IDLE_SECONDS: Final = 130
"""Longer than a proxy keeps an idle connection, so that it never sends on one that is closing."""

_BACKLOG: Final = 4096
_A_TURN: Final = 64
_FILES_SET_ASIDE: Final = 100
"""For the database, the bots' pipes, and refusing politely."""
_REST_SECONDS: Final = 0.1
_REPORT_SECONDS: Final = 10
_WORTH_A_WARNING: Final = 20
_NETNAME_DELETED: Final = 64
_FULL: Final = (
    b"HTTP/1.1 503 Service Unavailable\r\nretry-after: 5\r\nconnection: close\r\n"
    b"content-type: application/json\r\n\r\n"
    b'{"type":"error","code":"server_full","message":"The site is full right now."}'
)


class Stalled:
    """The connections on which the server waits for the other end, the longest wait first."""

    def __init__(self) -> None:
        self._slow: dict[asyncio.Transport, float] = {}
        self._idle: dict[asyncio.Transport, float] = {}
        self._dropped: Counter[str] = Counter()
        self._reported_at = -float("inf")

    def start(self, transport: asyncio.Transport, *, is_idle: bool = False) -> None:
        """A wait that has begun is not made longer, or a byte now and then would keep it open."""
        (self._slow if is_idle else self._idle).pop(transport, None)
        (self._idle if is_idle else self._slow).setdefault(transport, _now())

    def end(self, transport: asyncio.Transport) -> None:
        self._slow.pop(transport, None)
        self._idle.pop(transport, None)

    def drop_overdue(self) -> None:
        now = _now()
        for waits, seconds in ((self._slow, REQUEST_SECONDS), (self._idle, IDLE_SECONDS)):
            while waits and waits[oldest := next(iter(waits))] < now - seconds:
                self._drop(oldest, "silent or too slow" if waits is self._slow else None)
        if self._dropped and now - self._reported_at > _REPORT_SECONDS:
            counts = ", ".join(f"{count} {cause}" for cause, count in self._dropped.items())
            # Browsers open a spare connection or two, and never use it.
            is_few = self._dropped.total() < _WORTH_A_WARNING and len(self._dropped) == 1
            logger.log(
                logging.INFO if is_few else logging.WARNING, "Closed connections: %s", counts
            )
            self._dropped.clear()
            self._reported_at = now

    def drop_one(self) -> bool:
        """Make room, if any connection can be spared."""
        oldest = [(waits[t], t) for waits in (self._idle, self._slow) for t in _first(waits)]
        if oldest:
            self._drop(min(oldest, key=lambda wait: wait[0])[1], "to make room")
        return bool(oldest)

    def count(self, cause: str) -> None:
        self._dropped[cause] += 1
        metrics.CONNECTIONS_DROPPED.inc()

    def _drop(self, transport: asyncio.Transport, cause: str | None) -> None:
        self.end(transport)
        transport.abort()
        if cause:
            self.count(cause)


def _first(waits: dict[asyncio.Transport, float]) -> list[asyncio.Transport]:
    return [next(iter(waits))] if waits else []


async def accept(
    listener: socket.socket,
    new_protocol: Callable[[], asyncio.Protocol],
    connections: Sized,
    stalled: Stalled,
    most_files: int,
) -> None:
    loop, most = asyncio.get_running_loop(), most_files - _FILES_SET_ASIDE
    listener.setblocking(False)
    listener.listen(_BACKLOG)

    async def connect(accepted: socket.socket) -> None:
        try:
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await loop.connect_accepted_socket(new_protocol, accepted)
        except OSError:  # It has hung up already.
            accepted.close()

    while True:
        batch: list[socket.socket] = []
        try:
            batch.append((await loop.sock_accept(listener))[0])
            with suppress(BlockingIOError):
                while len(batch) < _A_TURN:
                    batch.append(listener.accept()[0])
        except OSError as error:
            if not _has_hung_up(error):
                stalled.count(f"not accepted ({error.strerror})")
                stalled.drop_one()
                await asyncio.sleep(_REST_SECONDS)
        joining: list[asyncio.Task[None]] = []
        for accepted in batch:
            if len(connections) + len(joining) < most or stalled.drop_one():
                joining.append(background.spawn(connect(accepted)))
            else:
                stalled.count("for lack of file descriptors")
                _refuse(accepted)
        if len(connections) > most - 2 * _A_TURN:
            await asyncio.gather(*joining)  # So that they are counted before more come.
        await asyncio.sleep(0)


def _has_hung_up(error: OSError) -> bool:
    """macOS and Windows fail an accept whose caller has left. The listener is none the worse."""
    return isinstance(error, ConnectionError) or getattr(error, "winerror", 0) == _NETNAME_DELETED


def _refuse(accepted: socket.socket) -> None:
    with accepted, suppress(OSError):
        accepted.setblocking(False)
        accepted.send(_FULL)
        accepted.recv(2**16)  # Closing with a request unread would reset the connection.


def _now() -> float:
    return asyncio.get_running_loop().time()
