"""Does what a table is waiting for when it falls due: a bot's turn, a timeout, the next deal."""

import asyncio
import logging
import time
from dataclasses import replace
from typing import TYPE_CHECKING, Final

from hearts.live.background import spawn
from hearts.live.capacity import Capacity
from hearts.live.thinking.pool import BotPool
from hearts.metrics import BOT_LATE_SECONDS
from hearts.store.errors import StoreUnavailable
from hearts.table.schedule import BotTurn, Task
from hearts.table.table import Table

if TYPE_CHECKING:
    from hearts.live.table import LiveTable

logger = logging.getLogger(__name__)

TAKE_OVER_SECONDS: Final = 2
"""How overdue a task is when the other nodes step in."""
OUTAGE_SECONDS: Final = 5
"""A timer that is this late was held up by an outage."""
RETRY_SECONDS: Final = 1


class Timer:
    def __init__(self, bots: BotPool, capacity: Capacity, live: "LiveTable") -> None:
        self._bots = bots
        self._capacity = capacity
        self._live: LiveTable | None = live
        self._plan: tuple[Task | None, bool] | None = None
        self._pending: asyncio.TimerHandle | asyncio.Task[None] | None = None
        self._not_before = 0.0

    def follow(self, table: Table, task: Task | None, leading: bool) -> None:
        """Plan the table's next task. A node that is not leading only stands by for it."""
        if (task, leading) == self._plan or not self._live:
            return
        if self._pending:
            self._pending.cancel()
        self._plan, self._pending = (task, leading), None
        if task is None:
            return
        # A bot thinks during its pause, so the pause says nothing of how hard the choice was.
        if leading and isinstance(task.job, BotTurn) and task.job.by != "clock":
            self._begin(self._live, table, task)
        else:
            wait = task.due - time.time() + (0 if leading else TAKE_OVER_SECONDS)
            loop = asyncio.get_running_loop()
            self._pending = loop.call_later(wait, self._begin, self._live, table, task)

    def back_off(self) -> None:
        self._not_before = time.time() + RETRY_SECONDS

    def stop(self) -> None:
        if self._pending:
            self._pending.cancel()
        self._live = self._pending = None

    def _begin(self, live: "LiveTable", table: Table, task: Task) -> None:
        self._pending = spawn(self._run(live, table, task))

    async def _run(self, live: "LiveTable", table: Table, task: Task) -> None:
        due, job = task
        if isinstance(job, BotTurn):
            if job.by == "clock" and time.time() - task.due > OUTAGE_SECONDS:
                live.renew_clock()
                return
            view, seed = table.deal.view(job.seat), table.format.bot_seed
            if seed is not None:
                view = replace(view, totals=table.game.starting_totals)
            job = job.move(await self._bots.choose(job.level, view, table.id, seed))
            due = due if job.by == "clock" else self._capacity.in_step(due)
        if (early := max(due, self._not_before) - time.time()) > 0:
            await asyncio.sleep(early)
        # With no pauses, a table would take all the time that there is.
        share = live.share if table.options.pace == "instant" else None
        if share and (turn := share.spend("bots", len(live.subscribers.here))):
            await turn
        # A command under way is never cancelled; if it is out of date, the table ignores it.
        self._plan = self._pending = None
        try:
            if await live.submit(job) and isinstance(task.job, BotTurn):
                BOT_LATE_SECONDS.observe(time.time() - task.due)
        except StoreUnavailable:
            pass
        except Exception:
            logger.exception("A table could not go on, and will try again")
            self.back_off()
            live.renew_clock()
