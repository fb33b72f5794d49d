"""What routes depend on: the site's services, the caller and the table."""

from dataclasses import dataclass
from typing import Annotated, Final

from fastapi import Depends, Path, Request, Response
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from hearts.accounts.players import Players
from hearts.hall.hall import Hall
from hearts.hall.peers import Peers
from hearts.hall.room import Room
from hearts.hall.usher import Usher
from hearts.store.database import Database
from hearts.store.players import Player
from hearts.table.refusal import Refusal
from hearts.web.addresses import client_address
from hearts.web.rendering import PLAYER_COOKIE
from hearts.web.settings import Settings
from hearts.web.throttle import Throttle

_COOKIE_SECONDS: Final = 400 * 24 * 3600  # The longest that browsers keep one.


@dataclass(frozen=True, slots=True)
class Site:
    settings: Settings
    database: Database
    players: Players
    peers: Peers
    hall: Hall
    usher: Usher
    throttle: Throttle


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


async def identify(connection: HTTPConnection) -> Player | None:
    """The caller. A wrong bearer token is refused; a cookie that no longer works is ignored."""
    players = site_of(connection).players
    if header := connection.headers.get("authorization"):
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() == "bearer":
            if player := await players.with_token(token.strip()):
                return player
            raise Refusal("unauthorized")
    cookie = connection.cookies.get(PLAYER_COOKIE)
    return await players.with_token(cookie) if cookie else None


def remember(request: Request, response: Response, token: str) -> None:
    response.set_cookie(
        PLAYER_COOKIE,
        token,
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https",
    )


async def limit_address(connection: HTTPConnection, rate: str, action: str) -> None:
    await site_of(connection).throttle.check(rate, action, client_address(connection))


async def _site(request: Request) -> Site:
    return site_of(request)


async def _visitor(
    request: Request, _in_openapi: Annotated[object, Depends(HTTPBearer(auto_error=False))]
) -> Player | None:
    return await identify(request)


Services = Annotated[Site, Depends(_site)]
Visitor = Annotated[Player | None, Depends(_visitor)]
"""The caller, if known."""


async def _caller(visitor: Visitor) -> Player:
    if visitor is None:
        raise Refusal("unauthorized")
    return visitor


Caller = Annotated[Player, Depends(_caller)]


async def _writer(caller: Caller, site: Services) -> Player:
    await site.throttle.check(site.settings.write_rate, "write", caller.id)
    return caller


Writer = Annotated[Player, Depends(_writer)]
"""The caller of a route that changes something, held to the write rate."""


async def _room(table_id: Annotated[str, Path(alias="id")], site: Services) -> Room:
    return await site.hall.room(table_id.strip().lower())


TableRoom = Annotated[Room, Depends(_room)]
"""The live table that the path's `{id}` names."""
