"""A socket's outgoing messages, queued so that no table ever waits for a reader."""

import asyncio
import contextlib
from collections import deque
from typing import Final, Self

from starlette.websockets import WebSocket, WebSocketDisconnect

MAX_QUEUED: Final = 128
_TRY_AGAIN_LATER: Final = 1013
_CLOSING_SECONDS: Final = 2


class Outbox:
    """Within `async with`, a reader that falls too far behind ends the block."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._queue: deque[str] = deque()
        self._waiting = asyncio.Event()
        self._patience = asyncio.timeout(None)

    async def __aenter__(self) -> Self:
        await self._patience.__aenter__()
        self._sending = asyncio.create_task(self._send_forever())
        return self

    async def __aexit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        self._sending.cancel()
        try:
            await self._patience.__aexit__(kind, None, None)
        except TimeoutError:
            self._queue.clear()
            await self.close(_TRY_AGAIN_LATER)
            return True
        return False

    def send(self, message: str) -> None:
        if len(self._queue) < MAX_QUEUED:
            self._queue.append(message)
            self._waiting.set()
        elif self._patience.when() is None:
            self._patience.reschedule(0)

    async def close(self, code: int) -> None:
        self._sending.cancel()
        with contextlib.suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                await self._flush()
                await self._socket.close(code)

    async def _send_forever(self) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while await self._waiting.wait():
                self._waiting.clear()
                await self._flush()

    async def _flush(self) -> None:
        while self._queue:
            await self._socket.send_text(self._queue.popleft())
