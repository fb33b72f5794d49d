"""Making a table, finding one, and sitting down."""

import io

import segno
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, StrictBool, StrictInt

from hearts.engine.shuffle import commitment
from hearts.hall.tickets import new_ticket, secret_for
from hearts.table.options import Kind, Options
from hearts.table.refusal import Refusal
from hearts.table.seating import seat_claimed
from hearts.table.state import seat_state
from hearts.web.addresses import shared_origin
from hearts.web.api.models import (
    Choices,
    Link,
    Seated,
    SeatNumber,
    Sitting,
    Stake,
    seated,
    table_path,
)
from hearts.web.api.state_model import SeatState
from hearts.web.context import Services, Site, TableRoom, Writer, limit_address

router = APIRouter(prefix="/api", tags=["arriving"])


class NewTable(Choices, Sitting):
    bots: StrictInt = Field(0, ge=0, le=3)
    stake: Stake | None = None
    public: StrictBool = False


class QuickMatch(Sitting):
    stake: Stake | None = None


class SeatWanted(Sitting):
    seat: SeatNumber | None = None


class SeatGiven(BaseModel):
    seat: int | None


class Commitment(BaseModel):
    commitment: str
    ticket: str


class OpenTable(Link):
    kind: Kind
    stake: int
    clock: int | None
    seats: list[SeatState | None]


class Lobby(BaseModel):
    tables: list[OpenTable]


@router.post("/commitments")
async def commit_to_a_secret(site: Services) -> Commitment:
    """The commitment to a new table's shuffle, and the ticket that makes the table use it."""
    ticket = new_ticket()
    secret = secret_for(site.database.site_key, ticket)
    return Commitment(commitment=commitment(secret), ticket=ticket)


@router.post("/tables")
async def make_table(caller: Writer, site: Services, body: NewTable | None = None) -> Seated:
    """Make a table, and seat the caller at 0. Play starts when four seats are full."""
    body = body or NewTable()
    options = Options(
        "public" if body.public else "private", stake=body.stake or 0, **body.changes()
    )
    _check_offered(site, options)
    return seated(await site.usher.open(body.arrival(caller), options, body.bots), caller)


@router.get("/tables")
async def lobby(site: Services) -> Lobby:
    """The public tables that have a free seat, oldest first."""
    rooms = await site.usher.lobby() if site.settings.public_tables else []
    listed = [
        {
            "id": room.table.id,
            "url": table_path(room.table.id),
            "kind": room.table.options.kind,
            "stake": room.table.options.stake,
            "clock": room.table.options.clock,
            "seats": [seat_state(seat, room.names) for seat in room.table.seats],
        }
        for room in rooms
    ]
    return Lobby.model_validate({"tables": listed})


@router.post("/quick-match")
async def quick_match(caller: Writer, site: Services, body: QuickMatch | None = None) -> Seated:
    """Sit with whoever is waiting. Bots fill the table after a short wait."""
    body = body or QuickMatch()
    _check_offered(site, Options("quick", stake=body.stake or 0))
    return seated(await site.usher.quick_match(body.arrival(caller), body.stake or 0), caller)


@router.get("/codes/{code}")
async def find_table(code: str, request: Request, site: Services) -> Link:
    """The table that a short code names."""
    await limit_address(request, site.settings.code_rate, "code")
    table_id = await site.usher.find(code)
    return Link(id=table_id, url=table_path(table_id))


@router.get(
    "/tables/{id}/qr.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
async def invitation_qr(request: Request, room: TableRoom) -> Response:
    """The invite link as a QR code."""
    link, image = shared_origin(request) + table_path(room.table.id), io.BytesIO()
    segno.make_qr(link).save(image, kind="svg", omitsize=True, light="white", border=3)
    return Response(image.getvalue(), media_type="image/svg+xml")


@router.post("/tables/{id}/seats")
async def sit(caller: Writer, room: TableRoom, body: SeatWanted | None = None) -> SeatGiven:
    """Take the lowest free seat, or the one named. Sitting twice returns the same seat."""
    body = body or SeatWanted()
    await room.submit(body.arrival(caller).sit(body.seat))
    seat = room.table.seat_of(caller.id)
    return SeatGiven(seat=seat_claimed(room.table, caller.id) if seat is None else seat)


@router.post("/tables/{id}/rematch")
async def rematch(
    caller: Writer, site: Services, room: TableRoom, body: Sitting | None = None
) -> Seated:
    """Sit at the table that follows a finished game, making it if need be."""
    _check_offered(site, room.table.options)
    return seated(await site.usher.rematch(room, (body or Sitting()).arrival(caller)), caller)


def _check_offered(site: Site, options: Options) -> None:
    if options.stake and not site.settings.stakes:
        raise Refusal("turned_off")
    if options.kind != "private" and not site.settings.public_tables:
        raise Refusal("turned_off")
