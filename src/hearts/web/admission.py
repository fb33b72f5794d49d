"""People in a game come first: every other request waits for its turn, and never for long."""

import asyncio
import time
from collections import deque
from typing import Final

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from hearts import metrics
from hearts.live.timing import timed
from hearts.table.refusal import Refusal
from hearts.web.context import site_of
from hearts.web.refusals import refuse

_NEVER_WAITS: Final = ("/api/tables/", "/tables/", "/static/", "/healthz", "/livez", "/metrics")
_A_TURN: Final = 2
"""Between two turns of the event loop, every move that has come is dealt with."""
_PATIENCE_SECONDS: Final = 1


class Admission:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._line: deque[tuple[asyncio.Future[bool], float]] = deque()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith(_NEVER_WAITS):
            await self._app(scope, receive, send)
        elif await self._turn():
            capacity = site_of(Request(scope)).tables.capacity
            await timed(self._app(scope, receive, send), capacity.lend)
        else:
            metrics.REQUESTS_REFUSED.inc()
            refusal = await refuse(Request(scope, receive), Refusal("server_full"))
            await refusal(scope, receive, send)

    def _turn(self) -> asyncio.Future[bool]:
        loop = asyncio.get_running_loop()
        if not self._line:
            loop.call_soon(self._let_in)
        self._line.append((loop.create_future(), time.monotonic()))
        return self._line[-1][0]

    def _let_in(self) -> None:
        too_old, left = time.monotonic() - _PATIENCE_SECONDS, _A_TURN
        while self._line and left:
            turn, since = self._line.popleft()
            if not turn.cancelled():
                turn.set_result(since > too_old)
                left -= since > too_old
        if self._line:
            asyncio.get_running_loop().call_soon(self._let_in)
