"""What an operator does. Each act is logged in its own transaction."""

import re
from collections.abc import Callable
from typing import Annotated, Final, TypeVar

from fastapi import APIRouter, Path, Request
from pydantic import AfterValidator, BaseModel, Field, StrictInt

from hearts.accounts import invitations, login_links, moderation, operators, players
from hearts.accounts.text import clean_name, one_line
from hearts.features import players as players_feature
from hearts.features.admin import closing, notices, reported_clubs, reported_tournaments, reports
from hearts.features.admin.access import OPERATORS_ONLY, Acting
from hearts.store.database import Connection
from hearts.table.refusal import Refusal
from hearts.web.base_path import FullUrl
from hearts.web.context import Services, Site
from hearts.web.models import Body
from hearts.web.qr import SecretLink, secret_link

router = APIRouter(prefix="/api/admin", tags=["operating"], dependencies=OPERATORS_ONLY)

T = TypeVar("T")

LONGEST_TEXT: Final = 500


def _tidied(text: str | None) -> str | None:
    return one_line(text, LONGEST_TEXT, "bad_note") if text and text.strip() else None


def _key(text: str) -> str:
    """Whatever is typed in an address becomes text that a query can hold."""
    return text.lower() if re.fullmatch(r"[\w-]{1,64}", text, re.ASCII) else ""


TypedNote = Annotated[str | None, AfterValidator(_tidied)]
Key = Annotated[str, Path(), AfterValidator(_key)]
Days = Annotated[StrictInt, Field(ge=1, le=invitations.MOST_DAYS)]


class OtherName(Body):
    name: str


class Ban(Body):
    reason: TypedNote = None


class Mute(Ban):
    days: Days | None = Field(None, description="Null for no end")


class NewNotice(Body):
    text: str
    hours: StrictInt | None = Field(None, ge=1, le=24 * 365, description="Null for no end")


class NewInvitation(Body):
    note: TypedNote = None
    days: Days | None = Field(invitations.USUAL_DAYS, description="Null for no end")
    uses: StrictInt | None = Field(None, ge=1, le=invitations.MOST_USES)


class MadeInvitation(BaseModel):
    id: str
    url: FullUrl
    qr: list[str] = Field(description="The link as a QR code: its rows, with 1 for dark")


@router.put("/players/{player}/name", status_code=204)
async def rename_player(player: Key, body: OtherName, by: Acting, site: Services) -> None:
    name = clean_name(body.name)
    await _act_on(site, player, lambda db: moderation.rename(db, player, name, by))
    site.tables.rename(players.Identity(player, name))


@router.put("/players/{player}/mute", status_code=204)
async def mute(player: Key, by: Acting, site: Services, body: Mute | None = None) -> None:
    """Stop their chat, and their changes of name."""
    days, reason = (body.days, body.reason) if body else (None, None)
    await _act_on(site, player, lambda db: moderation.mute(db, by, player, days, reason))


@router.delete("/players/{player}/mute", status_code=204)
async def unmute(player: Key, by: Acting, site: Services) -> None:
    await _act_on(site, player, lambda db: moderation.unmute(db, by, player))


@router.put("/players/{player}/ban", status_code=204)
async def ban(player: Key, by: Acting, site: Services, body: Ban | None = None) -> None:
    reason = body.reason if body else None
    await _act_on(site, player, lambda db: moderation.set_banned(db, player, True, by, reason))


@router.delete("/players/{player}/ban", status_code=204)
async def unban(player: Key, by: Acting, site: Services) -> None:
    await _act_on(site, player, lambda db: moderation.set_banned(db, player, False, by))


@router.delete("/players/{player}", status_code=204)
async def delete_player(player: Key, by: Acting, site: Services) -> None:
    """Take them from every table, and delete them for good."""
    await site.database.read(_check_target, player)
    try:
        await players_feature.delete_player(site, player, by)
    except Refusal as refusal:
        if refusal.code in ("chips_at_stake", "still_seated"):
            raise Refusal("player_at_table") from None
        raise


@router.post("/players/{player}/login-link")
async def give_login_link(player: Key, request: Request, by: Acting, site: Services) -> SecretLink:
    """A link that logs one device in as them, within a day. They are told that it was made."""
    await site.database.read(_check_target, player)
    await site.database.read(login_links.check_no_hand_in_play, player)
    made = await _act_on(site, player, lambda db: login_links.make_for(db, by, player))
    await notices.refresh(site)
    return await secret_link(request, *made)


@router.post("/tables/{table}/close", status_code=204)
async def close_table(table: Key, by: Acting, site: Services) -> None:
    """Stop a table with no result, and return its stakes."""
    await closing.close(site, by, table)


@router.put("/notice", status_code=204)
async def post_notice(body: NewNotice, by: Acting, site: Services) -> None:
    """Show a text on every page and at every table, in place of the last."""
    text = one_line(body.text, LONGEST_TEXT, "bad_note")
    await site.database.write(notices.post, by, text, body.hours)
    await notices.refresh(site)


@router.delete("/notice", status_code=204)
async def remove_notice(by: Acting, site: Services) -> None:
    await site.database.write(notices.remove, by)
    await notices.refresh(site)


@router.post("/reports/{report}/close", status_code=204)
async def close_report(report: Key, by: Acting, site: Services) -> None:
    await site.database.write(reports.close, by, report)
    await notices.refresh(site)


@router.put("/clubs/{club}/name", status_code=204)
async def rename_reported_club(club: Key, body: OtherName, by: Acting, site: Services) -> None:
    await site.database.write(reported_clubs.rename, by, club, body.name)


@router.delete("/clubs/{club}", status_code=204)
async def delete_reported_club(club: Key, by: Acting, site: Services) -> None:
    await site.database.write(reported_clubs.delete, by, club)


@router.put("/tournaments/{tournament}/name", status_code=204)
async def rename_any_tournament(
    tournament: Key, body: OtherName, by: Acting, site: Services
) -> None:
    await site.database.write(reported_tournaments.rename, by, tournament, body.name)


@router.post("/tournaments/{tournament}/finish", status_code=204)
async def end_any_tournament(tournament: Key, by: Acting, site: Services) -> None:
    await reported_tournaments.end(site, by, tournament)


@router.post("/invitations")
async def invite(
    request: Request, by: Acting, site: Services, body: NewInvitation | None = None
) -> MadeInvitation:
    """A link that lets people into a private site."""
    body = body or NewInvitation()
    made = await site.database.write(invitations.make, by, body.note, body.days, body.uses)
    link = await secret_link(request, made.path, made.expires_at or 0)
    return MadeInvitation(id=made.id, url=link.url, qr=link.qr)


@router.delete("/invitations/{invitation}", status_code=204)
async def revoke_invitation(invitation: Key, by: Acting, site: Services) -> None:
    """Those who came by it stay."""
    await site.database.write(invitations.revoke, by, invitation)


async def _act_on(site: Site, player: str, act: Callable[[Connection], T]) -> T:
    def checked(db: Connection) -> T:
        players.lock(db, [player])
        _check_target(db, player)
        return act(db)

    return await site.database.write(checked)


def _check_target(db: Connection, player: str) -> None:
    """Operators answer to whoever has the command line, and so cannot act as one another."""
    if players.details(db, player) is None:
        raise Refusal("unknown_player")
    if operators.has_role(db, player):
        raise Refusal("is_operator")
