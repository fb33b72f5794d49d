"""Playing a finished game's deal again."""

from fastapi import APIRouter
from pydantic import Field, StrictInt

from hearts.hall.set_deals import open_replay
from hearts.web.api.models import Body, Pace, Seated, SeatNumber, seated
from hearts.web.context import Services, TableRoom, Writer

router = APIRouter(prefix="/api", tags=["coach"])


class Paced(Body):
    pace: Pace = "normal"


class Replay(Paced):
    deal: StrictInt = Field(ge=1)
    seat: SeatNumber
    trick: StrictInt = Field(0, ge=0, le=13)


@router.post("/tables/{id}/replays")
async def replay(body: Replay, caller: Writer, site: Services, room: TableRoom) -> Seated:
    """Play one deal of a finished game against bots, from a seat's decision at `trick`."""
    again = await open_replay(
        site.hall, caller.id, room.table, body.deal, body.seat, body.trick, body.pace
    )
    return seated(again, caller)
