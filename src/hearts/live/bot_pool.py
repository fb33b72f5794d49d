"""Runs the bots off the event loop, in bounded pools."""

import asyncio
import logging
import os
import sys
import tempfile
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, Final, TypeVar

from hearts import bots
from hearts.engine.cards import Cards
from hearts.engine.view import View
from hearts.live import background
from hearts.metrics import BOT_SECONDS

logger = logging.getLogger(__name__)
T = TypeVar("T")

_NO_SEARCH_AFTER_SECONDS: Final = 0.25
# -P: a folder named `hearts` in the working directory must not stand in for the package.
_COMPILE: Final = (sys.executable, "-Pm", "hearts.bots.compiling")

_quick_bot = cache(bots.load)  # A bot has no memory, so one serves every table.


class BotPool:
    def __init__(self) -> None:
        # Searches have threads of their own, so that they never hold up a quick bot.
        self._quick = ThreadPoolExecutor(1, thread_name_prefix="bot")
        self._search_threads = min(max((os.cpu_count() or 2) - 1, 1), 4)
        self._searching = ThreadPoolExecutor(self._search_threads, thread_name_prefix="search")
        self._searches = 0
        self._compiling: asyncio.Task[None] | None = None
        self._importing: asyncio.Task[ModuleType] | None = None
        self._loading: asyncio.Task[None] | None = None

    def preparing(self, levels: Collection[str | None]) -> asyncio.Task[Any] | None:
        """What bots of these levels must wait for before they can move, if anything."""
        if "master" in levels:
            awaited: asyncio.Task[Any] = self._load()
        elif "strong" in levels:
            self._load()
            awaited = self._import()
        else:
            return None
        return None if awaited.done() else awaited

    def compile(self) -> asyncio.Task[None]:
        """Fill the compiler's cache, in other processes so that no table stutters."""
        self._compiling = self._compiling or asyncio.create_task(_compile_apart())
        return self._compiling

    async def choose(self, level: str, view: View, seed: int | None = None) -> Cards:
        if len(view.legal) == 1:
            return view.legal
        began = time.monotonic()
        try:
            if preparing := self.preparing([level]):
                await asyncio.shield(preparing)
            if level == "master":
                queued = time.monotonic()
                return await self.search(lambda: _choose(self._master(queued, seed), view))
            # Until its kernel is compiled, `strong` makes the same moves with it interpreted.
            choose = _interpret if level == "strong" and not self._load().done() else _choose
            return await asyncio.get_running_loop().run_in_executor(
                self._quick, lambda: choose(_quick_bot(level, seed), view)
            )
        except Exception:
            logger.exception("The %s bot failed, and played its first legal choice", level)
            return view.legal[: 3 if view.is_passing else 1]
        finally:
            BOT_SECONDS.labels(level).observe(time.monotonic() - began)

    async def search(self, work: Callable[[], T]) -> T:
        """Run something that needs the learned bots and may take a while."""
        await asyncio.shield(self._load())
        self._searches += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._searching, work)
        finally:
            self._searches -= 1

    async def close(self) -> None:
        await background.stop(*filter(None, (self._loading, self._importing, self._compiling)))
        self._quick.shutdown(cancel_futures=True)
        self._searching.shutdown(cancel_futures=True)

    def _import(self) -> asyncio.Task[ModuleType]:
        self._importing = self._importing or asyncio.create_task(
            asyncio.to_thread(import_module, "hearts.bots.strong")
        )
        return self._importing

    def _load(self) -> asyncio.Task[None]:
        """Bring the compiled bots into this process, the first time that they are wanted."""

        async def load() -> None:
            strong, _ = await asyncio.gather(self._import(), self.compile())
            await asyncio.to_thread(strong.warm_up)

        self._loading = self._loading or asyncio.create_task(load())
        return self._loading

    def _master(self, queued: float, seed: int | None) -> bots.Bot:
        """A master that shares its playouts with those waiting, and has none if it is late."""
        from hearts.bots.master import DEFAULT_PLAYOUTS

        if time.monotonic() - queued > _NO_SEARCH_AFTER_SECONDS:
            return bots.load("strong", seed)
        crowding = max(self._searches / self._search_threads, 1)
        return bots.load("master", seed, playouts=int(DEFAULT_PLAYOUTS / crowding))


def _choose(bot: bots.Bot, view: View) -> Cards:
    return tuple(bot.choose_pass(view)) if view.is_passing else (bot.choose_card(view),)


def _interpret(bot: bots.Bot, view: View) -> Cards:
    from hearts.kernel.jit import interpreted

    with interpreted():
        return _choose(bot, view)


async def _compile_apart() -> None:
    with tempfile.TemporaryDirectory(prefix="hearts-", ignore_cleanup_errors=True) as claims:
        process = await asyncio.create_subprocess_exec(*_COMPILE, claims, start_new_session=True)
        try:
            await process.wait()
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
