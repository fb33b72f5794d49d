"""Sends straight to a socket, so that no table waits for a reader and no task wakes to send.

ASGI can only await a send, which would take a queue and a task for each socket.
"""

import asyncio
from collections.abc import Callable
from struct import pack
from typing import Any, Final

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

from hearts.metrics import READERS_DROPPED

MAX_UNSENT_BYTES: Final = 256 * 1024
_EXTENSION: Final = "hearts.outbox"


def outbox_of(socket: WebSocket) -> Callable[[bytes], None]:
    """Sends UTF-8 as a text message on an accepted socket, or nothing once it has closed."""
    send: Callable[[bytes], None] = socket.scope["extensions"][_EXTENSION]
    return send


class SocketProtocol(WebSocketsSansIOProtocol):
    async def run_asgi(self) -> None:
        self.transport.set_write_buffer_limits(MAX_UNSENT_BYTES)
        extensions: dict[str, Any] = self.scope["extensions"]
        extensions[_EXTENSION] = self._send_now
        try:
            await super().run_asgi()
        finally:
            del extensions[_EXTENSION]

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
