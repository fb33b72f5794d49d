"""All that relies on uvicorn's private parts. A test names each one, and fails when it changes."""

import asyncio
import socket
import time
from contextlib import nullcontext
from struct import pack
from types import FrameType
from typing import Any, Final, NoReturn, Protocol, cast

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import apply_mask  # type: ignore[attr-defined]
from websockets.protocol import OPEN

from hearts.fair_share import IN_SCOPE, Share
from hearts.live import background
from hearts.metrics import CONNECTIONS_DROPPED, READERS_DROPPED
from hearts.server.accepting import Stalled, accept
from hearts.web.table.socket import SEND_NOW

MAX_UNSENT_BYTES: Final = 256 * 1024
MAX_HEAD_BYTES: Final = 64 * 1024
# Each header, chunk or frame takes Python a step, and a single read can hold 40,000 of them.
MAX_PARTS: Final = 300
MAX_PIPELINED: Final = 32
_SMALL_BYTES: Final = 256
_PIECE_BYTES: Final = 2048
BULKY_BYTES: Final = 32 * 1024
MAX_BULKY_SOCKETS: Final = 16
"""For an address. Each may hold a message of the largest size in memory."""

# RFC 6455, section 5.2.
_FINAL, _TEXT, _MASKED, _SHORT_HEADER = 0x80, 1, 0x80, 6


class Hooks(Protocol):
    def started(self) -> None: ...

    def signalled(self, number: int) -> None: ...

    def tick(self, connections: int) -> bool:
        """Called ten times a second. True stops the server."""


class HookedServer(uvicorn.Server):
    """Give `run` no sockets: this accepts connections itself."""

    def __init__(
        self, config: uvicorn.Config, hooks: Hooks, listener: socket.socket, most_files: int
    ) -> None:
        super().__init__(config)
        self._hooks = hooks
        self._listener = listener
        self._most_files = most_files
        self._stalled = Stalled()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            connections = self.server_state.connections
            self._accepting = background.spawn(
                accept(self._listener, self._protocol, connections, self._stalled, self._most_files)
            )
            self._hooks.started()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await background.stop(self._accepting)
        await super().shutdown([self._listener])

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._hooks.signalled(sig)

    async def on_tick(self, counter: int) -> bool:
        self._stalled.drop_overdue()
        if self._hooks.tick(len(self.server_state.connections)):
            self.should_exit = True
        return await super().on_tick(counter)

    def _protocol(self) -> "RequestProtocol":
        protocol = RequestProtocol(self.config, self.server_state, self.lifespan.state)
        protocol.stalled = self._stalled
        return protocol


class RequestProtocol(HttpToolsProtocol):
    """Says when it waits for the other end, and bounds what it parses. uvicorn does neither."""

    stalled: Stalled
    _head_bytes: int | None = 0
    """None while a body is awaited."""
    _is_mid_request = False
    _parts = 0
    _complaint = ""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.stalled.start(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.stalled.end(self.transport)
        super().connection_lost(exc)
        self._unset_keepalive_if_required()  # uvicorn forgets it after a reset.
        self.cycle = None  # type: ignore[assignment]

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        if not self.cycle or self.cycle.response_complete:
            self.stalled.start(self.transport)
        super().data_received(data)
        if (self._head_bytes or 0) > MAX_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response(f"A request's head can be at most {MAX_HEAD_BYTES} bytes.")

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= MAX_PIPELINED:
            self._stop_parsing(f"At most {MAX_PIPELINED} requests can wait on one connection.")
        self._is_mid_request, self._parts = True, 0
        self.stalled.start(self.transport)
        super().on_message_begin()

    def on_header(self, name: bytes, value: bytes) -> None:
        self._count_part()
        super().on_header(name, value)

    def on_body(self, body: bytes) -> None:
        if len(body) < _SMALL_BYTES:
            self._count_part()
        super().on_body(body)

    def send_400_response(self, msg: str) -> None:
        super().send_400_response(self._complaint or msg)

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes, self._is_mid_request = 0, False
        if self.cycle and self.cycle.response_complete:
            self.stalled.start(self.transport, is_idle=True)
        else:
            self.stalled.end(self.transport)
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        self.stalled.end(self.transport)
        super().handle_websocket_upgrade()
        self.parser = None  # type: ignore[assignment]  # Or the two would keep each other.

    def on_response_complete(self) -> None:
        is_sent = not self.transport.get_write_buffer_size()
        if not (self.pipeline or self._is_mid_request or (is_sent and self.transport.is_closing())):
            self.stalled.start(self.transport, is_idle=True)
        super().on_response_complete()

    def pause_writing(self) -> None:
        self.stalled.start(self.transport, is_idle=not self._is_mid_request)
        super().pause_writing()

    def resume_writing(self) -> None:
        if not (self.cycle.response_complete or self._is_mid_request):
            self.stalled.end(self.transport)
        super().resume_writing()

    def _count_part(self) -> None:
        self._parts += 1
        if self._parts > MAX_PARTS:
            self._stop_parsing(f"A request can have at most {MAX_PARTS} headers and small chunks.")

    def _stop_parsing(self, complaint: str) -> NoReturn:
        self._complaint = complaint
        raise ValueError(complaint)


class SocketProtocol(WebSocketsSansIOProtocol):
    """Sends straight to a socket, so that no table waits for a reader and no task wakes to send.

    ASGI can only await a send, which would take a queue and a task for each socket.
    """

    _is_between_frames = True
    _is_heard = False
    _is_bulky = False
    _unfinished_bytes = 0
    _reading: asyncio.Task[None] | None = None
    _emptied: asyncio.Event | None = None

    async def run_asgi(self) -> None:
        self.transport.set_write_buffer_limits(MAX_UNSENT_BYTES)
        extensions: dict[str, Any] = self.scope["extensions"]
        extensions[SEND_NOW] = self._send_now
        try:
            await super().run_asgi()
        finally:
            del extensions[SEND_NOW]
            self._read_on()

    def data_received(self, data: bytes) -> None:
        """Nearly every message is one short text frame, read whole. The library has the rest."""
        size, self._is_heard = len(data) - _SHORT_HEADER, True
        self._is_between_frames &= not self.handshake_initiated or (
            0 <= size < 126 and data[0] >= _FINAL and data[1] == _MASKED + size
        )
        if self._is_between_frames and data[0] == _FINAL + _TEXT and self.conn.state is OPEN:
            self.curr_msg_data_type = "text"
            self.frames = [apply_mask(data[_SHORT_HEADER:], data[2:_SHORT_HEADER])]
            self.send_receive_event_to_app()
        elif not self.handshake_initiated:
            super().data_received(data)
        elif not self._has_room_for(self._unfinished_bytes + len(data)):
            CONNECTIONS_DROPPED.inc()
            self.transport.abort()
        elif len(data) <= _SMALL_BYTES and not (self._share and self._share.is_spent):
            self._parse(data)
        else:
            self.transport.pause_reading()
            self._reading = background.spawn(self._parse_in_pieces(data))

    def connection_lost(self, exc: Exception | None) -> None:
        if self._reading:
            self._reading.cancel()
        if self._is_bulky and self._share:
            self._share.bulky_sockets -= 1
        super().connection_lost(exc)
        self.conn.parser.close()  # The two would otherwise keep each other until a collection.

    def pause_writing(self) -> None:
        """The reader has fallen too far behind. It gets the latest state when it connects again."""
        READERS_DROPPED.inc()
        self.transport.abort()

    def send_keepalive_ping(self) -> None:
        """Only a socket that has been silent since the last time needs asking."""
        is_heard, self._is_heard = self._is_heard, False
        if is_heard:
            self.schedule_ping()
        else:
            super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        # A close would wait for ever for the unsent bytes to be read.
        self.transport.abort()

    def send_receive_event_to_app(self) -> None:
        """Stop reading only once messages pile up: uvicorn stops and starts again for each."""
        self._unfinished_bytes = 0
        if self.read_paused or not (self.queue.empty() or self._reading):
            super().send_receive_event_to_app()
        else:
            self.read_paused = True  # It then takes the socket for stopped, and leaves it be.
            super().send_receive_event_to_app()
            self.read_paused = False

    async def receive(self) -> Any:
        if not self.queue.empty():
            await asyncio.sleep(0)  # A burst of messages on one socket takes turns with the others.
        else:
            self._read_on()
        return await super().receive()

    @property
    def _share(self) -> Share | None:
        return cast(Share | None, self.scope.get(IN_SCOPE))

    def _has_room_for(self, size: int) -> bool:
        """A socket stays bulky, as the parser keeps its last frame."""
        if size > BULKY_BYTES and not self._is_bulky and self._share:
            if self._share.bulky_sockets >= MAX_BULKY_SOCKETS:
                return False
            self._share.bulky_sockets += 1
            self._is_bulky = True
        return self._unfinished_bytes <= 2 * self.config.ws_max_size  # Fragments can be empty.

    def _parse(self, data: bytes) -> None:
        began = time.thread_time()
        self._unfinished_bytes += len(data)
        super().data_received(data)
        if not (self.frames or self.conn.reader.buffer):
            self._unfinished_bytes = 0
        if self._share:
            self._share.charge(time.thread_time() - began)

    async def _parse_in_pieces(self, data: bytes) -> None:
        """Each in its address's turn, once the messages of the one before have been answered."""
        try:
            for start in range(0, len(data), _PIECE_BYTES):
                async with self._share.in_turn() if self._share else nullcontext():
                    await asyncio.sleep(0)
                    if self.transport.is_closing():
                        return
                    self._parse(data[start : start + _PIECE_BYTES])
                if not (self.queue.empty() or self.close_sent):
                    self._emptied = asyncio.Event()
                    await self._emptied.wait()
        finally:
            self._reading = None
        if not self.transport.is_closing():
            self.transport.resume_reading()

    def _read_on(self) -> None:
        if self._emptied:
            self._emptied.set()

    def _send_now(self, message: bytes) -> None:
        if self.conn.state is OPEN and not self.transport.is_closing():
            self.transport.write(text_frame(message))


def text_frame(message: bytes) -> bytes:
    """One whole, unmasked, uncompressed text frame (RFC 6455, section 5.2)."""
    size = len(message)
    if size < 126:
        return pack("!BB", 0x81, size) + message
    if size < 2**16:
        return pack("!BBH", 0x81, 126, size) + message
    return pack("!BBQ", 0x81, 127, size) + message
