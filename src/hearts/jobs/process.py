"""The worker process, as the server sees it."""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Final

# -P keeps the folder where the server was started out of the import path.
_COMMAND: Final = (sys.executable, "-Pm", "hearts.jobs.worker")
LONGEST_ANSWER: Final = 2**22


Handler = Callable[[dict[str, Any]], str]
"""A module's function that turns a task into one line of text, the same each time."""


def worker_command(handlers: Mapping[str, Handler]) -> list[str]:
    """A task is a JSON object, whose `do` names its handler."""
    return [*_COMMAND, *(f"{do}={f.__module__}:{f.__name__}" for do, f in handlers.items())]


class WorkerFailed(Exception):
    pass


class WorkerProcess:
    """Starts at its first task, and again after a stop or a crash. It takes one task at a time."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._process: Process | None = None

    async def run(self, task: str) -> str:
        try:
            return await self._exchange(task)
        except BaseException:
            # Even when cancelled: a late answer would be taken for the next task's.
            await self.stop()
            raise

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _exchange(self, task: str) -> str:
        try:
            if self._process is None or self._process.returncode is not None:
                self._process = await asyncio.create_subprocess_exec(
                    *self._command, stdin=PIPE, stdout=PIPE, limit=LONGEST_ANSWER
                )
            assert self._process.stdin
            assert self._process.stdout
            self._process.stdin.write(f"{task}\n".encode())
            await self._process.stdin.drain()
            return (await self._process.stdout.readuntil()).decode().strip()
        except asyncio.IncompleteReadError:
            raise WorkerFailed("it ended without an answer") from None
        except (OSError, asyncio.LimitOverrunError) as error:
            raise WorkerFailed(str(error)) from error
