"""Does what a table is waiting for when it falls due: a bot's turn, a timeout, the next deal."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Final

from hearts.hall.thinking import Thinkers
from hearts.store.errors import StoreUnavailable
from hearts.table.commands import Command
from hearts.table.schedule import BotTurn, Task, next_task
from hearts.table.table import Table

logger = logging.getLogger(__name__)

RETRY_SECONDS: Final = 1
DAILY_SEED: Final = 0

_running: set[asyncio.Task[None]] = set()  # The event loop keeps only weak references.


class Pacer:
    def __init__(self, thinkers: Thinkers, submit: Callable[[Command], Awaitable[object]]) -> None:
        self.clocks_from = time.time()
        """No clock starts before this: nobody is timed out for the server's downtime."""
        self._thinkers = thinkers
        self._submit = submit
        self._task: Task | None = None
        self._pending: asyncio.TimerHandle | asyncio.Task[None] | None = None
        self._not_before = 0.0
        self._stopped = False

    def follow(self, table: Table) -> None:
        task = None if self._stopped else next_task(table, self.clocks_from)
        if task == self._task:
            return
        if self._pending:
            self._pending.cancel()
        self._task, self._pending = task, None
        if task is None:
            return
        # A bot thinks during its pause, so the pause says nothing of how hard the choice was.
        if isinstance(task.job, BotTurn) and task.job.by != "clock":
            self._begin(table, task)
        else:
            loop = asyncio.get_running_loop()
            self._pending = loop.call_later(task.due - time.time(), self._begin, table, task)

    def recover(self, table: Table) -> None:
        """After a store error: renew the clock, and try the table's own business again soon."""
        self.clocks_from = time.time()
        self._not_before = self.clocks_from + RETRY_SECONDS
        self.follow(table)

    def stop(self) -> None:
        self._stopped = True
        if self._pending:
            self._pending.cancel()

    def _begin(self, table: Table, task: Task) -> None:
        self._pending = running = asyncio.create_task(self._run(table, task))
        _running.add(running)
        running.add_done_callback(_running.discard)

    async def _run(self, table: Table, task: Task) -> None:
        job = task.job
        if isinstance(job, BotTurn):
            # Everyone meets the same opponents on the daily deal.
            seed = DAILY_SEED if table.options.origin == "daily" else None
            job = job.move(await self._thinkers.choose(job.level, table.deal.view(job.seat), seed))
        await asyncio.sleep(max(task.due, self._not_before) - time.time())
        # A command under way is never cancelled; if it is out of date, the table ignores it.
        self._task = self._pending = None
        try:
            await self._submit(job)
        except StoreUnavailable:
            pass
        except Exception:
            logger.exception("A table could not go on, and will try again")
            if self._task is None:
                self.recover(table)
