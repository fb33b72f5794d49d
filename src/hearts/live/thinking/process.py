"""A bots' process, as the server sees it."""

import asyncio
import logging
import os
import pickle
import sys
import time
from asyncio.subprocess import PIPE
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any, Final, TypeVar

from hearts.engine.view import View
from hearts.live import background
from hearts.live.thinking import worker
from hearts.live.thinking.worker import LENGTH, Question

logger = logging.getLogger(__name__)
T = TypeVar("T")

RETRY_SECONDS: Final = 10
_STUCK_SECONDS: Final = 30
# -P: a folder named `hearts` in the working directory must not stand in for the package.
_COMMAND: Final = (sys.executable, "-Pc", f"import {worker.__name__} as worker; worker.main()")
_ONE_THREAD: Final = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class BotsFailed(Exception):
    pass


class BotProcess:
    """It starts at its first question, and again at the first after a crash."""

    def __init__(self) -> None:
        self.playouts = 0
        """Those of a whole search; 0 until the compiled code has loaded."""
        self.unanswered: dict[int, tuple[asyncio.Future[Any], float]] = {}
        self._numbers = count()
        self._unsent: list[Question] = []
        self._input: asyncio.StreamWriter | None = None
        self._running: asyncio.Task[None] | None = None
        self._warming: asyncio.Task[None] | None = None
        self._start_after = self._warm_after = 0.0

    def ask(
        self, function: Callable[..., T], view: View | None, *arguments: object, slow: bool = False
    ) -> asyncio.Future[T]:
        """Have a module's function called there. One turn's questions travel together."""
        loop, number, now = asyncio.get_running_loop(), next(self._numbers), time.monotonic()
        answer = loop.create_future()
        if not self._running and now < self._start_after:
            answer.set_exception(BotsFailed("their process does not start"))
            return answer
        self._running = self._running or background.spawn(self._run())
        if not self._unsent:
            loop.call_soon(self._send)
        packed = worker.pack(view) if view else None
        self._unsent.append((number, slow, function, packed, arguments))
        self.unanswered[number] = (answer, now)
        return answer

    def warm_up(self) -> asyncio.Task[None]:
        """Load the compiled code, unless that is done, under way, or has only just failed."""
        is_due = not self.playouts and time.monotonic() >= self._warm_after
        if not self._warming or (is_due and self._warming.done()):
            self._warming = background.spawn(self._warm_up())
        return self._warming

    def end_if_stuck(self) -> None:
        now = time.monotonic()
        oldest = next((asked for _, asked in self.unanswered.values()), now)
        if self._running and self.playouts and now - oldest > _STUCK_SECONDS:
            logger.error("The bots' process has stopped answering, and is replaced")
            self._running.cancel()

    async def stop(self) -> None:
        self._start_after = float("inf")
        await background.stop(*filter(None, (self._warming, self._running)))

    async def _warm_up(self) -> None:
        try:
            self.playouts = await self.ask(worker.warm_up, None, slow=True)
        except BotsFailed as failure:
            logger.error("The compiled bots did not load; `strong` plays for `master`: %s", failure)
            self._warm_after = time.monotonic() + RETRY_SECONDS
        else:
            if self._warm_after:
                logger.warning("The compiled bots have loaded, and `master` is back")
            self._warm_after = 0

    def _send(self) -> None:
        if self._input and self._unsent and not self._input.is_closing():
            self._input.write(worker.framed(self._unsent))
            self._unsent = []

    async def _run(self) -> None:
        process, has_answered = None, False
        try:
            process = await asyncio.create_subprocess_exec(
                *_COMMAND, stdin=PIPE, stdout=PIPE, env=os.environ | _ONE_THREAD
            )
            assert process.stdout
            self._input, read = process.stdin, process.stdout.readexactly
            self._send()
            while True:
                for answer in pickle.loads(await read(*LENGTH.unpack(await read(LENGTH.size)))):
                    self._settle(*answer)
                has_answered = True
        except (asyncio.IncompleteReadError, OSError) as error:
            logger.error("The bots' process has ended, and will be started again: %r", error)
            if not has_answered:
                self._start_after = time.monotonic() + RETRY_SECONDS
        finally:
            self._running, self._input, self._unsent, self.playouts = None, None, [], 0
            for number in list(self.unanswered):
                self._settle(number, None, "their process has ended")
            if process:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()

    def _settle(self, number: int, result: object, failure: str | None) -> None:
        answer, _ = self.unanswered.pop(number)
        if answer.cancelled():
            return
        if failure:
            answer.set_exception(BotsFailed(failure))
        else:
            answer.set_result(result)
