"""Checks on every request before a route sees it, and headers on every answer."""

import re
from collections.abc import Mapping
from typing import Final

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from hearts.table.refusal import Refusal
from hearts.web.refusals import refuse
from hearts.web.settings import SiteSettings

_POLICY: Final = (
    "default-src 'self'; connect-src 'self'{sockets}; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_HEADERS: Final = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_PLAIN_HOST: Final = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
_READS: Final = ("GET", "OPTIONS")


class Guards:
    def __init__(self, app: ASGIApp, settings: SiteSettings, uploads: Mapping[str, int]) -> None:
        self._app = app
        self._settings = settings
        self._uploads = uploads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            if scope["method"] == "HEAD":
                scope = {**scope, "method": "GET"}  # The server leaves the body out.
            await self._guard_request(Request(scope, receive), send)
        elif scope["type"] == "websocket" and is_foreign(HTTPConnection(scope), self._settings):
            await WebSocket(scope, receive, send).close()
        else:
            await self._app(scope, receive, send)

    async def _guard_request(self, request: Request, send: Send) -> None:
        scope, receive = request.scope, request.receive

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_headers_for(request)]
            await send(message)

        if request.method not in _READS:
            try:
                if is_foreign(request, self._settings):
                    raise Refusal("bad_origin")
                receive = _replaying(await self._body(request), receive)
            except Refusal as refusal:
                await (await refuse(request, refusal))(scope, receive, send_with_headers)
                return
            except ClientDisconnect:
                return
            # Every body is JSON, whatever `curl -d` calls it.
            headers = [header for header in scope["headers"] if header[0] != b"content-type"]
            scope["headers"] = [*headers, (b"content-type", b"application/json")]
        await self._app(scope, receive, send_with_headers)

    async def _body(self, request: Request) -> bytes:
        body, limit = b"", self._uploads.get(request.scope["path"], self._settings.message_bytes)
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise Refusal("too_large", limit=limit)
        return body


def is_foreign(connection: HTTPConnection, settings: SiteSettings) -> bool:
    """Whether a browser sent this on behalf of another site. Programs name no origin."""
    origin = connection.headers.get("origin")
    if origin is None:
        return connection.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    own = origin.lower().partition("://")[2] == connection.headers.get("host", "?").lower()
    return not own and origin.lower() != settings.public_origin


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _headers_for(request: Request) -> list[tuple[bytes, bytes]]:
    # Older Safaris do not count the site's own sockets as 'self'. Only a page opens any.
    host = request.headers.get("host", "")
    is_page = not request.scope["path"].startswith(("/api/", "/static/"))
    sockets = f" ws://{host} wss://{host}" if is_page and _PLAIN_HOST.fullmatch(host) else ""
    headers = [*_HEADERS, (b"content-security-policy", _POLICY.format(sockets=sockets).encode())]
    if request.scope["path"].startswith("/api/"):
        headers.append((b"cache-control", b"no-store"))
    return headers
