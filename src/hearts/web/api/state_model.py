"""The state, described for OpenAPI. The protocol page says what each field means."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel
from starlette.responses import Response

from hearts.engine.rules import Direction
from hearts.hall.room import Room
from hearts.store.players import Player
from hearts.table.events import By, Event
from hearts.table.options import Options
from hearts.table.table import Phase


class SeatState(BaseModel):
    id: str | None
    name: str | None
    bot: str | None
    away: bool
    left: bool
    held: bool
    joining: str | None


class PlayedCard(BaseModel):
    seat: int
    card: str


class Result(BaseModel):
    places: list[int]
    chips: list[int]


class RunningClock(BaseModel):
    starts: int
    ends: int


class StateEvent(BaseModel):
    type: str
    seat: int | None = None
    card: str | None = None
    by: By | None = None
    deal: int | None = None
    scores: list[int] | None = None
    moon: int | None = None


class State(BaseModel):
    type: Literal["state"]
    id: str
    seq: int
    phase: Phase
    seat: int | None
    deal: int
    direction: Direction | None
    trick: int
    turn: int | None
    choosing: list[int]
    hand: list[str]
    passed: list[str]
    received: list[str]
    legal: list[str]
    barred: str | None
    plays: list[PlayedCard]
    takers: list[int]
    winning: int | None
    hearts_broken: bool
    taken: list[list[str]]
    points: list[int]
    scores: list[list[int]]
    moons: list[int | None]
    totals: list[int]
    result: Result | None
    seats: list[SeatState | None]
    joining: int | None
    host: int | None
    options: Options
    rated: bool
    can: list[str]
    code: str | None
    commitment: str
    clock: RunningClock | None
    resumes: int | None
    preparing: bool
    next: str | None
    events: list[StateEvent]


def state_response(room: Room, player: Player | None, events: Sequence[Event] = ()) -> Response:
    return Response(
        room.state(player.id if player else None, events), media_type="application/json"
    )
