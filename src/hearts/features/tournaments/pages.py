"""A tournament's pages. They come whole from the server, and `follow.js` fetches them afresh."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, Final
from urllib.parse import urlsplit

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import RedirectResponse

from hearts.accounts.players import Identity
from hearts.features import clubs
from hearts.features.tournaments import access, comparison, models, reading, recent, storage
from hearts.features.tournaments.comparison import PlayedDeal
from hearts.features.tournaments.models import Tournament, TournamentStatus
from hearts.store.database import Connection
from hearts.table.refusal import Refusal
from hearts.web import qr
from hearts.web.addresses import is_loopback, shared_origin
from hearts.web.comparison import first_difference, play_from
from hearts.web.context import AttendedTable, Services, Site, Visitor
from hearts.web.figures import Formats
from hearts.web.i18n import DEFAULT_LANGUAGE, language_of
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)

MINUTES_A_DEAL: Final = 5
"""A generous guess, for the form and the calendar."""
_LISTED: Final = 30
"""Standings past these are a tap away, so that a crowd's pages stay small."""

_Id = Annotated[str, Path(alias="id")]


@router.get("/tournaments")
async def new(request: Request, site: Services, visitor: Visitor, club: str = "") -> Response:
    language, viewer = language_of(request), _id_of(visitor)
    own_club = await site.database.read(clubs.check_organiser, club, viewer or "") if club else None
    events = await reading.of_player(site, viewer, language) if viewer and not club else []
    return render(
        request,
        "tournaments/new.html",
        events=events,
        club=own_club,
        show=Formats(language),
        minutes_a_deal=MINUTES_A_DEAL,
        most_entrants=models.MOST_ENTRANTS,
        most_rounds=models.MOST_ROUNDS,
        most_deals=models.MOST_DEALS,
    )


@router.get("/tournaments/{id}")
async def tournament(request: Request, site: Services, visitor: Visitor, key: _Id) -> Response:
    try:
        event = await read(request, site, visitor, key)
    except Refusal as refusal:
        if refusal.code == "not_member" and (page := await _join_page(request, site, key)):
            return page
        raise
    return await _front(request, site, visitor, event, "tournaments/tournament.html")


@router.get("/tournaments/{id}/screen")
async def projector(
    request: Request, site: Services, visitor: Visitor, key: _Id, invite: str = ""
) -> Response:
    """The room's computer is nobody's, so the link is enough for a club's too."""
    try:
        event = await read(request, site, visitor, key)
    except Refusal as refusal:
        if refusal.code != "not_member":
            raise
        event = await reading.tournament(site, key, None, language_of(request), invite)
    return await _front(request, site, visitor, event, "tournaments/screen.html")


@router.get("/tournaments/{id}/qr.svg")
async def qr_code(
    request: Request, site: Services, visitor: Visitor, key: _Id, invite: str = ""
) -> Response:
    event = await site.database.read(partial(access.visible, invite=invite), key, _id_of(visitor))
    return await qr.response(request, event.url + await _invite(site, event.club_id))


@router.get("/tournaments/{id}/latest")
async def latest(request: Request, site: Services, key: _Id) -> Response:
    """The address of a weekly tournament that stays good, for calendars and old links."""
    stored = await site.database.read(storage.get, key)
    last = await site.database.read(storage.latest_of_series, stored.series)
    return RedirectResponse(f"/tournaments/{last.id}", 303)


@router.get("/tables/{id}/tournament")
async def from_table(site: Services, visitor: Visitor, live: AttendedTable) -> Response:
    status = await reading.status_at(site, live.table.id, _id_of(visitor))
    return RedirectResponse(f"/tournaments/{status.id}", 303)


@router.get("/tournaments/{id}/players/{player}")
async def score(
    request: Request, site: Services, visitor: Visitor, key: _Id, player: str
) -> Response:
    event = await read(request, site, visitor, key)
    sheet = await reading.score_sheet(site, event.id, player, _id_of(visitor))
    return _page(
        request,
        "tournaments/player.html",
        event,
        sheet=sheet,
        is_removable=event.is_organiser and event.phase != "over" and player != _id_of(visitor),
        unfinished={table.id for table in event.tables if not table.finished},
    )


@router.get("/tournaments/{id}/rounds/{number}")
async def games(
    request: Request, site: Services, visitor: Visitor, key: _Id, number: int
) -> Response:
    event = await read(request, site, visitor, key)
    drawn = await reading.round_of(site, event.id, number, _id_of(visitor))
    return _page(request, "tournaments/round.html", event, round=drawn)


@router.get("/tournaments/{id}/rounds/{number}/deals/{deal}")
async def compared(
    request: Request,
    site: Services,
    visitor: Visitor,
    key: _Id,
    number: int,
    deal: int,
    player: str = "",
    table: int | None = None,
) -> Response:
    """The plays of the hand that `player`, or else the reader, held. Two are shown in full."""
    event = await read(request, site, visitor, key)
    played = partial(comparison.played, site, event.id, number, deal, _id_of(visitor))
    try:
        seat, plays = await played(table)
    except Refusal as refusal:
        if refusal.code != "cards_hidden":
            raise
        seat, plays = 0, []
    places = (
        (n, at)
        for n, play in enumerate(plays)
        for at, who in enumerate(play.seats)
        if who.id == player
    )
    index, seat = next(places, (None, seat))
    if index is not None and plays[index].deal is None:
        again = (await played(plays[index].number))[1]
        plays[index] = next((p for p in again if p.number == plays[index].number), plays[index])
    pair = _pair(plays, seat, player, table)
    deals = [each.deal for each in pair if each.deal]
    sides = [play_from(each, seat) for each in deals]
    return _page(
        request,
        "tournaments/deal.html",
        event,
        round=number,
        deal=deal,
        seat=seat,
        player=player if index is not None else None,
        hand=deals[0].dealt[seat] if deals else (),
        plays=sorted(plays, key=lambda each: (each.scores[seat], each.unseen)),
        pair=pair,
        sides=sides,
        parted=first_difference(*sides) if sides[1:] else None,
    )


def _pair(
    plays: Sequence[PlayedDeal], seat: int, player: str, table: int | None
) -> list[PlayedDeal]:
    """The reader's and those asked for. After them people come before bots, and the best first."""

    def wanted(play: PlayedDeal) -> tuple[int, ...]:
        holder = play.seats[seat].id
        asked = (play.own_seat != seat, play.number != table, holder != player)
        return (*asked, holder is None, play.scores[seat])

    return sorted((each for each in plays if each.deal), key=wanted)[:2]


def on_club_page(db: Connection, club: str, reader: str) -> dict[str, Any]:
    coming = reading.coming_in_club(db, club)
    # Only a challenge's name is translated, and a club has none.
    events = reading.summaries(db, coming, DEFAULT_LANGUAGE)
    return {"events": events, "own": reading.statuses(db, coming, reader)}


async def read(request: Request, site: Site, visitor: Identity | None, key: str) -> Tournament:
    return await recent.tournament(site, key, _id_of(visitor), language_of(request))


def _id_of(visitor: Identity | None) -> str | None:
    return visitor.id if visitor else None


async def _front(
    request: Request, site: Site, visitor: Identity | None, event: Tournament, template: str
) -> Response:
    """A page that hands out the tournament's link."""
    own = next((each for each in event.standings if each.id == _id_of(visitor)), None)
    listed = event.standings if "all" in request.query_params else event.standings[:_LISTED]
    in_play = [table for table in event.tables if not table.finished]
    invite = await _invite(site, event.club.id if event.club else None)
    return _page(
        request,
        template,
        event,
        own=own,
        standings=listed if own is None or any(each is own for each in listed) else [*listed, own],
        has_a_seat=own and any(seat.id == own.id for each in in_play for seat in each.seats),
        is_in_round=own and any(seat.id == own.id for each in event.tables for seat in each.seats),
        has_scores=any(each.played for each in event.standings),
        link=f"/tournaments/{event.id}{invite}",
        invite_query=invite,
        is_local=is_loopback(urlsplit(shared_origin(request)).hostname or ""),
    )


async def _invite(site: Site, club_id: str | None) -> str:
    """What a link needs to let its reader into the tournament's club, if it has one."""
    club = await site.database.read(clubs.find, club_id) if club_id else None
    return f"?invite={club.invite}" if club else ""


async def _join_page(request: Request, site: Site, key: str) -> Response | None:
    stored = await site.database.read(storage.get, key)
    club = await site.database.read(clubs.find, stored.club_id or "")
    if club is None or request.query_params.get("invite") != club.invite:
        return None
    language = language_of(request)
    [event] = await site.database.read(reading.summaries, [stored], language)
    return render(request, "tournaments/join.html", event=event, club=club, show=Formats(language))


def _page(request: Request, template: str, event: Tournament, **context: Any) -> Response:
    is_live = event.format == "live"
    followed = event.model_dump(include={*TournamentStatus.model_fields, "entrants", "starts"})
    has_rounds_to_play = is_live and event.phase == "playing" and event.status == "in"
    return render(
        request,
        template,
        event=event,
        following=followed | {"live": is_live},
        show=Formats(language_of(request)),
        is_compared=event.duplicate or not is_live,
        # A review would not take them to their next table.
        may_review=not (has_rounds_to_play and (event.table or event.round < event.rounds)),
        **context,
    )
