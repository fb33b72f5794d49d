"""A site under a path, such as https://example.org/hearts.

Routes, templates and scripts all write `/rules`. The base path is taken off each request here, and
put on the way out: on redirects and cookies here, on pages by `render`, on a model's `SitePath`,
and in the browser by `lib/paths.js`.
"""

import re
from contextvars import ContextVar
from typing import Annotated, Final
from urllib.parse import urlsplit

from pydantic import PlainSerializer
from starlette.datastructures import URL, Headers
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_base: Final = ContextVar("base_path", default="")
# Users' text cannot match: its quotation marks are escaped.
_ADDRESS_IN_PAGE: Final = re.compile(r'\s(?:href|src|action|formaction)="(?=/(?!/))')


def with_base(path: str) -> str:
    return _base.get() + path


SitePath = Annotated[str, PlainSerializer(with_base)]
"""A path in an answer, written from the site's root."""
FullUrl = str
"""An address in an answer that begins with `shared_origin`, and so has the base already."""


def page_with_base(page: str) -> str:
    base = _base.get()
    return _ADDRESS_IN_PAGE.sub(lambda found: found[0] + base, page) if base else page


class UnderBasePath:
    """A request without the base is served too: a proxy may take it off, and a probe omit it."""

    def __init__(self, app: ASGIApp, base: str) -> None:
        self._app = app
        self._base = base

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] == "http" and scope["path"] == self._base:
            # The service worker's scope ends in a slash.
            home = URL(path=f"{self._base}/", query=scope["query_string"].decode("latin-1"))
            return await RedirectResponse(home, 308)(scope, receive, send)
        if scope["path"].startswith(f"{self._base}/"):
            scope = {**scope, "path": scope["path"].removeprefix(self._base)}
        scope["headers"] = [_own_cookies_last(*header) for header in scope["headers"]]
        host = Headers(scope=scope).get("host", "")

        async def send_with_base(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    self._moved(name, value, host) for name, value in message["headers"]
                ]
            await send(message)

        before = _base.set(self._base)
        try:
            await self._app(scope, receive, send_with_base)
        finally:
            _base.reset(before)

    def _moved(self, name: bytes, value: bytes, host: str) -> tuple[bytes, bytes]:
        if name == b"set-cookie":
            return name, value.replace(b"; Path=/", f"; Path={self._base}/".encode())
        if name == b"location":
            url = urlsplit(value.decode("latin-1"))
            is_own = url.netloc in ("", host) and url.path.startswith("/")
            if is_own and not url.path.startswith(f"{self._base}/"):
                moved = url._replace(scheme="", netloc="", path=self._base + url.path)
                return name, moved.geturl().encode("latin-1")
        return name, value


def _own_cookies_last(name: bytes, value: bytes) -> tuple[bytes, bytes]:
    """A browser sends ours before those of a site at the host's root, and the last one counts."""
    return name, b"; ".join(reversed(value.split(b"; "))) if name == b"cookie" else value
