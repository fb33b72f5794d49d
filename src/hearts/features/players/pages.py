"""Profiles, the statement, the leaderboard and the account page."""

import time
from functools import partial
from typing import Any, Final

from fastapi import APIRouter, Request, Response

from hearts.accounts import entries, login_links, passwords, players, rating_formula
from hearts.accounts.history import Section
from hearts.accounts.players import Identity
from hearts.features.players import history_api, profiles
from hearts.features.players.history_api import Before
from hearts.store import log
from hearts.store.database import Connection
from hearts.table import formats
from hearts.web.context import Services, Site, Visitor
from hearts.web.figures import Formats, chart
from hearts.web.i18n import language_of
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)

GAMES_A_PAGE: Final = 10
LINES_A_PAGE: Final = 25

_LIMITS: Final = {
    "starting_chips": entries.STARTING_CHIPS,
    "top_up_below": entries.TOP_UP_BELOW,
    "provisional_games": rating_formula.PROVISIONAL_GAMES,
    "opponents_needed": rating_formula.OPPONENTS_NEEDED,
    "most_from_one": rating_formula.MOST_FROM_ONE,
    "shortest_password": passwords.PASSWORD_LENGTHS.start,
}


@router.get("/profile")
async def own_profile(
    request: Request,
    visitor: Visitor,
    site: Services,
    section: Section | None = None,
    before: Before = None,
) -> Response:
    if visitor is None:
        return _render(request, "newcomer")
    shown = await site.database.read(_profile, visitor.id, True, section, before)
    added = await site.database.read(_added_by_features, site, visitor.id)
    return _render(request, "profile", added=added, **shown)


@router.get("/players/{player}")
async def public_profile(
    request: Request,
    visitor: Visitor,
    site: Services,
    player: str,
    section: Section | None = None,
    before: Before = None,
) -> Response:
    shown = await site.database.read(_profile, player.strip().lower(), False, section, before)
    return _render(request, "profile", added={}, visitor=visitor, **shown)


@router.get("/profile/statement")
async def statement(
    request: Request, visitor: Visitor, site: Services, before: Before = None
) -> Response:
    if visitor is None:
        return _render(request, "newcomer")
    lines = await site.database.read(history_api.lines, visitor.id, before, LINES_A_PAGE)
    standing = await _standing(site, visitor)
    return _render(request, "statement", lines=lines, standing=standing, before=before)


@router.get("/leaderboard")
async def leaderboard(request: Request, visitor: Visitor, site: Services) -> Response:
    leaders = await site.database.read(profiles.leaderboard)
    standing = await _standing(site, visitor)
    return _render(request, "leaderboard", leaders=leaders, visitor=visitor, standing=standing)


@router.get("/account")
async def account(request: Request, visitor: Visitor, site: Services) -> Response:
    standing = await _standing(site, visitor)
    links = await site.database.read(login_links.from_operators, visitor.id) if visitor else []
    tokens = await site.database.read(players.tokens_of, visitor.id) if visitor else {}
    return _render(
        request,
        "account",
        visitor=visitor,
        username=standing and standing.username,
        links=links,
        other_devices=len(tokens) - 1,
        now=time.time(),
    )


@router.get(login_links.PAGE)
async def login_link(request: Request, visitor: Visitor) -> Response:
    """The same for every link, so that a preview learns nothing and uses nothing up."""
    return _render(request, "login-link", visitor=visitor, logged_out=False)


async def _standing(site: Site, visitor: Identity | None) -> profiles.Standing | None:
    if visitor is None:
        return None
    return await site.database.read(profiles.standing, visitor.id, time.time())


def _profile(
    db: Connection, player: str, own: bool, section: Section | None, before: int | None
) -> dict[str, Any]:
    profile, now = profiles.profile(db, player), time.time()
    section = section or ("rated" if profile.rating and not own else None)
    section = section or profiles.latest_section(db, player)
    # A table's id is its invitation, so others see only the games that were played in public.
    listed = own or section == "rated"
    games = profiles.past_games(db, player, section, before, GAMES_A_PAGE + 1) if listed else []
    return {
        "profile": profile,
        "standing": profiles.standing(db, player, now) if own else None,
        "has_staked": own and _has_staked(db, player),
        "now": now,
        "chart": chart(profile.rating_history) if profile.rating else None,
        "section": section,
        "listed": listed,
        "games": games[:GAMES_A_PAGE],
        "options_of": log.first_options(db, [game.table for game in games if game.mark]),
        "more": len(games) > GAMES_A_PAGE,
        "before": before,
        "format_of": partial(formats.find, "private"),
    }


def _added_by_features(db: Connection, site: Site, player: str) -> dict[str, object]:
    return {name: each.profile(db, player) for name, each in site.features.items() if each.profile}


def _has_staked(db: Connection, player: str) -> bool:
    return any(line.kind != "welcome" for line in history_api.lines(db, player, limit=1))


def _render(request: Request, page: str, **context: Any) -> Response:
    show = Formats(language_of(request))
    return render(request, f"players/{page}.html", show=show, **_LIMITS, **context)
