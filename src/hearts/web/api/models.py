"""The shapes of requests and small answers."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, StrictInt

from hearts.engine.rules import Rules, tidy
from hearts.hall.room import Room
from hearts.hall.usher import Arrival
from hearts.store.players import Player
from hearts.table import options
from hearts.web.house_rules import HouseRules

Tidy = BeforeValidator(tidy)
Level = Annotated[Literal["random", "easy", "casual", "strong", "master"], Tidy]
Pace = Annotated[options.Pace, Tidy]
Clock = Literal[15, 30, 60]
Stake = Annotated[StrictInt, Field(json_schema_extra={"enum": [0, *options.STAKES]})]
SeatNumber = Annotated[StrictInt, Field(ge=0, le=3)]


class Body(BaseModel):
    """A misspelt option is refused rather than ignored."""

    model_config = ConfigDict(extra="forbid")


class Error(BaseModel):
    type: Literal["error"]
    code: str
    message: str


class Choices(Body):
    """The options that a host can change."""

    rules: HouseRules | None = None
    clock: Clock | None = None
    pace: Pace | None = None
    level: Level | None = None
    hints: StrictBool | None = None

    def changes(self) -> dict[str, Any]:
        """Those that were given. A null clock is no clock; any other null is no choice."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        if self.rules:
            given["rules"] = Rules(**self.rules.model_dump())
        return {
            name: value
            for name, value in given.items()
            if name in Choices.model_fields and (value is not None or name == "clock")
        }


class Sitting(Body):
    """What a player brings to the shuffle."""

    randomness: str | None = Field(None, pattern="^[A-Za-z0-9]{0,64}$")
    commitment: str | None = Field(None, max_length=64)
    ticket: str | None = Field(None, max_length=100)

    def arrival(self, player: Player) -> Arrival:
        return Arrival(player.id, self.randomness or "", self.commitment, self.ticket)


class Move(BaseModel):
    deal: StrictInt
    trick: StrictInt
    cards: list[str]


class Link(BaseModel):
    id: str
    url: str


class Seated(Link):
    seat: int | None


def table_path(table_id: str) -> str:
    return f"/tables/{table_id}"


def seated(room: Room, player: Player) -> Seated:
    table = room.table
    return Seated(id=table.id, url=table_path(table.id), seat=table.seat_of(player.id))
