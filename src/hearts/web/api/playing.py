"""A table's state, moves over HTTP, and the record."""

from typing import Any

from fastapi import APIRouter, Response

from hearts.table.record import record_of
from hearts.web.api.models import Move, Seated, seated
from hearts.web.api.state_model import State, state_response
from hearts.web.context import Caller, Services, TableRoom, Visitor, Writer

router = APIRouter(prefix="/api/tables/{id}", tags=["playing"])


@router.get("", response_model=State)
async def state(visitor: Visitor, room: TableRoom) -> Response:
    """The caller's state; without a seat, a spectator's."""
    return state_response(room, visitor)


@router.post("/moves", response_model=State)
async def move(body: Move, caller: Caller, site: Services, room: TableRoom) -> Response:
    """Pass or play. The answer comes once the move is stored; a repeat gets the state again."""
    await site.throttle.check(site.settings.move_rate, "move", caller.id)
    events = await room.move(caller.id, body.deal, body.trick, body.cards)
    return state_response(room, caller, events)


@router.get("/record")
async def record(room: TableRoom) -> dict[str, Any]:
    """The finished deals as a game record."""
    return record_of(room.table, room.names).to_dict()


@router.post("/take-back")
async def take_back(caller: Writer, site: Services, room: TableRoom) -> Seated:
    """Alone against bots, go on at a new table from your last choice of this deal."""
    return seated(await site.usher.take_back(room, caller.id), caller)
