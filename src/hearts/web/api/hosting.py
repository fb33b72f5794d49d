"""Running a table: its options, its seats, leaving and coming back."""

from typing import Annotated

from fastapi import APIRouter, Path, Response

from hearts.hall.room import Room
from hearts.store.players import Player
from hearts.table import commands as cmd
from hearts.web.api.models import Body, Choices, Level, SeatNumber
from hearts.web.api.state_model import State, state_response
from hearts.web.context import TableRoom, Writer

router = APIRouter(prefix="/api/tables/{id}", tags=["running a table"])

SeatInPath = Annotated[int, Path(ge=0, le=3)]


class BotWanted(Body):
    level: Level


class SeatPair(Body):
    seats: tuple[SeatNumber, SeatNumber]


@router.patch("", response_model=State)
async def configure(body: Choices, caller: Writer, room: TableRoom) -> Response:
    """Change the table's options. Once play has started, only the pace of a private table."""
    return await _answer(room, caller, cmd.Configure(caller.id, body.changes()))


@router.put("/seats/{seat}", response_model=State)
async def seat_bot(seat: SeatInPath, body: BotWanted, caller: Writer, room: TableRoom) -> Response:
    """Put a bot in a free seat, or change its level."""
    return await _answer(room, caller, cmd.SeatBot(caller.id, seat, body.level))


@router.delete("/seats/{seat}", response_model=State)
async def vacate(seat: SeatInPath, caller: Writer, room: TableRoom) -> Response:
    """Leave your seat or, as the host and before the start, clear another."""
    return await _answer(room, caller, cmd.Vacate(caller.id, seat))


@router.post("/swaps", response_model=State)
async def swap(body: SeatPair, caller: Writer, room: TableRoom) -> Response:
    """Swap two seats before the start."""
    return await _answer(room, caller, cmd.Swap(caller.id, body.seats))


@router.post("/start", response_model=State)
async def start(caller: Writer, room: TableRoom) -> Response:
    """Fill the free seats with bots, and deal."""
    return await _answer(room, caller, cmd.Start(caller.id))


@router.post("/back", response_model=State)
async def come_back(caller: Writer, room: TableRoom) -> Response:
    """Take your seat over from the bot that is standing in."""
    return await _answer(room, caller, cmd.ComeBack(caller.id))


async def _answer(room: Room, caller: Player, command: cmd.Command) -> Response:
    return state_response(room, caller, await room.submit(command))
