"""Tells `hearts doctor` how its requests looked after the proxy. To others, it is not there."""

import hmac
from typing import Final, TypedDict

from fastapi import APIRouter, HTTPException, Request, WebSocket
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse

from hearts.web.context import site_of
from hearts.web.rendering import PLAYER_COOKIE, remember

PATH: Final = "/healthz/proxy"
HEADER: Final = "x-hearts-doctor"

router = APIRouter(include_in_schema=False)


class Seen(TypedDict):
    client: str
    is_trusted: bool
    """Whether `client` was taken from `forwarded_for`."""
    forwarded_for: str
    scheme: str
    host: str
    has_cookie: bool
    public_url: str | None


def proof_for(site_key: str) -> str:
    """Only someone who can read the site's database has it."""
    return hmac.digest(site_key.encode(), b"doctor", "sha256").hex()


@router.get(PATH)
async def as_seen(request: Request) -> JSONResponse:
    if not _is_doctor(request):
        raise HTTPException(404)
    host, port = request.client or ("", 0)
    forwarded_for = ", ".join(request.headers.getlist("x-forwarded-for"))
    seen = Seen(
        client=host,
        # A real connection has a port, and a header seldom names one.
        is_trusted=host in forwarded_for and (not port or f":{port}" in forwarded_for),
        forwarded_for=forwarded_for,
        scheme=request.url.scheme,
        host=request.headers.get("host", ""),
        has_cookie=PLAYER_COOKIE in request.cookies,
        public_url=site_of(request).settings.public_url,
    )
    response = JSONResponse(seen, headers={"cache-control": "no-store"})
    remember(request, response, "doctor")
    return response


@router.websocket(PATH)
async def echo(socket: WebSocket) -> None:
    if _is_doctor(socket):
        await socket.accept()
        if (message := await socket.receive())["type"] == "websocket.disconnect":
            return
        await socket.send_text(message.get("text") or "")
    await socket.close()


def _is_doctor(connection: HTTPConnection) -> bool:
    proof = proof_for(site_of(connection).database.site_key)
    return hmac.compare_digest(connection.headers.get(HEADER, "").encode(), proof.encode())
