"""Guests, and the caller's own details."""

import secrets

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from hearts.store import tables
from hearts.table.table import Phase
from hearts.web.api.models import Body, Link, table_path
from hearts.web.context import Caller, Services, Writer, limit_address, remember
from hearts.web.i18n import N_, language_of, translate
from hearts.web.rendering import PLAYER_COOKIE

router = APIRouter(prefix="/api", tags=["players"])

_GUEST_NAME = N_("Guest %(number)s")
_TABLES_SHOWN = 10


class NewGuest(Body):
    name: str | None = None


class NewName(Body):
    name: str


class Me(BaseModel):
    id: str
    name: str


class Guest(BaseModel):
    id: str
    name: str
    token: str


class OwnTable(Link):
    phase: Phase


class OwnTables(BaseModel):
    tables: list[OwnTable]


@router.post("/guests")
async def make_guest(
    request: Request, response: Response, site: Services, body: NewGuest | None = None
) -> Guest:
    """Make a player. A browser is also given the token as a cookie."""
    await limit_address(request, site.settings.guest_rate, "guest")
    name = (body and body.name and body.name.strip()) or translate(
        language_of(request), _GUEST_NAME, number=1000 + secrets.randbelow(9000)
    )
    player, token = await site.players.add_guest(name)
    remember(request, response, token)
    return Guest(id=player.id, name=player.name, token=token)


@router.get("/me")
async def me(request: Request, response: Response, caller: Caller) -> Me:
    """The caller."""
    if (token := request.cookies.get(PLAYER_COOKIE)) and "authorization" not in request.headers:
        remember(request, response, token)
    return Me(id=caller.id, name=caller.name)


@router.patch("/me")
async def rename(body: NewName, caller: Writer, site: Services) -> Me:
    """Change the caller's name, at their tables too."""
    player = await site.players.rename(caller, body.name)
    site.hall.rename(player)
    return Me(id=player.id, name=player.name)


@router.get("/me/tables")
async def own_tables(caller: Caller, site: Services) -> OwnTables:
    """The caller's latest unfinished tables."""
    found = []
    for sitting in (await site.database.read(tables.sittings_of, caller.id))[:_TABLES_SHOWN]:
        table = await site.hall.peek(sitting.table_id)
        found.append(OwnTable(id=table.id, url=table_path(table.id), phase=table.phase))
    return OwnTables(tables=found)
