"""What routes depend on: the site's services, the caller and the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
from hearts.table.table import Table
from hearts.web.addresses import client_address
from hearts.web.feature import Feature
from hearts.web.notices import NoticeBoard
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
    notices: NoticeBoard = field(default_factory=NoticeBoard)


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


async def check_unsealed(site: Site, table: Table, player: str | None) -> None:
    """Refuse a table whose cards this player, or with None anyone, may not yet see in full."""
    if table.format.sealed:
        for feature in site.features.values():
            if feature.unseals and await feature.unseals(site, table, player):
                return
        raise Refusal("cards_hidden")


async def table_to_attend(site: Site, table_id: str, player: str | None) -> LiveTable:
    """A table, for one of its players or a spectator."""
    live = await site.tables.get(table_id.strip().lower())
    if live.table.format.sealed and player not in live.table.people:
        await check_unsealed(site, live.table, player)
    return live


_TableId = Annotated[str, Path(alias="id")]


async def _table(table_id: _TableId, request: Request, site: Services) -> LiveTable:
    live = await site.tables.get(table_id.strip().lower())
    if live.table.format.sealed:
        caller = await identify(request)
        await check_unsealed(site, live.table, caller.id if caller else None)
    return live


TableInPath = Annotated[LiveTable, Depends(_table)]
"""The live table that the path's `{id}` names, unless it is sealed against the caller."""


async def _attended(table_id: _TableId, site: Services, visitor: Visitor) -> LiveTable:
    live = await table_to_attend(site, table_id, visitor.id if visitor else None)
    live.note_there(visitor.id if visitor else None)
    if len(live.table.people) > 1 or live.table.stage == "waiting":
        await live.take_attendance()
    return live


AttendedTable = Annotated[LiveTable, Depends(_attended)]
"""The same, with the caller counted as there, and knowing who else is. It lets in the players of
a sealed table, so a route must show them only their own view."""
