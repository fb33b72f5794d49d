"""Reporting a name, a club, a tournament or a line of chat. Only the note is taken on trust."""

import hmac
import time
from typing import Final

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, StrictInt

from hearts.accounts import players
from hearts.features.admin import notices, reported_clubs, reported_tournaments, reports
from hearts.features.admin.api import TypedNote
from hearts.features.admin.reports import Complaint, KeptLine, ReportKind
from hearts.table.messages import ChatMessage, Phrase
from hearts.table.refusal import Refusal
from hearts.web.context import Caller, Services, Site, limit_address
from hearts.web.models import Body
from hearts.web.table.chat import proof_of

router = APIRouter(tags=["players"])

PATH: Final = "/api/reports"
MOST_BYTES: Final = 300_000
"""Room for the most lines, each of the longest emoji."""

_MOST_LINES: Final = 30
_PLAYER_RATE: Final = "20/hour"
_ADDRESS_RATE: Final = "100/hour"
_ID: Final = "^[0-9a-z]{0,64}$"
_NEEDED: Final = {
    "name": ["player"],
    "club": ["club"],
    "tournament": ["tournament"],
    "chat": ["player", "table", "at"],
}


class HeardLine(BaseModel):
    """A chat message, as it was received."""

    player: str = Field(pattern=_ID)
    at: StrictInt = Field(ge=0, lt=2**53)
    phrase: Phrase | None = None
    text: str | None = Field(None, max_length=4000)
    proof: str = Field("", pattern=_ID)


class NewReport(Body):
    kind: ReportKind
    note: TypedNote = None
    player: str = Field("", pattern=_ID, description="Whose name or message")
    club: str = Field("", pattern=_ID)
    tournament: str = Field("", pattern=_ID)
    table: str = Field("", pattern=_ID)
    at: StrictInt | None = Field(None, description="The message's `at`")
    lines: list[HeardLine] = Field([], max_length=_MOST_LINES, description="It and those near it")


@router.post(PATH, status_code=204)
async def report(body: NewReport, request: Request, caller: Caller, site: Services) -> None:
    """Tell the site's operators. Sending the same report again adds nothing to their queue."""
    await site.throttle.check(_PLAYER_RATE, "report", caller.id)
    await limit_address(request, _ADDRESS_RATE, "reports from")
    needed = _NEEDED[body.kind]
    if missing := [field for field in needed if not getattr(body, field)]:
        raise Refusal("bad_request", field=missing[0])
    about = body.player if "player" in needed else None
    if about == caller.id:
        raise Refusal("own_report")
    place, words, lines = await _evidence(site, body)
    facts = repr(("report", caller.id, body.kind, about, place, words, lines and body.at))
    report_id = hmac.digest(site.database.site_key.encode(), facts.encode(), "sha256")[:8].hex()
    made = Complaint(
        report_id, time.time(), body.kind, caller.id, about, place, words, note=body.note
    )
    await site.database.write(reports.add, made, lines)
    await notices.refresh(site)


async def _evidence(site: Site, body: NewReport) -> tuple[str, str, list[KeptLine]]:
    """Where it was, the words complained of, and the chat around them."""
    if body.kind == "club":
        return body.club, await site.database.read(reported_clubs.existing_name, body.club), []
    if body.kind == "tournament":
        name = await site.database.read(reported_tournaments.existing_name, body.tournament)
        return body.tournament, name, []
    if body.kind == "name":
        names = await site.database.read(players.names, [body.player])
        return "", names[body.player], []
    lines = _chat(site, body)
    if not (reported := [line for line in lines if line.is_reported]):
        raise Refusal("unknown_message")
    return body.table, reported[0].words, lines


def _chat(site: Site, body: NewReport) -> list[KeptLine]:
    """The lines that carry the site's proof, and any others that this node still has."""
    said = [
        message
        for live in site.tables.awake_tables
        if live.table.id == body.table
        for message in live.subscribers.said_after(0)
    ]
    for line in body.lines:
        message = ChatMessage(type="chat", seat=0, player=line.player, at=line.at)
        if line.phrase:
            message["phrase"] = line.phrase
        if line.text:
            message["text"] = line.text
        if hmac.compare_digest(line.proof, proof_of(site, body.table, message)):
            said.append(message)
    kept = {
        KeptLine(
            message["player"],
            message["at"] / 1000,
            message.get("text") or f"[{message['phrase']}]",
            (message["player"], message["at"]) == (body.player, body.at),
        )
        for message in said
    }
    return sorted(kept, key=lambda line: (line.at, line.player_id))
