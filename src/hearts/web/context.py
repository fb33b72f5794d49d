"""What routes depend on: the site's services, the caller and the table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Request
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from hearts.accounts import players
from hearts.accounts.players import Identity
from hearts.jobs.queue import JobQueue
from hearts.live.cluster.peers import Peers
from hearts.live.last_seen import ANYWHERE
from hearts.live.registry import Registry
from hearts.live.table import LiveTable
from hearts.store.database import Database
from hearts.table.refusal import Refusal
from hearts.web.addresses import client_address
from hearts.web.feature import Feature
from hearts.web.rendering import PLAYER_COOKIE
from hearts.web.settings import SiteSettings
from hearts.web.throttle import Throttle


@dataclass(frozen=True, slots=True)
class Site:
    settings: SiteSettings
    features: Mapping[str, Feature]
    database: Database
    peers: Peers
    tables: Registry
    jobs: JobQueue
    throttle: Throttle


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


async def identify(connection: HTTPConnection) -> Identity | None:
    """The caller. A wrong bearer token is refused; a cookie that no longer works is ignored."""
    database = site_of(connection).database
    if (token := _bearer(connection)) is not None:
        if player := await players.identify(database, token):
            return player
        raise Refusal("unauthorized")
    cookie = connection.cookies.get(PLAYER_COOKIE)
    return await players.identify(database, cookie) if cookie else None


def token_of(connection: HTTPConnection) -> str:
    """Empty if there is none."""
    bearer = _bearer(connection)
    return connection.cookies.get(PLAYER_COOKIE, "") if bearer is None else bearer


def _bearer(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


async def limit_address(connection: HTTPConnection, rate: str, action: str) -> None:
    await site_of(connection).throttle.check(rate, action, client_address(connection))


async def _site(request: Request) -> Site:
    return site_of(request)


async def _visitor(
    request: Request, _in_openapi: Annotated[object, Depends(HTTPBearer(auto_error=False))]
) -> Identity | None:
    visitor = await identify(request)
    if PLAYER_COOKIE in request.cookies and _bearer(request) is None:
        request.state.cookie_works = visitor is not None
    if visitor and "id" not in request.path_params:
        site_of(request).tables.last_seen.note(visitor.id, ANYWHERE)
    return visitor


Services = Annotated[Site, Depends(_site)]
Visitor = Annotated[Identity | None, Depends(_visitor)]
"""The caller, if known."""


async def _caller(visitor: Visitor) -> Identity:
    if visitor is None:
        raise Refusal("unauthorized")
    return visitor


Caller = Annotated[Identity, Depends(_caller)]


async def _writing_caller(caller: Caller, site: Services) -> Identity:
    await site.throttle.check(site.settings.write_rate, "write", caller.id)
    return caller


WritingCaller = Annotated[Identity, Depends(_writing_caller)]
"""The caller of a route that changes something, held to the write rate."""


async def _table(table_id: Annotated[str, Path(alias="id")], site: Services) -> LiveTable:
    return await site.tables.get(table_id.strip().lower())


TableInPath = Annotated[LiveTable, Depends(_table)]
"""The live table that the path's `{id}` names."""


async def _attended(live: TableInPath, visitor: Visitor) -> LiveTable:
    live.note_there(visitor.id if visitor else None)
    if len(live.table.people) > 1 or live.table.stage == "waiting":
        await live.take_attendance()
    return live


AttendedTable = Annotated[LiveTable, Depends(_attended)]
"""The same, with the caller counted as there, and knowing who else is."""
