"""The line for a search. Askers take turns, and nobody waits for long."""

import asyncio
from collections import deque
from collections.abc import Hashable
from typing import Generic, TypeVar

Worker = TypeVar("Worker")


class Turns(Generic[Worker]):
    def __init__(self) -> None:
        self._free: list[Worker] = []
        self._waiting: dict[Hashable, deque[asyncio.Future[Worker]]] = {}

    async def take(self, asker: Hashable, patience: float) -> Worker | None:
        """A worker, which must be given back; or None if none came free in time."""
        if self._free:
            return self._free.pop()
        turn: asyncio.Future[Worker] = asyncio.get_running_loop().create_future()
        line = self._waiting.setdefault(asker, deque())
        line.append(turn)
        try:
            await asyncio.wait([turn], timeout=patience)
        except asyncio.CancelledError:
            if turn.done():
                self.give(turn.result())
            raise
        finally:
            if not turn.done():
                line.remove(turn)
                if not line:
                    del self._waiting[asker]
        return turn.result() if turn.done() else None

    def give(self, worker: Worker) -> None:
        if not self._waiting:
            self._free.append(worker)
            return
        asker = next(iter(self._waiting))
        line = self._waiting.pop(asker)
        line.popleft().set_result(worker)
        if line:
            self._waiting[asker] = line  # At the back.
