"""All that relies on uvicorn's private parts. A test names each one, and fails when it changes."""

import asyncio
import socket
from struct import pack
from types import FrameType
from typing import Any, Final, Protocol

import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

from hearts.metrics import READERS_DROPPED
from hearts.web.table.socket import SEND_NOW

MAX_UNSENT_BYTES: Final = 256 * 1024


class Hooks(Protocol):
    def started(self) -> None: ...

    def signalled(self, number: int) -> None: ...

    def tick(self) -> bool:
        """Called ten times a second. True stops the server."""


class HookedServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, hooks: Hooks) -> None:
        super().__init__(config)
        self._hooks = hooks

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._hooks.started()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._hooks.signalled(sig)

    async def on_tick(self, counter: int) -> bool:
        if self._hooks.tick():
            self.should_exit = True
        return await super().on_tick(counter)


class SocketProtocol(WebSocketsSansIOProtocol):
    """Sends straight to a socket, so that no table waits for a reader and no task wakes to send.

    ASGI can only await a send, which would take a queue and a task for each socket.
    """

    async def run_asgi(self) -> None:
        self.transport.set_write_buffer_limits(MAX_UNSENT_BYTES)
        extensions: dict[str, Any] = self.scope["extensions"]
        extensions[SEND_NOW] = self._send_now
        try:
            await super().run_asgi()
        finally:
            del extensions[SEND_NOW]

    def pause_writing(self) -> None:
        """The reader has fallen too far behind. It gets the latest state when it connects again."""
        READERS_DROPPED.inc()
        self.transport.abort()

    def keepalive_timeout(self) -> None:
        # A close would wait for ever for the unsent bytes to be read.
        self.transport.abort()

    def send_receive_event_to_app(self) -> None:
        """Stop reading only once messages pile up: uvicorn stops and starts again for each."""
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
        else:
            self.read_paused = True  # It then takes the socket for stopped, and leaves it be.
            super().send_receive_event_to_app()
            self.read_paused = False

    async def receive(self) -> Any:
        if not self.queue.empty():
            await asyncio.sleep(0)  # A burst of messages on one socket takes turns with the others.
        return await super().receive()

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
