"""The pages that lead to a seat."""

import time
from typing import Final

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from hearts.accounts.players import Identity
from hearts.features.matchmaking import pasted
from hearts.features.matchmaking.api import find_table
from hearts.live.ids import CODE_LENGTH
from hearts.table.refusal import Refusal
from hearts.web.context import Services, Site, Visitor
from hearts.web.figures import Formats
from hearts.web.i18n import language_of, translate
from hearts.web.models import table_path
from hearts.web.own_games import own_games
from hearts.web.refusals import describe, status_of
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)

_LONGEST_PASTE: Final = 1000


@router.get("/play")
async def against_bots(request: Request, site: Services, visitor: Visitor) -> Response:
    return await _form(request, site, visitor, "bots")


@router.get("/friends")
async def with_friends(request: Request, site: Services, visitor: Visitor) -> Response:
    public = "public" in request.query_params and site.settings.public_tables
    return await _form(request, site, visitor, "anyone" if public else "friends")


@router.get("/lobby")
async def lobby(request: Request, site: Services, visitor: Visitor) -> Response:
    if not site.settings.public_tables:
        raise Refusal("turned_off")
    return await _form(request, site, visitor, "anyone")


@router.get("/waiting")
async def waiting(request: Request, site: Services, _visitor: Visitor) -> Response:
    if not site.settings.public_tables:
        raise Refusal("turned_off")
    return render(request, "matchmaking/waiting.html")


@router.get("/join")
@router.get("/join/{code}")
async def join(request: Request, site: Services, code: str = "") -> Response:
    typed, language = code.strip()[:_LONGEST_PASTE], language_of(request)
    if not typed:
        return render(request, "matchmaking/join.html", code="", problem=None)
    try:
        if path := await _path_named(typed, request, site):
            return RedirectResponse(path, 303)
        status, problem = 404, _why_not(typed, language)
    except Refusal as refusal:
        status, problem = status_of(refusal), describe(refusal, language)["message"]
    return render(request, "matchmaking/join.html", status=status, code=typed, problem=problem)


async def _form(request: Request, site: Site, visitor: Identity | None, opening: str) -> Response:
    """Whoever presses Back in a waiting room lands here, and must not open a second unawares."""
    now = time.time()
    games = await own_games(site, visitor.id, now) if visitor else []
    page = render(
        request,
        "matchmaking/setup.html",
        opening=opening,
        waiting=[game for game in games if game.status == "waiting"][:1],
        show=Formats(language_of(request)),
        now=now,
    )
    page.headers["Cache-Control"] = "no-store"  # Or Back would show it as it was before.
    return page


async def _path_named(typed: str, request: Request, site: Site) -> str | None:
    if link := pasted.table_link(typed):
        return table_path((await site.tables.get(link.id)).table.id) + link.rest
    code = pasted.code_in(typed)
    return (await find_table(code, request, site)).url if code else None


def _why_not(typed: str, language: str) -> str:
    if pasted.has_link(typed):
        return translate(language, "That link does not lead to a table. Was all of it copied?")
    return translate(language, "A code has %(count)s letters and digits.", count=CODE_LENGTH)
