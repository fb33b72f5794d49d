"""The routes that make, join, read and organise a club."""

import time
from typing import Any, Final

from fastapi import APIRouter, Request, Response

from hearts import fair_share
from hearts.accounts import moderation
from hearts.engine.rules import STANDARD
from hearts.features.clubs import club as clubs
from hearts.features.clubs import members, presence, reading, seasons, tables
from hearts.features.clubs import models as m
from hearts.features.clubs.club import Club
from hearts.features.clubs.models import ClubId, GamesPage, MemberId, SeasonNumber
from hearts.live.opening import open_table
from hearts.store.database import Connection
from hearts.table.options import Options
from hearts.table.refusal import Refusal
from hearts.web import qr
from hearts.web.context import Caller, Services, TableInPath, Visitor, WritingCaller, limit_address
from hearts.web.i18n import language_of, translate
from hearts.web.models import Seated, seated, table_path
from hearts.web.spreadsheet import CsvCell, csv_response

router = APIRouter(prefix="/api", tags=["clubs"])

_NEW_CLUB_RATE: Final = "120/hour"


@router.post("/clubs")
async def make_club(
    body: m.NewClub, request: Request, caller: WritingCaller, site: Services
) -> m.ClubInvite:
    """Make a club, with the caller as its organiser."""
    await limit_address(request, _NEW_CLUB_RATE, "club")
    await site.database.read(moderation.check_not_muted, caller.id)
    rules = body.rules.chosen() if body.rules else STANDARD
    return _invite(
        await site.database.write(
            members.found_club, caller.id, body.name, rules, time.time(), body.listed
        )
    )


@router.get("/clubs")
async def list_clubs(visitor: Visitor, site: Services) -> m.ClubList:
    """The caller's clubs, and the largest of those that anyone may join."""
    own = await site.database.read(members.clubs_of, visitor.id) if visitor else []
    listed = await site.database.read(members.listed)
    return m.ClubList(
        own=[m.NamedClub(url=clubs.path(each.id), **each._asdict()) for each in own],
        listed=[m.ClubOnOffer(url=clubs.path(each.id), **each._asdict()) for each in listed],
    )


@router.get("/clubs/{id}")
async def show_club(
    club_id: ClubId, caller: Caller, site: Services, season: SeasonNumber = None
) -> m.ClubShown:
    """For a member: the club, who is in it, its standings and its unfinished tables."""
    club, everyone, own = await site.database.read(reading.membership, club_id, caller.id)
    async with fair_share.in_turn():
        standings = await site.database.read(reading.standings, club, season)
    now = await presence.at_club(site, club.id, everyone, caller.id)
    here = {each.id for each in now.here}
    return m.ClubShown(
        **dict(_invite(club)),
        listed=club.listed,
        rules=club.rules.to_dict(),
        season=club.season,
        role=own.role,
        members=[m.MemberShown(here=each.id in here, **each._asdict()) for each in everyone],
        standings=[m.SeasonPlace(**line._asdict()) for line in standings],
        tables=[
            m.ClubTableShown(
                id=table.id,
                url=table_path(table.id),
                waiting=table.is_waiting,
                free_seats=table.free_seats,
                players=[each.id for each in table.people],
            )
            for table in now.tables
        ],
    )


@router.patch("/clubs/{id}")
async def change_club(
    club_id: ClubId, body: m.ClubChanges, caller: WritingCaller, site: Services
) -> m.ClubInvite:
    """As an organiser, change its name, its house rules or whether it is listed."""
    changes: dict[str, Any] = {"rules": body.rules.chosen()} if body.rules else {}
    if body.name is not None:
        changes["name"] = clubs.clean_name(body.name)
    if body.listed is not None:
        changes["listed"] = body.listed
    return _invite(await site.database.write(_change, club_id, caller.id, changes))


@router.delete("/clubs/{id}", status_code=204)
async def delete_club(club_id: ClubId, caller: WritingCaller, site: Services) -> None:
    """As an organiser, delete the club and its standings for good."""
    await site.database.write(_delete, club_id, caller.id)


@router.post("/clubs/{id}/invite")
async def change_invite(club_id: ClubId, caller: WritingCaller, site: Services) -> m.ClubInvite:
    """As an organiser, replace the invite. The old one stops working, and members stay."""
    changes = {"invite": clubs.new_key()}
    return _invite(await site.database.write(_change, club_id, caller.id, changes))


@router.post("/clubs/{id}/seasons")
async def start_season(club_id: ClubId, caller: WritingCaller, site: Services) -> m.ClubShown:
    """As an organiser, end this season and start the next."""
    await site.database.write(seasons.start_next, club_id, caller.id)
    return await show_club(club_id, caller, site)


@router.post("/clubs/{id}/members")
async def join_club(
    club_id: ClubId, caller: WritingCaller, site: Services, body: m.ClubJoining | None = None
) -> m.ClubInvite:
    """Join. Doing so twice does nothing."""
    invite = body.invite if body else ""
    return _invite(await site.database.write(members.join, club_id, caller.id, invite, time.time()))


@router.patch("/clubs/{id}/members/{player}", status_code=204)
async def set_role(
    club_id: ClubId, player: MemberId, body: m.RoleWanted, caller: WritingCaller, site: Services
) -> None:
    """As an organiser, name another, or make one a plain member."""
    await site.database.write(members.set_role, club_id, caller.id, player, body.role)


@router.delete("/clubs/{id}/members/{player}", status_code=204)
async def remove_member(
    club_id: ClubId, player: MemberId, caller: WritingCaller, site: Services
) -> None:
    """Leave or, as an organiser, remove someone, who cannot then join again."""
    if player == caller.id:
        await site.database.write(members.leave, club_id, player)
    else:
        await site.database.write(members.remove, club_id, caller.id, player, time.time())


@router.delete("/clubs/{id}/removed/{player}", status_code=204)
async def let_back(
    club_id: ClubId, player: MemberId, caller: WritingCaller, site: Services
) -> None:
    """As an organiser, let someone who was removed join again."""
    await site.database.write(members.let_back, club_id, caller.id, player)


@router.get("/clubs/{id}/members/{player}/record")
async def head_to_head(
    club_id: ClubId, player: MemberId, caller: Caller, site: Services
) -> m.ClubRecords:
    """How often a member has finished ahead of each of the others, over all seasons."""
    await site.database.read(members.check_member, club_id, caller.id)
    async with fair_share.in_turn():
        records = await site.database.read(seasons.head_to_head, club_id, player)
    return m.ClubRecords(opponents=[m.RecordShown(**each._asdict()) for each in records])


@router.get("/clubs/{id}/games")
async def club_games(
    club_id: ClubId, caller: Caller, site: Services, page: GamesPage = 1
) -> m.ClubGames:
    """Ten of the club's finished games and events, the latest first."""
    await site.database.read(members.check_member, club_id, caller.id)
    return await site.database.read(reading.games, club_id, page)


@router.get(
    "/clubs/{id}/standings.csv",
    response_class=Response,
    responses={200: {"content": {"text/csv": {}}}},
)
async def standings_csv(
    club_id: ClubId, request: Request, caller: Caller, site: Services, season: SeasonNumber = None
) -> Response:
    """A season's standings, for a spreadsheet in the caller's language."""
    club = await site.database.read(members.check_member, club_id, caller.id)
    async with fair_share.in_turn():
        lines = await site.database.read(reading.standings, club, season)
    language = language_of(request)
    headings = [
        translate(language, "Place"),
        translate(language, "Player"),
        translate(language, "Average"),
        translate(language, "Games"),
        translate(language, "Wins"),
        translate(language, "Provisional"),
    ]
    yes = translate(language, "Yes")
    rows: list[list[CsvCell]] = [
        [each.place, each.name, each.score, each.games, each.wins, yes if each.provisional else ""]
        for each in lines
    ]
    title = translate(language, "Season %(number)s", number=season or club.season)
    return csv_response(request, f"{club.name} {title}", [headings, *rows])


@router.get(
    "/clubs/{id}/qr.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
async def club_qr(club_id: ClubId, request: Request, caller: Caller, site: Services) -> Response:
    """The invite link as a QR code."""
    club = await site.database.read(members.check_member, club_id, caller.id)
    return await qr.response(request, club.link)


@router.post("/clubs/{id}/tables")
async def open_club_table(
    club_id: ClubId, caller: WritingCaller, site: Services, body: m.NewClubTable | None = None
) -> Seated:
    """Open a private table with the club's house rules. Its game counts in the season."""
    body = body or m.NewClubTable()
    club = await site.database.read(members.check_member, club_id, caller.id)
    if body.bots >= club.rules.players:
        raise Refusal("bad_request", field="bots")
    options = Options(rules=club.rules, clock=body.clock, pace=body.pace, level=body.level)
    live = await open_table(site.tables, body.arrival(caller), options, body.bots)
    await site.database.write(tables.add, club.id, live.table.id, time.time())
    return seated(live, caller)


@router.get("/tables/{id}/club")
async def club_of_table(caller: Caller, site: Services, live: TableInPath) -> m.ClubOfTable:
    """The table's club, if the caller is in it or may join it."""
    table = live.table
    has_played = table.stage == "over" and caller.id in table.people
    found = await site.database.read(tables.club_of, table.id)
    if found is None:
        return m.ClubOfTable(club=None, may_join=has_played)
    club, founding = found
    is_member = bool(await site.database.read(members.role_of, club.id, caller.id))
    is_out = is_member or await site.database.read(members.was_removed, club.id, caller.id)
    may_join = has_played and founding and not is_out
    named = m.NamedClub(id=club.id, url=club.url, name=club.name)
    return m.ClubOfTable(
        club=named if is_member or may_join else None, member=is_member, may_join=may_join
    )


@router.post("/tables/{id}/club")
async def become_club(
    request: Request, caller: WritingCaller, site: Services, live: TableInPath
) -> m.ClubInvite:
    """Make a club of a finished game's people, or join the one that another of them made."""
    table = live.table
    table.own_seat(caller.id)
    if table.stage != "over":
        raise Refusal("not_over")
    await limit_address(request, _NEW_CLUB_RATE, "club")
    name = translate(language_of(request), "%(name)s's club", name=caller.name)
    return _invite(
        await site.database.write(tables.become_club, table, caller.id, name, time.time())
    )


def _change(db: Connection, club_id: str, organiser: str, changes: dict[str, Any]) -> Club:
    club = members.check_organiser(db, club_id, organiser, lock=True)
    changed = club._replace(**changes)
    if changed.name != club.name or changed.listed > club.listed:
        moderation.check_not_muted(db, organiser)
    return clubs.save(db, changed)


def _delete(db: Connection, club_id: str, organiser: str) -> None:
    clubs.delete(db, members.check_organiser(db, club_id, organiser, lock=True).id)


def _invite(club: Club) -> m.ClubInvite:
    return m.ClubInvite(
        id=club.id, url=club.url, name=club.name, invite=club.invite, link=club.link
    )
