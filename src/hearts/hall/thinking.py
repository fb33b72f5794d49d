"""Runs the bots off the event loop, in bounded pools."""

import asyncio
import logging
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Final, TypeVar

from hearts import bots
from hearts.engine.cards import Cards
from hearts.engine.view import View

logger = logging.getLogger(__name__)
T = TypeVar("T")

LEARNED_LEVELS: Final = ("strong", "master")
_NO_SEARCH_AFTER_SECONDS: Final = 0.25
_COMPILE: Final = "from hearts.bots.strong import warm_up; warm_up()"


class Thinkers:
    def __init__(self) -> None:
        # Searches have threads of their own, so that they never hold up a quick bot.
        self._quick = ThreadPoolExecutor(1, thread_name_prefix="bot")
        self._search_threads = min(max((os.cpu_count() or 2) - 1, 1), 4)
        self._searching = ThreadPoolExecutor(self._search_threads, thread_name_prefix="search")
        self._searches = 0
        self._compiling: asyncio.Task[None] | None = None
        self._loading: asyncio.Task[None] | None = None

    @property
    def is_ready(self) -> bool:
        """Whether the learned bots can move without a wait."""
        return bool(self._loading and self._loading.done())

    def compile(self) -> asyncio.Task[None]:
        """Fill the compiler's cache, in a process of its own so that no table stutters."""
        self._compiling = self._compiling or asyncio.create_task(_compile_apart())
        return self._compiling

    def load(self) -> asyncio.Task[None]:
        """Bring the learned bots into this process, the first time that they are wanted."""
        self._loading = self._loading or asyncio.create_task(self._load())
        return self._loading

    async def choose(self, level: str, view: View, seed: int | None = None) -> Cards:
        if len(view.legal) == 1:
            return view.legal
        try:
            if level == "master":
                queued = time.monotonic()
                return await self.search(lambda: _choose(self._master(queued, seed), view))
            if level in LEARNED_LEVELS:
                await asyncio.shield(self.load())
            return await asyncio.get_running_loop().run_in_executor(
                self._quick, lambda: _choose(bots.load(level, seed), view)
            )
        except Exception:
            logger.exception("The %s bot failed, and played its first legal choice", level)
            return view.legal[: 3 if view.is_passing else 1]

    async def search(self, work: Callable[[], T]) -> T:
        """Run something that needs the learned bots and may take a while."""
        await asyncio.shield(self.load())
        self._searches += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._searching, work)
        finally:
            self._searches -= 1

    async def close(self) -> None:
        tasks = [task for task in (self._loading, self._compiling) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._quick.shutdown(cancel_futures=True)
        self._searching.shutdown(cancel_futures=True)

    async def _load(self) -> None:
        await self.compile()
        await asyncio.to_thread(lambda: import_module("hearts.bots.strong").warm_up())

    def _master(self, queued: float, seed: int | None) -> bots.Bot:
        """A master that shares its playouts with those waiting, and has none if it is late."""
        from hearts.bots.master import DEFAULT_PLAYOUTS

        if time.monotonic() - queued > _NO_SEARCH_AFTER_SECONDS:
            return bots.load("strong", seed)
        crowding = max(self._searches / self._search_threads, 1)
        return bots.load("master", seed, playouts=int(DEFAULT_PLAYOUTS / crowding))


def _choose(bot: bots.Bot, view: View) -> Cards:
    return tuple(bot.choose_pass(view)) if view.is_passing else (bot.choose_card(view),)


async def _compile_apart() -> None:
    # -P: a folder named `hearts` in the working directory must not stand in for the package.
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-c", _COMPILE, start_new_session=True
    )
    try:
        await process.wait()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
