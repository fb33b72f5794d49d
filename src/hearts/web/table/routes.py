"""A table over HTTP: making it, sitting down, running it and playing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Path, Request, Response
from pydantic import BaseModel, Field, StrictBool, StrictInt

from hearts.accounts.players import Identity
from hearts.engine.record import Record
from hearts.engine.rules import MOST_PLAYERS
from hearts.engine.shuffle import commitment
from hearts.fair_share import aside
from hearts.live import opening
from hearts.live.ids import new_ticket, secret_for
from hearts.live.table import LiveTable
from hearts.table import commands as cmd
from hearts.table.events import Event
from hearts.table.formats import PRIVATE, PUBLIC
from hearts.table.messages import State
from hearts.table.options import Options
from hearts.web import qr
from hearts.web.context import AttendedTable, Caller, Services, TableInPath, Visitor, WritingCaller
from hearts.web.models import (
    Body,
    Choices,
    Level,
    MoveRequest,
    Seated,
    SeatNumber,
    ShuffleInput,
    Stake,
    seated,
    table_path,
)

_arriving = APIRouter(tags=["arriving"])
_running = APIRouter(prefix="/tables/{id}", tags=["running a table"])
_playing = APIRouter(prefix="/tables/{id}", tags=["playing"])

"""With the longest name that a host can have."""

SeatInPath = Annotated[int, Path(ge=0, le=MOST_PLAYERS - 1)]


class NewTable(Choices, ShuffleInput):
    bots: StrictInt = Field(0, ge=0, le=MOST_PLAYERS - 1)
    stake: Stake | None = None
    public: StrictBool = False


class SeatWanted(ShuffleInput):
    seat: SeatNumber | None = None
    program: StrictBool = Field(False, description="Sit as a labelled bot")


class SeatGiven(BaseModel):
    seat: int | None


class Commitment(BaseModel):
    commitment: str
    ticket: str


class BotWanted(Body):
    level: Level


class HostAnswer(Body):
    asker: str = Field(max_length=64)
    agree: StrictBool


class ExtraSeat(ShuffleInput):
    asker: str = Field(max_length=64)


class SeatPair(Body):
    seats: tuple[SeatNumber, SeatNumber]


@_arriving.post("/commitments")
async def commit_to_a_secret(site: Services) -> Commitment:
    """The commitment to a new table's shuffle, and the ticket that makes the table use it."""
    ticket = new_ticket()
    secret = secret_for(site.database.site_key, ticket)
    return Commitment(commitment=commitment(secret), ticket=ticket)


@_arriving.post("/tables")
async def make_table(caller: WritingCaller, site: Services, body: NewTable | None = None) -> Seated:
    """Make a table, and seat the caller at 0. Play starts when every seat is taken."""
    body = body or NewTable()
    options = Options(stake=body.stake or 0, **body.changes())
    options = options.with_format(PUBLIC if body.public else PRIVATE)
    site.settings.check_offered(options)
    return seated(
        await opening.open_table(site.tables, body.arrival(caller), options, body.bots), caller
    )


@_arriving.get(
    "/tables/{id}/qr.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
async def invitation_qr(request: Request, live: TableInPath) -> Response:
    """The invite link as a QR code."""
    return await qr.response(request, table_path(live.table.id))


@_arriving.post("/tables/{id}/seats")
async def sit(
    caller: WritingCaller, live: AttendedTable, body: SeatWanted | None = None
) -> SeatGiven:
    """Take the lowest free seat, or the one named. Sitting twice returns the same seat.

    Naming an absent person's seat asks the host for it, and `seat` is then null.
    """
    body = body or SeatWanted()
    await live.submit(replace(body.arrival(caller), program=body.program).sit(body.seat))
    seat = live.table.seat_of(caller.id)
    return SeatGiven(seat=live.table.seat_claimed(caller.id) if seat is None else seat)


@_arriving.post("/tables/{id}/rematch")
async def rematch(
    caller: WritingCaller, site: Services, live: AttendedTable, body: ShuffleInput | None = None
) -> Seated:
    """Sit at the table that follows a finished game, making it if need be."""
    site.settings.check_offered(live.table.options)
    arrival = (body or ShuffleInput()).arrival(caller)
    return seated(await opening.rematch(site.tables, live, arrival), caller)


@_running.patch("", response_model=State)
async def configure(body: Choices, caller: WritingCaller, live: AttendedTable) -> Response:
    """Change the table's options. In play, only a private table's pace and clock."""
    return await _answer(live, caller, cmd.Configure(caller.id, body.changes()))


@_running.put("/seats/{seat}", response_model=State)
async def seat_bot(
    seat: SeatInPath, body: BotWanted, caller: WritingCaller, live: AttendedTable
) -> Response:
    """Put a bot in a free seat, or change its level."""
    return await _answer(live, caller, cmd.SeatBot(caller.id, seat, body.level))


@_running.delete("/seats/{seat}", response_model=State)
async def vacate(seat: SeatInPath, caller: WritingCaller, live: AttendedTable) -> Response:
    """Leave your seat or, as the host and before the start, clear another."""
    return await _answer(live, caller, cmd.Vacate(caller.id, seat))


@_running.post("/seats/{seat}/stand-in", response_model=State)
async def stand_in(seat: SeatInPath, caller: WritingCaller, live: AttendedTable) -> Response:
    """With no clock, have a bot play for someone gone for 20 s, or who has not moved for 60 s."""
    return await _answer(live, caller, cmd.StandIn(caller.id, seat))


@_running.post("/seats/{seat}/answer", response_model=State)
async def answer_asker(
    seat: SeatInPath, body: HostAnswer, caller: WritingCaller, live: AttendedTable
) -> Response:
    """As the host, give an absent person's seat to who asked for it, or turn them down."""
    return await _answer(live, caller, cmd.Answer(caller.id, seat, body.asker, body.agree))


@_running.post("/extra-seat", response_model=State)
async def ask_for_extra_seat(caller: WritingCaller, live: AttendedTable) -> Response:
    """At a private table of three or four with no free seat, ask the host to add one."""
    return await _answer(live, caller, cmd.AskExtra(caller.id))


@_running.delete("/extra-seat", response_model=State)
async def drop_extra_seat(caller: WritingCaller, live: AttendedTable) -> Response:
    """Stop asking for an extra seat or, as the host, turn down whoever is."""
    return await _answer(live, caller, cmd.DropExtra(caller.id))


@_running.put("/extra-seat")
async def add_extra_seat(
    body: ExtraSeat, caller: WritingCaller, site: Services, live: AttendedTable
) -> Seated:
    """As the host, add the seat that was asked for. A game under way gives way to a new one."""
    larger = await opening.add_seat(site.tables, live, body.arrival(caller), body.asker)
    return seated(larger, caller)


@_running.post("/swaps", response_model=State)
async def swap(body: SeatPair, caller: WritingCaller, live: AttendedTable) -> Response:
    """Swap two seats before the start."""
    return await _answer(live, caller, cmd.Swap(caller.id, body.seats))


@_running.post("/start", response_model=State)
async def start(caller: WritingCaller, live: AttendedTable) -> Response:
    """Fill the free seats with bots, and deal."""
    return await _answer(live, caller, cmd.Start(caller.id))


@_running.post("/back", response_model=State)
async def come_back(caller: WritingCaller, live: AttendedTable) -> Response:
    """Take your seat over from the bot that is standing in."""
    return await _answer(live, caller, cmd.ComeBack(caller.id))


@_playing.get("", response_model=State)
async def state(visitor: Visitor, live: AttendedTable) -> Response:
    """The caller's state; without a seat, a spectator's."""
    return _state(live, visitor)


@_playing.post("/moves", response_model=State)
async def move(body: MoveRequest, caller: Caller, site: Services, live: AttendedTable) -> Response:
    """Pass or play. The answer comes once the move is stored; a repeat gets the state again."""
    await site.throttle.check(site.settings.move_rate, "move", caller.id)
    events = await live.move(caller.id, body.deal, body.trick, body.cards)
    return _state(live, caller, events)


@_playing.get("/record", response_model=dict[str, Any])
async def record(live: TableInPath) -> Response:
    """The finished deals as a game record."""
    text = await aside(_encoded, live.table.record(live.names))
    return Response(text, media_type="application/json")


def _encoded(record: Record) -> bytes:
    return orjson.dumps(record.to_dict())


async def _answer(live: LiveTable, caller: Identity, command: cmd.Command) -> Response:
    return _state(live, caller, await live.submit(command))


def _state(live: LiveTable, player: Identity | None, events: Sequence[Event] = ()) -> Response:
    return Response(
        live.state(player.id if player else None, events), media_type="application/json"
    )


router = APIRouter(prefix="/api")
for _part in (_arriving, _running, _playing):
    router.include_router(_part)
