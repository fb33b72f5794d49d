"""The process that values positions for people who are waiting.

It is neither the bots' process, where it would hold up `master`, nor the job queue's, where it
would wait behind a review. It runs at the queue's low priority, and nothing is stored.
"""

import asyncio
import json
import logging
import time
from typing import Any, Final

from hearts import fair_share
from hearts.features.analysis import records, valuing
from hearts.jobs.process import WorkerFailed, WorkerProcess, worker_command
from hearts.jobs.queue import IDLE_SECONDS, TASK_SECONDS
from hearts.live.background import spawn
from hearts.live.thinking.turns import Turns
from hearts.table.refusal import Refusal
from hearts.web.context import Site

logger = logging.getLogger(__name__)

PATIENCE_SECONDS: Final = 10
BUSY_LOAD: Final = 0.6
"""Cores mostly come in pairs that slow each other, so past this the tables would pay for it."""
_ANSWERS_KEPT: Final = 200


class Analyst:
    """One task at a time, with addresses taking turns."""

    def __init__(self) -> None:
        handlers = {"value": valuing.value_job, "record": records.record_job}
        self._worker = WorkerProcess(worker_command(handlers))
        self._turns: Turns[WorkerProcess] = Turns()
        self._turns.give(self._worker)
        self._answers: dict[str, asyncio.Task[str]] = {}
        self._used_at = 0.0

    async def run(self, _site: Site) -> None:
        """Give back the process's memory when nobody has asked for a while."""
        try:
            while True:
                await asyncio.sleep(IDLE_SECONDS / 10)
                is_idle = time.monotonic() > self._used_at + IDLE_SECONDS
                if is_idle and await self._turns.take(None, 0):
                    await self._worker.stop()
                    self._turns.give(self._worker)
        finally:
            await self._worker.stop()

    async def ask(self, site: Site, asker: str, task: dict[str, Any], *, keep: bool = True) -> Any:
        """All who open a shared position get the one answer."""
        text = json.dumps(task)
        answer = self._answers.pop(text, None) or spawn(self._answer(site, asker, text))
        if keep:
            self._answers[text] = answer
            if len(self._answers) > _ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]
        fair_share.step_aside()
        return json.loads(await asyncio.shield(answer))

    async def _answer(self, site: Site, asker: str, task: str) -> str:
        try:
            return await self._in_turn(site, asker, task)
        except BaseException:
            self._answers.pop(task, None)
            raise

    async def _in_turn(self, site: Site, asker: str, task: str) -> str:
        self._used_at = asked_at = time.monotonic()
        if not await self._turns.take(asker, PATIENCE_SECONDS):
            raise Refusal("analysis_busy")
        try:
            while site.tables.capacity.load > BUSY_LOAD:
                if time.monotonic() > asked_at + PATIENCE_SECONDS:
                    raise Refusal("analysis_busy")
                await asyncio.sleep(0.25)
            return await asyncio.wait_for(self._worker.run(task), TASK_SECONDS)
        except (WorkerFailed, TimeoutError) as error:
            logger.error("The analysis process failed on %.1000s: %r", task, error)
            raise Refusal("analysis_busy") from None
        finally:
            self._turns.give(self._worker)


ANALYST: Final = Analyst()
