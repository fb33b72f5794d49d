"""What happened at a table. These are stored: add to them, but never rename or remove."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Final, Literal, get_args

from hearts.table.options import Options

By = Literal["player", "bot", "clock", "stand_in", "table"]


@dataclass(frozen=True)
class Opened:
    type: ClassVar = "opened"
    options: Options
    secret: str
    code: str | None = None
    totals: Sequence[int] | None = None


@dataclass(frozen=True)
class Configured:
    """A table that gets smaller loses its last seats, which nobody is in by then."""

    type: ClassVar = "configured"
    options: Options


@dataclass(frozen=True)
class Sat:
    """A person took a seat."""

    type: ClassVar = "sat"
    seat: int
    player: str
    randomness: str = ""


@dataclass(frozen=True)
class Labelled:
    """A player is a program, and is shown as a bot for the rest of this table's life."""

    type: ClassVar = "labelled"
    player: str


@dataclass(frozen=True)
class BotSat:
    type: ClassVar = "bot_sat"
    seat: int
    level: str


@dataclass(frozen=True)
class Held:
    """A seat is kept for someone who has yet to sit down at a rematch or a quick match."""

    type: ClassVar = "held"
    seat: int
    player: str
    promised: bool = False
    """Whether they have already chosen to play, as when a seat is added."""


@dataclass(frozen=True)
class Claimed:
    """A latecomer takes over a seat at the next deal; with no player, withdraws."""

    type: ClassVar = "claimed"
    seat: int
    player: str | None


@dataclass(frozen=True)
class Asked:
    """Someone asks the host for an absent person's seat; with no player, that is over."""

    type: ClassVar = "asked"
    seat: int
    player: str | None


@dataclass(frozen=True)
class AskedExtra:
    """Someone asks the host to add a seat for them; with no player, that is over."""

    type: ClassVar = "asked_extra"
    player: str | None


@dataclass(frozen=True)
class Vacated:
    type: ClassVar[Literal["vacated"]] = "vacated"
    seat: int
    removed: bool = False


@dataclass(frozen=True)
class Swapped:
    type: ClassVar = "swapped"
    seats: Sequence[int]


@dataclass(frozen=True)
class Started:
    type: ClassVar = "started"
    rated: bool = False


@dataclass(frozen=True)
class Dealt:
    type: ClassVar = "dealt"
    hands: Sequence[Sequence[str]]
    direction: str


@dataclass(frozen=True)
class Passed:
    type: ClassVar = "passed"
    seat: int
    cards: Sequence[str]
    by: By


@dataclass(frozen=True)
class Played:
    type: ClassVar = "played"
    seat: int
    card: str
    by: By


@dataclass(frozen=True)
class WentAway:
    type: ClassVar[Literal["away"]] = "away"
    seat: int
    left: bool = False


@dataclass(frozen=True)
class CameBack:
    type: ClassVar[Literal["back"]] = "back"
    seat: int


@dataclass(frozen=True)
class Ended:
    type: ClassVar[Literal["ended"]] = "ended"


@dataclass(frozen=True)
class Closed:
    """The table stopped with no result."""

    type: ClassVar[Literal["closed"]] = "closed"


@dataclass(frozen=True)
class Continued:
    type: ClassVar = "continued"
    next: str


Event = (
    Opened
    | Configured
    | Sat
    | Labelled
    | BotSat
    | Held
    | Claimed
    | Asked
    | AskedExtra
    | Vacated
    | Swapped
    | Started
    | Dealt
    | Passed
    | Played
    | WentAway
    | CameBack
    | Ended
    | Closed
    | Continued
)

_BY_TYPE: Final[dict[str, type[Event]]] = {kind.type: kind for kind in get_args(Event)}


def encode(event: Event) -> dict[str, Any]:
    fields = {"type": event.type, **vars(event)}
    if isinstance(event, Opened | Configured):
        fields["options"] = event.options.to_dict()
    elif isinstance(event, Held) and not event.promised:
        del fields["promised"]
    return fields


def decode(stored: dict[str, Any]) -> Event:
    fields = dict(stored)
    if "options" in fields:
        fields["options"] = Options.from_dict(fields["options"])
    return _BY_TYPE[fields.pop("type")](**fields)
