"""A private site answers only its players. Becoming one takes an invitation."""

from collections.abc import Collection
from contextlib import suppress
from typing import Final

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import RedirectResponse
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from hearts.accounts import invitations
from hearts.table.refusal import Refusal
from hearts.web import proxy_check
from hearts.web.context import Services, Visitor, identify
from hearts.web.i18n import language_of
from hearts.web.refusals import EXPECTED, as_refusal, describe, refuse, status_of
from hearts.web.rendering import PLAYER_COOKIE, render

router = APIRouter(include_in_schema=False)

OPEN_PATHS: Final = (
    invitations.PAGE,
    # An operator's tools. The last two have guards of their own.
    "/healthz",
    "/livez",
    "/metrics",
    proxy_check.PATH,
    # Browsers and crawlers fetch these with no cookie. None says anything of the site's people.
    "/favicon.ico",
    "/manifest.webmanifest",
    "/offline",
    "/robots.txt",
    "/sw.js",
)


class PlayersOnly:
    """Around the router, so that a new route is closed unless it asks to be open."""

    def __init__(self, app: ASGIApp, ways_in: Collection[str]) -> None:
        self._app = app
        self._open = {*OPEN_PATHS, *ways_in}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        connection.state.may_be_outsider = True
        if scope["path"] not in self._open and not scope["path"].startswith("/static/"):
            try:
                if not await identify(connection):
                    raise Refusal("invitation_needed")
            except EXPECTED as error:
                return await _turn_away(as_refusal(error), scope, receive, send)
            connection.state.may_be_outsider = False
        return await self._app(scope, receive, send)


@router.get(invitations.PAGE)
async def invitation(request: Request, site: Services, visitor: Visitor) -> Response:
    if visitor or not site.settings.private:
        return RedirectResponse("/#content", 303)  # With no fragment, the secret would come along.
    return _page(request, is_invited=True)


async def _turn_away(refusal: Refusal, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        socket = WebSocket(scope, receive, send)
        with suppress(WebSocketDisconnect):
            await socket.accept()  # A browser cannot read why a handshake failed.
            await socket.send_json(describe(refusal, language_of(socket)))
            await socket.close(4000 + status_of(refusal))
        return
    request = Request(scope, receive)
    is_page = request.method == "GET" and not scope["path"].startswith("/api/")
    if is_page and refusal.code == "invitation_needed":
        response = _page(request, is_invited=False)
    else:
        response = await refuse(request, refusal)
    await response(scope, receive, send)


def _page(request: Request, is_invited: bool) -> Response:
    status = 200 if is_invited else 403
    return render(
        request,
        "private.html",
        status=status,
        is_invited=is_invited,
        was_here=PLAYER_COOKIE in request.cookies,
        logged_out=False,
    )
