"""Holds every request and socket to its address's fair share."""

import asyncio
import time
from typing import Final
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from hearts.fair_share import CALL, IN_SCOPE, Call, Share
from hearts.live.timing import timed
from hearts.table.refusal import Refusal
from hearts.web.addresses import address_of
from hearts.web.i18n import language_of
from hearts.web.refusals import describe, status_of
from hearts.web.rendering import PLAYER_COOKIE

MOST_WAITING: Final = 4000
"""Room for a class to fetch every file of a page at once."""
_KEPT_SECONDS: Final = 120


class Sharing:
    def __init__(self, app: ASGIApp, part_of_a_core: float) -> None:
        self._app = app
        self._part = part_of_a_core
        # A share lasts while a request, a socket or a table has it, and for a while in any case.
        self._shares: WeakValueDictionary[str, Share] = WeakValueDictionary()
        self._recent: dict[str, Share] = {}
        self._earlier: dict[str, Share] = {}
        self._forget_at = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        share = self._share_of(address_of(scope))
        call = Call(share)
        CALL.set(call)
        scope[IN_SCOPE] = share
        if share.waiting >= MOST_WAITING:
            return await _turn_away(scope, receive, send)
        if not share.begin(call):
            await share.wait(_caller(scope), call)
        try:
            await timed(self._app(scope, receive, send), share.charge)
        finally:
            # Not at once, or requests that never wait would all run before any table's timer.
            asyncio.get_running_loop().call_soon(share.end, call)

    def _share_of(self, address: str) -> Share:
        if (now := time.monotonic()) > self._forget_at:
            self._earlier, self._recent, self._forget_at = self._recent, {}, now + _KEPT_SECONDS
        if not (share := self._recent.get(address)):
            share = self._shares.setdefault(address, Share(address, self._part))
            self._recent[address] = share
        return share


def _caller(scope: Scope) -> str:
    """Who they claim to be. A false claim takes turns only from their own address."""
    connection = HTTPConnection(scope)
    token = connection.headers.get("authorization") or connection.cookies.get(PLAYER_COOKIE)
    return token or scope["path"].lstrip("/").partition("/")[0]


async def _turn_away(scope: Scope, receive: Receive, send: Send) -> None:
    """Never with a page, which would cost as much as to serve the request."""
    if scope["type"] == "websocket":
        await WebSocket(scope, receive, send).close()
    else:
        refusal, language = Refusal("rate_limited"), language_of(HTTPConnection(scope))
        await JSONResponse(describe(refusal, language), status_of(refusal))(scope, receive, send)
