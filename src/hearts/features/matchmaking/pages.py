"""The pages that lead to a seat."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from hearts.features.matchmaking.api import find_table
from hearts.table.refusal import Refusal
from hearts.web.context import Services
from hearts.web.i18n import language_of
from hearts.web.refusals import describe, status_of
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)

_LONGEST_CODE = 40


@router.get("/play")
async def against_bots(request: Request) -> Response:
    return render(request, "matchmaking/setup.html", with_friends=False)


@router.get("/friends")
async def with_friends(request: Request) -> Response:
    return render(request, "matchmaking/setup.html", with_friends=True)


@router.get("/lobby")
async def lobby(request: Request, site: Services) -> Response:
    if not site.settings.public_tables:
        raise Refusal("turned_off")
    return render(request, "matchmaking/lobby.html")


@router.get("/join")
@router.get("/join/{code}")
async def join(request: Request, site: Services, code: str = "") -> Response:
    code = code.strip()[:_LONGEST_CODE]
    if not code:
        return render(request, "matchmaking/join.html", code="", problem=None)
    try:
        return RedirectResponse((await find_table(code, request, site)).url, 303)
    except Refusal as refusal:
        problem = describe(refusal, language_of(request))["message"]
        return render(
            request, "matchmaking/join.html", status=status_of(refusal), code=code, problem=problem
        )
