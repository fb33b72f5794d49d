"""The list of clubs, a club's own page, and the page that invites to it."""

import time
from hashlib import sha256
from typing import Annotated, Any, Final

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse

from hearts import fair_share
from hearts.accounts import credentials
from hearts.features.clubs import club as clubs
from hearts.features.clubs import members, presence, reading, seasons, sections
from hearts.features.clubs.club import Club
from hearts.features.clubs.models import ClubId, GamesPage, SeasonNumber
from hearts.features.clubs.reading import Membership
from hearts.features.clubs.scoring import FEWEST_GAMES
from hearts.store.database import Connection
from hearts.web.context import Caller, Services, Site, Visitor
from hearts.web.figures import Formats
from hearts.web.i18n import language_of
from hearts.web.rendering import fragment, render

router = APIRouter(prefix="/clubs", include_in_schema=False)

# Each is a template, and an element of the page. The first are sent at every poll.
_LIVE_PARTS: Final = ("now", "sections")
_SLOW_PARTS: Final = ("heading", "standings", "records", "games", "rules", "members", "invite")


async def _choices(
    season: SeasonNumber = None, player: str = "", page: GamesPage = 1, all: bool = False
) -> dict[str, Any]:
    return {"season": season, "player": player, "page": page, "all": all}


PageChoices = Annotated[dict[str, Any], Depends(_choices)]


@router.get("")
async def clubs_page(request: Request, site: Services, visitor: Visitor) -> Response:
    own = await site.database.read(members.clubs_of, visitor.id) if visitor else []
    joined = {each.id for each in own}
    listed = [each for each in await site.database.read(members.listed) if each.id not in joined]
    return render(request, "clubs/clubs.html", own=own, listed=listed, longest=clubs.MAX_NAME)


@router.get("/{id}")
async def club_page(
    club_id: ClubId,
    request: Request,
    site: Services,
    visitor: Visitor,
    chosen: PageChoices,
    invite: str = "",
) -> Response:
    """Opening it joins nobody, as chat apps open every link that they are sent."""
    club = await site.database.read(clubs.get, club_id)
    role = await site.database.read(members.role_of, club.id, visitor.id) if visitor else None
    if not (visitor and role):
        return await _invitation(request, site, club, visitor.id if visitor else None, invite)
    context = await _context(request, site, club.id, visitor.id, chosen, None)
    is_guest = not await site.database.read(credentials.of_player, visitor.id)
    return render(request, "clubs/club.html", is_guest=is_guest, **context)


@router.get("/{id}/parts")
async def club_parts(
    club_id: ClubId,
    request: Request,
    site: Services,
    caller: Caller,
    chosen: PageChoices,
    revision: str = "",
) -> Response:
    """What an open page polls. One that is at the present revision gets only the live parts."""
    context = await _context(request, site, club_id, caller.id, chosen, revision)
    names = _LIVE_PARTS if context["revision"] == revision else _LIVE_PARTS + _SLOW_PARTS
    parts = {name: fragment(request, f"clubs/parts/{name}.html", **context) for name in names}
    answer = {"revision": context["revision"], "role": context["own"].role, "parts": parts}
    return JSONResponse(answer, headers={"Cache-Control": "no-store"})


async def _invitation(
    request: Request, site: Site, club: Club, visitor: str | None, invite: str
) -> Response:
    """Whoever is not invited learns nothing of the club, not even its name."""
    was_removed = await site.database.read(members.was_removed, club.id, visitor or "")
    if was_removed or not members.is_invited(club, invite):
        return render(
            request, "clubs/closed.html", status=403, was_removed=was_removed, had_link=bool(invite)
        )
    size = len(await site.database.read(members.of_club, club.id))
    return render(request, "clubs/join.html", club=club, size=size, invite=invite[:100])


async def _context(
    request: Request, site: Site, club_id: str, reader: str, chosen: dict[str, Any], at: str | None
) -> dict[str, Any]:
    seen, revision, added = await site.database.read(_live, club_id, reader)
    context = {
        **seen._asdict(),
        "chosen": chosen,
        "revision": revision,
        "sections": added,
        "may_organise": seen.own.role == "organiser",
        "presence": await presence.at_club(site, club_id, seen.members, reader),
        "poll_seconds": presence.poll_seconds(len(seen.members)),
        "show": Formats(language_of(request)),
        "now": time.time(),
    }
    if revision == at:
        return context
    async with fair_share.in_turn():
        return context | await site.database.read(_slow, seen, chosen)


def _live(db: Connection, club_id: str, reader: str) -> tuple[Membership, str, dict[str, object]]:
    seen = reading.membership(db, club_id, reader)
    facts = (seen.club, seen.members, seasons.count_games(db, club_id))
    return seen, sha256(repr(facts).encode()).hexdigest()[:16], sections.read(db, club_id, reader)


def _slow(db: Connection, seen: Membership, chosen: dict[str, Any]) -> dict[str, Any]:
    club, everyone, own = seen
    subject = next((each for each in everyone if each.id == chosen["player"]), own)
    return {
        "season": chosen["season"] or club.season,
        "standings": reading.standings(db, club, chosen["season"]),
        "fewest_games": FEWEST_GAMES,
        "subject": subject,
        "records": seasons.head_to_head(db, club.id, subject.id),
        "past": reading.games(db, club.id, chosen["page"]),
        "removed": members.removed_from(db, club.id) if own.role == "organiser" else [],
    }
