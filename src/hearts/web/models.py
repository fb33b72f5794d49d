"""The shapes of the requests and small answers that several routes share."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, StrictInt

from hearts.accounts.players import Identity
from hearts.engine.rules import MOST_PLAYERS, tidy
from hearts.live.opening import Arrival
from hearts.live.table import LiveTable
from hearts.table import options
from hearts.web.base_path import SitePath
from hearts.web.house_rules import HouseRules

Tidy = BeforeValidator(tidy)
Level = Annotated[Literal["random", "easy", "casual", "strong", "master"], Tidy]
PaceChoice = Annotated[options.Pace, Tidy]
ClockChoice = Literal[15, 30, 60]
Stake = Annotated[StrictInt, Field(json_schema_extra={"enum": [0, *options.STAKES]})]
SeatNumber = Annotated[StrictInt, Field(ge=0, le=MOST_PLAYERS - 1)]
Model = TypeVar("Model", bound=type[BaseModel])


def published_as(name: str) -> Callable[[Model], Model]:
    """Keep a model's released name in the schema, where generated clients take it from."""

    def rename(model: Model) -> Model:
        model.__name__ = model.__qualname__ = name
        model.model_rebuild(force=True)
        return model

    return rename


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
    clock: ClockChoice | None = None
    pace: PaceChoice | None = None
    level: Level | None = None
    hints: StrictBool | None = None

    def changes(self) -> dict[str, Any]:
        """Those that were given. A null clock is no clock; any other null is no choice."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        if self.rules:
            given["rules"] = self.rules.chosen()
        return {
            name: value
            for name, value in given.items()
            if name in Choices.model_fields and (value is not None or name == "clock")
        }


@published_as("Sitting")
class ShuffleInput(Body):
    """What a player brings to the shuffle."""

    randomness: str | None = Field(None, pattern="^[A-Za-z0-9]{0,64}$")
    commitment: str | None = Field(None, max_length=64)
    ticket: str | None = Field(None, max_length=100)

    def arrival(self, player: Identity) -> Arrival:
        return Arrival(player.id, self.randomness or "", self.commitment, self.ticket)


@published_as("Move")
class MoveRequest(BaseModel):
    deal: StrictInt
    trick: StrictInt
    cards: list[str]


class Paced(Body):
    pace: PaceChoice = "normal"


class Link(BaseModel):
    id: str
    url: SitePath


class Seated(Link):
    seat: int | None


def table_path(table_id: str) -> str:
    return f"/tables/{table_id}"


def link_to(table_id: str) -> Link:
    return Link(id=table_id, url=table_path(table_id))


def seated(live: LiveTable, player: Identity) -> Seated:
    table = live.table
    return Seated(id=table.id, url=table_path(table.id), seat=table.seat_of(player.id))
