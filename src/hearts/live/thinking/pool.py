"""Gets moves and hints from the bots, within the time that the machine has for them."""

import asyncio
import logging
import math
import random
import sys
import tempfile
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Any, Final, TypeVar

from hearts import metrics
from hearts.bots import LEVELS
from hearts.engine.cards import Cards
from hearts.engine.view import View
from hearts.live import background
from hearts.live.thinking import worker
from hearts.live.thinking.process import BotProcess, BotsFailed
from hearts.live.thinking.shares import SearchPurpose, Shares
from hearts.live.thinking.turns import Turns
from hearts.table.schedule import STAND_IN_LEVEL

logger = logging.getLogger(__name__)
T = TypeVar("T")

_PATIENCE_SECONDS: Final[dict[SearchPurpose, float]] = {"master": 0.3, "hint": 0.5}
_SEARCHES_AT_HAND: Final = 2
"""One waits in the process, so that it is not idle while a busy event loop reads the last."""
_MOST_PROCESSES: Final = 4
_LEAST_SHARE: Final = 0.02
"""Setting a search up costs about as much as this."""
_TOO_FEW_SEARCHES: Final = 2
"""About half of what a table of three `master` bots asks for in a window."""
_COMPILE: Final = (sys.executable, "-Pm", "hearts.bots.compiling")
_TIMINGS: Final = {level: metrics.BOT_SECONDS.labels(level) for level in LEVELS}


class BotPool:
    """The first process starts when a learned bot is wanted, and others when searches run short."""

    def __init__(self, cores: int) -> None:
        self.is_short = False
        """Whether `master` gets less than half of its search."""
        self._most = min(max(cores - 1, 1), _MOST_PROCESSES)
        self._processes = [BotProcess()]
        self._turns: Turns[BotProcess] = Turns()
        self._shares = Shares(cores)
        self._compiling: asyncio.Task[None] | None = None
        self._starting: asyncio.Task[None] | None = None
        self._loading: asyncio.Task[None] | None = None
        self._adding: asyncio.Task[None] | None = None

    def preparing(
        self, levels: Collection[str | None], seed: int | None = None
    ) -> asyncio.Task[None] | None:
        """What bots of these levels must wait for before their first move, if anything.

        `strong` plays by its policy alone until the rest has loaded, unless a `seed` promises
        everyone the same moves.
        """
        if "master" not in levels and "strong" not in levels:
            return None
        self._starting = self._starting or asyncio.create_task(self._start())
        self._loading = self._loading or asyncio.create_task(self._load(self._processes[0]))
        awaited = self._loading if "master" in levels or seed is not None else self._starting
        return None if awaited.done() else awaited

    def compile(self) -> asyncio.Task[None]:
        """Fill the compiler's cache, on every core."""
        self._compiling = self._compiling or asyncio.create_task(_compile_apart())
        return self._compiling

    async def choose(self, level: str, view: View, table_id: str, seed: int | None) -> Cards:
        if len(view.legal) == 1:
            return view.legal
        began = time.monotonic()
        try:
            if level == "master":
                return await self.search("master", table_id, worker.search, view, seed)
            if level == "strong":
                if seed is not None:
                    if loading := self.preparing([level], seed):
                        await asyncio.shield(loading)
                    await asyncio.shield(self._processes[0].warm_up())  # After a crash.
                return await self._ask_quickly(worker.choose, view, level, seed)
            # A rule of thumb takes less time than handing it over would.
            return worker.choose(view, level, seed)
        except Exception as error:
            logger.error("`%s` failed, and `%s` moved for it: %s", level, STAND_IN_LEVEL, error)
            return worker.choose(view, STAND_IN_LEVEL, seed)
        finally:
            _TIMINGS[level].observe(time.monotonic() - began)

    async def search(
        self,
        purpose: SearchPurpose,
        asker: str,
        function: Callable[..., T],
        view: View,
        *rest: object,
        all_or_none: bool = False,
    ) -> T:
        """`function(view, playouts, *rest)`, with the asker's share of the playouts; maybe none."""
        if loading := self.preparing(["master"]):
            await asyncio.shield(loading)
        now = time.monotonic()
        self._shares.note_request(purpose, asker, now)
        share = self._shares.share(purpose, asker, self._searchers(), now)
        process = None
        if share >= (1 if all_or_none else _LEAST_SHARE * (1 - random.random())):
            share = max(share, _LEAST_SHARE)
            process = await self._turns.take((purpose, asker), _PATIENCE_SECONDS[purpose])
        metrics.SEARCH_SHARE.labels(purpose).observe(share if process and process.playouts else 0)
        if process and process.playouts:
            began, playouts = time.monotonic(), round(share * process.playouts)
            answer = process.ask(worker.timed, view, function, playouts, *rest, slow=True)
            answer.add_done_callback(partial(self._end_turn, process, share, began))
            try:
                found: T = (await asyncio.shield(answer))[0]
                return found
            except BotsFailed as failure:
                logger.error("A search failed, so `strong` chose instead: %s", failure)
        elif process:
            self._turns.give(process)
        return await self._ask_quickly(function, view, 0, *rest)

    def look_after(self, load: float = 0) -> None:
        """Call it about once a second, with the share of a core that the tables use."""
        self._shares.load = load
        if not (self._loading and self._loading.done()):
            return
        for process in self._processes:
            process.end_if_stuck()
            process.warm_up()
        now, searchers = time.monotonic(), self._searchers()
        levels = {each: self._shares.level(each, searchers, now) for each in _PATIENCE_SECONDS}
        self.is_short = not searchers or levels["master"] < _TOO_FEW_SEARCHES
        if min(levels.values()) < math.inf and searchers == len(self._processes) < self._most:
            self._processes.append(BotProcess())
            self._adding = asyncio.create_task(self._load(self._processes[-1]))

    async def close(self) -> None:
        tasks = (self._adding, self._loading, self._starting, self._compiling)
        await background.stop(*filter(None, tasks))
        for process in self._processes:
            await process.stop()

    def _searchers(self) -> int:
        return sum(bool(process.playouts) for process in self._processes)

    def _end_turn(
        self, process: BotProcess, share: float, began: float, answer: asyncio.Future[Any]
    ) -> None:
        if not answer.exception():
            self._shares.note_search(share, min(answer.result()[1], time.monotonic() - began))
        self._turns.give(process)

    async def _ask_quickly(self, function: Callable[..., T], view: View, *rest: object) -> T:
        try:
            return await self._processes[0].ask(function, view, *rest)
        except BotsFailed:
            return await self._processes[0].ask(function, view, *rest)  # It starts afresh.

    async def _start(self) -> None:
        with suppress(BotsFailed):  # The process has logged why.
            await self._processes[0].ask(worker.start_strong, None)

    async def _load(self, process: BotProcess) -> None:
        await asyncio.shield(self.compile())
        await asyncio.shield(process.warm_up())
        for _ in range(_SEARCHES_AT_HAND):
            self._turns.give(process)


async def _compile_apart() -> None:
    with tempfile.TemporaryDirectory(prefix="hearts-", ignore_cleanup_errors=True) as claims:
        try:
            process = await asyncio.create_subprocess_exec(
                *_COMPILE, claims, start_new_session=True
            )
        except OSError as error:
            logger.warning("The compiler did not start, so the bots compile themselves: %s", error)
            return
        try:
            await process.wait()
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
