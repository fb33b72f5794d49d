"""Guests, and the caller's own details."""

import re
import secrets
import time

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from hearts.accounts import chips, invitations, moderation, players
from hearts.accounts.players import Identity
from hearts.accounts.text import clean_name
from hearts.features.players import profiles
from hearts.store.database import Connection
from hearts.table.refusal import Refusal
from hearts.table.table import Phase
from hearts.web import days
from hearts.web.context import Caller, Services, Site, WritingCaller, limit_address
from hearts.web.i18n import LANGUAGES, N_, language_of, translate
from hearts.web.models import Body, Link, table_path
from hearts.web.rendering import PLAYER_COOKIE, remember

router = APIRouter(prefix="/api", tags=["players"])

_GUEST_NAME = N_("Guest %(number)s")


class NewGuest(Body):
    name: str | None = None
    invitation: str | None = Field(None, description="The link, on a private site")


class NewName(Body):
    name: str


class Rating(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    value: int
    provisional: bool
    games: int


class Me(BaseModel):
    id: str
    name: str
    username: str | None
    chips: int
    reserved: int
    can_top_up: bool
    rating: Rating | None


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
    if not site.settings.private:
        player, token = await players.add_guest(site.database, name)
    elif body and body.invitation:
        player, token = await site.database.write(invitations.accept, body.invitation, name)
    else:
        raise Refusal("invitation_needed")
    remember(request, response, token)
    return Guest(id=player.id, name=player.name, token=token)


@router.get("/me")
async def me(request: Request, response: Response, caller: Caller, site: Services) -> Me:
    """The caller. `chips` leaves out what is reserved at tables."""
    if (token := request.cookies.get(PLAYER_COOKIE)) and "authorization" not in request.headers:
        remember(request, response, token)
    return await site.database.read(describe, caller, time.time())


@router.patch("/me")
async def rename(body: NewName, caller: WritingCaller, site: Services) -> Me:
    """Change the caller's name, at their tables too."""
    await site.database.read(moderation.check_not_muted, caller.id)
    player = await change_name(site, caller, body.name)
    return await site.database.read(describe, player, time.time())


@router.post("/me/top-up")
async def top_up(caller: WritingCaller, site: Services) -> Me:
    """Bring the caller's chips back to 1,000: once a day, when they have under 30 in all."""
    await site.database.write(chips.top_up, caller.id, time.time(), days.zone())
    return await site.database.read(describe, caller, time.time())


@router.get("/me/tables")
async def own_tables(caller: Caller, site: Services) -> OwnTables:
    """The caller's latest unfinished tables."""
    tables = await site.tables.of_player(caller.id)
    return OwnTables(
        tables=[OwnTable(id=each.id, url=table_path(each.id), phase=each.phase) for each in tables]
    )


async def change_name(site: Site, player: Identity, name: str) -> Identity:
    renamed = player._replace(name=clean_name(name))
    await site.database.write(players.rename, player.id, renamed.name)
    site.tables.rename(renamed)
    return renamed


def describe(db: Connection, player: Identity, now: float) -> Me:
    username, balance, rating, _ = profiles.standing(db, player.id, now)
    return Me(
        id=player.id,
        name=player.name,
        username=username,
        chips=balance.chips,
        reserved=balance.reserved,
        can_top_up=balance.can_top_up(now),
        rating=Rating.model_validate(rating) if rating else None,
    )


def has_given_name(player: Identity) -> bool:
    """Whether they still go by the name that the site made up for them."""
    name = re.sub("[0-9]{4}", "#", player.name)
    return any(name == translate(language, _GUEST_NAME, number="#") for language in LANGUAGES)
