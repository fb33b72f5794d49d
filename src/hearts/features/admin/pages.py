"""The operators' pages. They come whole from the server, and their forms call `api.py`."""

import time
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import Annotated, Any, Final

from babel.dates import format_date, format_timedelta
from babel.units import format_unit
from fastapi import APIRouter, Query, Request, Response

from hearts import fair_share
from hearts.accounts import chips, history, invitations, login_links, moderation, operators, players
from hearts.features.admin import (
    activity,
    closing,
    finding,
    nodes,
    notices,
    reported_clubs,
    reported_tournaments,
    reports,
)
from hearts.features.admin.access import OPERATORS_ONLY, Acting
from hearts.features.admin.api import LONGEST_TEXT, Key
from hearts.features.admin.finding import FoundTable
from hearts.features.admin.reports import Complaint
from hearts.store import tables
from hearts.store.database import Connection
from hearts.table.refusal import Refusal
from hearts.web.context import Services, Site
from hearts.web.figures import Formats
from hearts.web.i18n import language_of, locale_of
from hearts.web.rendering import render

router = APIRouter(prefix="/admin", include_in_schema=False, dependencies=OPERATORS_ONLY)

A_PAGE: Final = 50
_A_GLANCE: Final = 5
_DAYS_SHOWN: Final = 14
_SIZES: Final = ("kilobyte", "megabyte", "gigabyte", "terabyte")

PageNumber = Annotated[int, Query(ge=1, le=100_000)]


class OperatorFormats(Formats):
    def day(self, day: date) -> str:
        return format_date(day, "EEE d MMM", locale=locale_of(self.language))

    def ahead(self, seconds: float) -> str:
        """Such as "in 3 days"."""
        time_left = timedelta(seconds=max(seconds, 1))
        return format_timedelta(
            time_left, threshold=1.5, add_direction=True, locale=locale_of(self.language)
        )

    def size(self, size: int) -> str:
        power = min(max((len(str(size)) - 1) // 3, 1), len(_SIZES))
        unit, locale = f"digital-{_SIZES[power - 1]}", locale_of(self.language)
        return format_unit(size / 1000**power, unit, "short", "#,##0.#", locale)


@router.get("")
async def overview(request: Request, by: Acting, site: Services) -> Response:
    running = await nodes.ask_all(site)
    online = {by.id}.union(*(node["players"] for node in running))

    def read(db: Connection) -> dict[str, Any]:
        live = finding.live_tables(db, {each for node in running for each in node["tables"]})
        return {
            "online": finding.players_with_ids(db, sorted(online)[:A_PAGE]),
            "online_count": len(online),
            "table_count": len(live),
            "days": activity.of_days(db, _DAYS_SHOWN),
            "posted": notices.current(db),
            **_tables(db, live[:_A_GLANCE]),
        }

    sees_all = not site.database.is_shared or site.peers.broker_is_up
    storage = await site.database.storage()
    return await _page(
        request, site, "overview", read, nodes=running, sees_all=sees_all, storage=storage
    )


@router.get("/players")
async def find_players(request: Request, site: Services, q: str = "") -> Response:
    def read(db: Connection) -> dict[str, Any]:
        found = finding.players_matching(db, q, A_PAGE + 1)
        return {"found": found[:A_PAGE], "more": len(found) > A_PAGE}

    return await _page(request, site, "players", read, typed=q)


@router.get("/players/{player}")
async def one_player(request: Request, site: Services, player: Key) -> Response:
    def read(db: Connection) -> dict[str, Any]:
        if not (found := finding.players_with_ids(db, [player])):
            raise Refusal("unknown_player")
        in_play = login_links.games_in_play(db, player)
        seated = {*in_play, *(sitting.table_id for sitting in tables.sittings_of(db, player))}
        acts = operators.latest_acts(db, A_PAGE, player)
        return {
            "player": found[0],
            "games": history.count(db, player),
            "balance": chips.balance(db, player, time.time()),
            "muted_until": moderation.muted_until(db, player),
            "invitation": invitations.of_player(db, player),
            "in_play": in_play,
            "acts": acts,
            **_tables(db, finding.tables_with_ids(db, seated)),
            **_reports(db, reports.listed(db, A_PAGE, about=player), [player]),
        }

    return await _page(request, site, "player", read)


@router.get("/tables")
async def live_tables(
    request: Request, site: Services, q: str = "", page: PageNumber = 1
) -> Response:
    awake = {each for node in await nodes.ask_all(site) for each in node["tables"]}

    def read(db: Connection) -> dict[str, Any]:
        found = finding.tables_matching(db, q) if q.strip() else finding.live_tables(db, awake)
        shown = found[(page - 1) * A_PAGE : page * A_PAGE]
        return {"more": len(found) > page * A_PAGE, **_tables(db, shown)}

    return await _page(request, site, "tables", read, typed=q, page=page)


@router.get("/tournaments")
async def find_tournaments(
    request: Request, site: Services, q: str = "", page: PageNumber = 1
) -> Response:
    def read(db: Connection) -> dict[str, Any]:
        found = reported_tournaments.matching(db, q, A_PAGE + 1, (page - 1) * A_PAGE)
        return {"found": found[:A_PAGE], "more": len(found) > A_PAGE}

    return await _page(request, site, "tournaments", read, typed=q, page=page)


@router.get("/reports")
async def queue(
    request: Request, site: Services, closed: bool = False, page: PageNumber = 1
) -> Response:
    def read(db: Connection) -> dict[str, Any]:
        found = reports.listed(db, A_PAGE + 1, (page - 1) * A_PAGE, closed=closed)
        return {"more": len(found) > A_PAGE, **_reports(db, found[:A_PAGE])}

    kept_days = reports.KEPT_DAYS
    return await _page(
        request, site, "reports", read, closed=closed, page=page, kept_days=kept_days
    )


@router.get("/invitations")
async def working_invitations(request: Request, site: Services) -> Response:
    return await _page(
        request, site, "invitations", lambda db: {"working": invitations.working(db)}
    )


@router.get("/log")
async def log_of_acts(request: Request, site: Services, page: PageNumber = 1) -> Response:
    def read(db: Connection) -> dict[str, Any]:
        acts = operators.latest_acts(db, A_PAGE + 1, skip=(page - 1) * A_PAGE)
        people = {act.id: closing.people_in(act) for act in acts}
        named = {act.player_id for act in acts if act.player_id}.union(*people.values())
        return {
            "acts": acts[:A_PAGE],
            "people_in": people,
            "more": len(acts) > A_PAGE,
            "names": players.known_names(db, named),
            "operators": operators.everyone(db),
        }

    return await _page(request, site, "log", read, page=page)


def _tables(db: Connection, found: Sequence[FoundTable]) -> dict[str, Any]:
    return {"tables": found, "people_at": finding.people_at(db, [table.id for table in found])}


def _reports(db: Connection, found: list[Complaint], also: Sequence[str] = ()) -> dict[str, Any]:
    lines = {each.id: reports.lines_of(db, each.id) for each in found if each.kind == "chat"}
    named = {player for each in found for player in (each.reporter_id, each.player_id) if player}
    named.update(also, (line.player_id for kept in lines.values() for line in kept))
    clubs = {each.place for each in found if each.kind == "club"}
    events = {each.place for each in found if each.kind == "tournament"}
    return {
        "reports": found,
        "lines": lines,
        "names": players.known_names(db, named),
        "club_names": {club: reported_clubs.name_of(db, club) for club in clubs},
        "events": {event: reported_tournaments.find(db, event) for event in events},
    }


async def _page(
    request: Request,
    site: Site,
    template: str,
    read: Callable[[Connection], dict[str, Any]],
    **context: Any,
) -> Response:
    async with fair_share.in_turn():
        shown = await site.database.read(lambda db: read(db) | {"waiting": reports.waiting(db)[0]})
    response = render(
        request,
        f"admin/{template}.html",
        me=request.state.operator,
        show=OperatorFormats(language_of(request)),
        now=time.time(),
        longest_text=LONGEST_TEXT,
        online_minutes=nodes.ONLINE_MINUTES,
        notices=(),
        **shown | context,
    )
    response.headers["Cache-Control"] = "no-store"
    return response
