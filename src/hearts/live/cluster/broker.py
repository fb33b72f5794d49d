"""The connection to Valkey or Redis. While it is down, nothing waits for it and nothing fails."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any, Final

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, InvalidResponse, ResponseError

from hearts.live import background

logger = logging.getLogger(__name__)

SILENCE_SECONDS: Final = 3
"""Every node speaks once a second and hears itself, so this much silence is a dead connection."""
_ANSWER_SECONDS: Final = 1
_RETRY_SECONDS: Final = 0.25

BrokerCommand = tuple[str | bytes | int, ...]


def is_refusal(error: BaseException | None) -> bool:
    """Whether something answered, so that waiting will not help."""
    return isinstance(error, AuthenticationError | ResponseError | InvalidResponse)


class Broker:
    def __init__(
        self,
        url: str,
        channel: str,
        inbox: str,
        hear: Callable[[bytes], None],
        greet: Callable[[], None],
    ) -> None:
        """`greet` is called on each new connection, when the broker may have forgotten all."""
        self.is_up = False
        self.refusal: str | None = None
        """The error that it answered with, until it has worked again."""
        self._client = Redis.from_url(
            url,
            protocol=2,
            retry=Retry(NoBackoff(), 0),
            socket_timeout=_ANSWER_SECONDS,
            socket_connect_timeout=_ANSWER_SECONDS,
        )
        self._channel = channel
        self._inbox = inbox
        self._hear = hear
        self._greet = greet
        self._queue: list[tuple[BrokerCommand, asyncio.Future[Any] | None]] = []
        self._queued = asyncio.Event()
        self._tried = asyncio.Event()
        self._running = background.spawn(self._stay_connected())

    async def first_attempt(self) -> None:
        await self._tried.wait()

    def publish(self, message: bytes) -> None:
        self.send("PUBLISH", self._channel, message)

    def send(self, *command: str | bytes | int) -> None:
        if self.is_up:
            self._queue.append((command, None))
            self._queued.set()

    async def ask(self, *command: str | bytes | int) -> Any:
        """The answer, or None if there is none to be had."""
        if not self.is_up:
            return None
        answer = asyncio.get_running_loop().create_future()
        self._queue.append((command, answer))
        self._queued.set()
        return await answer

    async def close(self) -> None:
        await self.ask("PING")  # Whatever was queued before it has then gone out.
        await background.stop(self._running)
        await self._client.aclose()

    async def _stay_connected(self) -> None:
        while True:
            both = [background.spawn(self._listen()), background.spawn(self._write())]
            try:
                failed, _ = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
                self._report(failed.pop().exception())
            finally:
                self.is_up = False
                await background.stop(*both)
                self._tried.set()
                self._answer([None] * len(self._queue))
            await self._client.connection_pool.disconnect()
            await asyncio.sleep(_ANSWER_SECONDS if self.refusal else _RETRY_SECONDS)

    def _report(self, error: BaseException | None) -> None:
        earlier, self.refusal = self.refusal, str(error) if is_refusal(error) else None
        if self.refusal and not earlier:
            logger.error(
                "The broker refuses this node, and play goes on without it. Check HEARTS_BROKER, "
                "and what its user may do. It answered: %s",
                self.refusal,
            )
        elif not self.refusal and (earlier or self.is_up or not self._tried.is_set()):
            cause = error or "it fell silent"
            logger.warning("The broker is down, and play goes on without it: %s", cause)

    async def _listen(self) -> None:
        async with self._client.pubsub() as news:
            await news.subscribe(self._inbox, self._channel)
            while message := await news.get_message(timeout=SILENCE_SECONDS):
                if message["type"] == "message":
                    self._hear(message["data"])
                elif (
                    message["type"] == "subscribe" and message["channel"] == self._channel.encode()
                ):
                    if self._tried.is_set() and not self.refusal:
                        logger.warning("The broker is back")
                    self.is_up = True
                    self._greet()
                    self._tried.set()

    async def _write(self) -> None:
        """Send all that is queued in one round trip."""
        began = time.monotonic()
        while await self._queued.wait():
            self._queued.clear()
            pipeline = self._client.pipeline(transaction=False)
            for command, _ in self._queue:
                pipeline.execute_command(*command)
            self._answer(await pipeline.execute())
            if self.refusal and time.monotonic() - began > SILENCE_SECONDS:
                logger.warning("The broker is back")
                self.refusal = None

    def _answer(self, replies: list[Any]) -> None:
        for (_, answer), reply in zip(self._queue, replies, strict=False):
            if answer and not answer.done():
                answer.set_result(reply)
        del self._queue[: len(replies)]
