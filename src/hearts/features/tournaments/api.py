"""The routes of tournaments."""

import time
from typing import Annotated, Final

from fastapi import APIRouter, Path, Query, Request

from hearts.accounts.players import Identity
from hearts.features.tournaments import comparison, director, organising, reading
from hearts.features.tournaments.models import (
    Challenge,
    DealComparison,
    NewEntry,
    NewTournament,
    ScoreSheet,
    Tournament,
    TournamentAtTable,
    TournamentChanges,
    TournamentRound,
    Tournaments,
    TournamentStatus,
)
from hearts.features.tournaments.storage import StoredTournament
from hearts.table.refusal import Refusal
from hearts.web.context import (
    AttendedTable,
    Caller,
    Services,
    Site,
    Visitor,
    WritingCaller,
    limit_address,
)
from hearts.web.i18n import language_of
from hearts.web.models import Link, Paced

router = APIRouter(prefix="/api", tags=["tournaments"])

NEW_RATE: Final = "300/hour"
"""For an address. A tournament's tables are not charged to any."""

TournamentId = Annotated[str, Path(alias="id")]


@router.post("/tournaments")
async def make_tournament(
    body: NewTournament, request: Request, caller: WritingCaller, site: Services
) -> Link:
    """Make a tournament. Its maker is its organiser, and need not play."""
    await limit_address(request, NEW_RATE, "tournament")
    made = await site.database.write(organising.create, caller.id, body, time.time())
    await director.advance(site, made.id)
    return Link(id=made.id, url=made.url)


@router.post("/challenges")
async def make_challenge(
    request: Request, caller: WritingCaller, site: Services, body: Paced | None = None
) -> Challenge:
    """Sit down to four deals, which whoever is sent `url` can play too within a week."""
    await limit_address(request, NEW_RATE, "tournament")
    pace = (body or Paced()).pace
    made = await site.database.write(organising.challenge, caller.id, pace, time.time())
    await director.advance(site, made.id)
    table = (await reading.status(site, made.id, caller.id)).table
    if table is None:
        raise Refusal("server_full")
    return Challenge(id=made.id, url=made.url, table=table)


@router.get("/tournaments")
async def own_tournaments(request: Request, caller: Caller, site: Services) -> Tournaments:
    """Up to 100 that the caller organises or has entered, and their clubs' coming ones."""
    return Tournaments(tournaments=await reading.of_player(site, caller.id, language_of(request)))


@router.get("/tournaments/{id}")
async def tournament(
    tournament_id: TournamentId, request: Request, visitor: Visitor, site: Services
) -> Tournament:
    """Its settings and standings, and the table where the caller should play now."""
    return await reading.tournament(site, tournament_id, _id(visitor), language_of(request))


@router.get("/tournaments/{id}/status")
async def tournament_status(
    tournament_id: TournamentId,
    visitor: Visitor,
    site: Services,
    invite: Annotated[str, Query(description="Its club's, for one who is not a member")] = "",
) -> TournamentStatus:
    """Only what a player waits for. Ask for the whole when `version` changes."""
    return await reading.status(site, tournament_id, _id(visitor), invite)


@router.get("/tables/{id}/tournament")
async def tournament_of_table(
    live: AttendedTable, visitor: Visitor, site: Services
) -> TournamentAtTable:
    """The status of the tournament that a table belongs to."""
    return await reading.status_at(site, live.table.id, _id(visitor))


@router.patch("/tournaments/{id}")
async def change_tournament(
    tournament_id: TournamentId,
    body: TournamentChanges,
    request: Request,
    caller: WritingCaller,
    site: Services,
) -> Tournament:
    """As an organiser, change its name, its times, or whether it is held again next week."""
    write = site.database.write(organising.change, tournament_id, caller.id, body, time.time())
    return await _followed_up(request, site, await write, caller)


@router.post("/tournaments/{id}/entries")
async def enter_tournament(
    tournament_id: TournamentId,
    request: Request,
    caller: WritingCaller,
    site: Services,
    body: NewEntry | None = None,
) -> Tournament:
    """Enter, or come back after being absent or withdrawing. Entering twice does nothing."""
    program = bool(body and body.program)
    write = site.database.write(organising.enter, tournament_id, caller.id, program, time.time())
    return await _followed_up(request, site, await write, caller)


@router.delete("/tournaments/{id}/entries/{player}")
async def leave_tournament(
    tournament_id: TournamentId,
    player: str,
    request: Request,
    caller: WritingCaller,
    site: Services,
) -> Tournament:
    """Withdraw or, as an organiser, remove someone."""
    write = site.database.write(organising.take_out, tournament_id, caller.id, player, time.time())
    return await _followed_up(request, site, await write, caller)


@router.post("/tournaments/{id}/start")
async def start_tournament(
    tournament_id: TournamentId, request: Request, caller: WritingCaller, site: Services
) -> Tournament:
    """As an organiser, start it now or, between rounds, start the next one now."""
    write = site.database.write(organising.start, tournament_id, caller.id, time.time())
    return await _followed_up(request, site, await write, caller)


@router.post("/tournaments/{id}/pause")
async def pause_tournament(
    tournament_id: TournamentId, request: Request, caller: WritingCaller, site: Services
) -> Tournament:
    """As an organiser, hold the next round back. The one in play goes on."""
    write = site.database.write(organising.set_paused, tournament_id, caller.id, True, time.time())
    return await _followed_up(request, site, await write, caller)


@router.post("/tournaments/{id}/resume")
async def resume_tournament(
    tournament_id: TournamentId, request: Request, caller: WritingCaller, site: Services
) -> Tournament:
    """As an organiser, end a pause. The next round follows after the usual break."""
    write = site.database.write(organising.set_paused, tournament_id, caller.id, False, time.time())
    return await _followed_up(request, site, await write, caller)


@router.post("/tournaments/{id}/finish")
async def finish_tournament(
    tournament_id: TournamentId, request: Request, caller: WritingCaller, site: Services
) -> Tournament:
    """As an organiser, end it now, closing its tables."""
    write = site.database.write(organising.finish, tournament_id, caller.id, time.time())
    return await _followed_up(request, site, await write, caller)


@router.get("/tournaments/{id}/entries/{player}")
async def score_sheet(
    tournament_id: TournamentId, player: str, visitor: Visitor, site: Services
) -> ScoreSheet:
    """An entrant's score, by round and by deal."""
    return await reading.score_sheet(site, tournament_id, player, _id(visitor))


@router.get("/tournaments/{id}/rounds/{round}")
async def tournament_round(
    tournament_id: TournamentId, round: int, visitor: Visitor, site: Services
) -> TournamentRound:
    """Who sat where in a round."""
    return await reading.round_of(site, tournament_id, round, _id(visitor))


@router.get("/tournaments/{id}/rounds/{round}/deals/{deal}")
async def compare_deal(
    tournament_id: TournamentId,
    round: int,
    deal: int,
    visitor: Visitor,
    site: Services,
    table: Annotated[int | None, Query(description="A table's number, to get its tricks")] = None,
) -> DealComparison:
    """How each table played a shared deal, once the caller can no longer have to play it."""
    return await comparison.compare(site, tournament_id, round, deal, _id(visitor), table)


async def _followed_up(
    request: Request, site: Site, changed: StoredTournament, caller: Identity
) -> Tournament:
    await director.advance(site, changed.id)
    return await reading.tournament(site, changed.id, caller.id, language_of(request))


def _id(visitor: Identity | None) -> str | None:
    return visitor.id if visitor else None
