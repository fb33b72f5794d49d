"""One address's fair share of a node, whatever it asks for and however many players it has.

Its requests run a few at a time, and the processor time that they take is counted. Once it has had
its share, its further work waits, with its callers taking turns. So no route needs a limit of its
own to keep one address from slowing everybody else.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from contextvars import ContextVar
from typing import Final, ParamSpec, TypeVar

from hearts import metrics

P = ParamSpec("P")
T = TypeVar("T")

AT_ONCE: Final = 4
BURST_SECONDS: Final = 4
"""The processor time that an address may save up. A class arrives on less."""
_PLACE_SECONDS: Final = 0.1
"""A request that takes longer is waiting for something, and so holds up no other."""
# Measuring these would cost too much of what they take.
_MESSAGE_SECONDS: Final = 0.0004
_SECONDS_A_SOCKET: Final = 0.000005

IN_SCOPE: Final = "hearts.share"
"""The key of a connection's share in its ASGI scope."""

# One, so that however many ask, the event loop has only one rival.
_THREAD: Final = ThreadPoolExecutor(1, thread_name_prefix="aside")


class Share:
    def __init__(self, address: str, part_of_a_core: float) -> None:
        self.address = address
        self.waiting = 0
        self.sockets = 0
        self.bulky_sockets = 0
        self.tables: dict[str, str | None] = {}
        """Those that it opened or woke, some since ended, each with its maker."""
        self._part = part_of_a_core
        self._paid_at = -math.inf
        """When all its work so far will have been within its share."""
        self._working: dict[Call, float] = {}
        self._lines: dict[str, deque[tuple[asyncio.Future[None], Call | float]]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._long_work = asyncio.Lock()

    @property
    def is_spent(self) -> bool:
        return self._paid_at > time.monotonic()

    def charge(self, seconds: float) -> None:
        saved_since = time.monotonic() - BURST_SECONDS / self._part
        self._paid_at = max(self._paid_at, saved_since) + seconds / self._part

    def spend(self, caller: str, sockets: int) -> asyncio.Future[None] | None:
        """Count a move or a message at a table with so many sockets. Await the answer, if any."""
        seconds = _MESSAGE_SECONDS + sockets * _SECONDS_A_SOCKET
        if self.is_spent:
            return self.wait(caller, seconds)
        self.charge(seconds)
        return None

    @asynccontextmanager
    async def in_turn(self) -> AsyncIterator[None]:
        """For long work: one piece at a time, each once all before it has been paid for.

        Work is charged when it ends, so without this any amount could begin in the meantime.
        """
        self.waiting += 1
        try:
            async with self._long_work:
                await asyncio.sleep(max(self._paid_at - time.monotonic(), 0))
                yield
        finally:
            self.waiting -= 1

    def begin(self, call: "Call") -> bool:
        """Start a request now, or say that it must wait."""
        now = time.monotonic()
        if self._lines or self._free_at(now) > now:
            return False
        self._working[call] = now
        return True

    def wait(self, caller: str, work: "Call | float") -> asyncio.Future[None]:
        """Done when a request has its place, or so many seconds of work may go ahead."""
        let_in = asyncio.get_running_loop().create_future()
        self._lines.setdefault(caller, deque()).append((let_in, work))
        self.waiting += 1
        metrics.SHARE_WAITS.inc()
        if not self._timer:
            self._let_in()
        return let_in

    def end(self, call: "Call") -> None:
        if self._working.pop(call, None) is not None and self._lines:
            self._let_in()

    def _free_at(self, now: float) -> float:
        while len(self._working) >= AT_ONCE:
            oldest, began = next(iter(self._working.items()))
            if began + _PLACE_SECONDS > now:
                return max(self._paid_at, began + _PLACE_SECONDS)
            del self._working[oldest]
        return self._paid_at

    def _let_in(self) -> None:
        if self._timer:
            self._timer.cancel()
        now, self._timer = time.monotonic(), None
        while self._lines:
            if (early := self._free_at(now) - now) > 0:
                self._timer = asyncio.get_running_loop().call_later(early, self._let_in)
                return
            line = self._lines.pop(caller := next(iter(self._lines)))
            let_in, work = line.popleft()
            self.waiting -= 1
            if line:
                self._lines[caller] = line  # At the back.
            if not let_in.cancelled():
                let_in.set_result(None)
                if isinstance(work, Call):
                    self._working[work] = now
                else:
                    self.charge(work)


class Call:
    """One request."""

    __slots__ = ("share",)

    def __init__(self, share: Share) -> None:
        self.share = share


CALL: Final[ContextVar[Call | None]] = ContextVar("call", default=None)
"""The request that caused whatever is running. None for the node's own work, or with no limits."""


def current() -> Share | None:
    call = CALL.get()
    return call.share if call else None


def step_aside() -> None:
    """Give up this request's place before a long wait, such as for news or a queue of its own."""
    if call := CALL.get():
        call.share.end(call)


def in_turn() -> AbstractAsyncContextManager[None]:
    """For work that grows with a game or a history. Never wait for it under a table's lock."""
    return share.in_turn() if (share := current()) else nullcontext()


async def aside(work: Callable[..., T], *args: object) -> T:
    """Do what is too slow for the event loop, in its turn and at the present request's cost."""
    async with in_turn():
        return await asyncio.get_running_loop().run_in_executor(_THREAD, charged(work), *args)


def charged(work: Callable[P, T]) -> Callable[P, T]:
    """Work for another thread, counted towards the present request's share."""
    if (share := current()) is None:
        return work

    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        began = time.thread_time()
        try:
            return work(*args, **kwargs)
        finally:
            share.charge(time.thread_time() - began)

    return run
