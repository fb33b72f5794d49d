"""What a person, a bot or a timer may ask of a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hearts.table.events import By, Event
from hearts.table.options import Options


@dataclass(frozen=True, slots=True)
class Sit:
    player: str
    seat: int | None = None
    randomness: str = ""
    commitment: str | None = None
    """The commitment that the player saw before drawing their randomness."""
    program: bool = False


@dataclass(frozen=True, slots=True)
class Gather:
    """Seat as many of these people as fit. One who brings another commitment has a seat held."""

    people: Sequence[Sit]


@dataclass(frozen=True, slots=True)
class Open:
    options: Options
    secret: str
    maker: Sit
    bots: Mapping[int, str]
    """The level of each seat that a bot takes."""
    code: str | None = None
    held: Sequence[tuple[int, str]] = ()
    totals: Sequence[int] | None = None
    history: Sequence[Event] = ()
    """The deals and moves that a set table starts from."""
    company: Sequence[Sit] = ()
    """Those who come with the maker, seated as by `Gather`."""
    promised: bool = False
    """Whether those in `held` have already chosen to play."""
    programs: Sequence[str] = ()
    """Which of the maker and those in `held` are already known to be programs."""


@dataclass(frozen=True, slots=True)
class Configure:
    player: str
    changes: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class SeatBot:
    player: str
    seat: int
    level: str


@dataclass(frozen=True, slots=True)
class Swap:
    player: str
    seats: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Vacate:
    """Leave one's own seat or, as the host, clear another."""

    player: str
    seat: int


@dataclass(frozen=True, slots=True)
class Start:
    player: str | None
    """None when the quick-match wait has run out."""


@dataclass(frozen=True, slots=True)
class Expire:
    """Close the table if it has yet to start."""


@dataclass(frozen=True, slots=True)
class Close:
    """Stop the table with no result. An operator may not, if they have a part in it."""

    operator: str | None = None


@dataclass(frozen=True, slots=True)
class Dismiss:
    """A feature gives a player's seat to a bot for good."""

    player: str


@dataclass(frozen=True, slots=True)
class Move:
    seat: int
    deal: int
    trick: int
    cards: Sequence[str]
    by: By = "player"


@dataclass(frozen=True, slots=True)
class PlayerMove:
    """A person's move, from whichever seat the log says is theirs."""

    player: str | None
    deal: int
    trick: int
    cards: Sequence[str]


@dataclass(frozen=True, slots=True)
class NextDeal:
    after: int


@dataclass(frozen=True, slots=True)
class ComeBack:
    player: str


@dataclass(frozen=True, slots=True)
class StandIn:
    """Have a bot play for someone who is holding the table up."""

    player: str
    seat: int


@dataclass(frozen=True, slots=True)
class Answer:
    """The host's answer to someone who asked for a seat."""

    player: str
    seat: int
    asker: str
    agree: bool


@dataclass(frozen=True, slots=True)
class AskExtra:
    """Ask the host of a table with no free seat to add one."""

    player: str


@dataclass(frozen=True, slots=True)
class DropExtra:
    """Stop asking for an extra seat or, as the host, turn down whoever is."""

    player: str


@dataclass(frozen=True, slots=True)
class GrantExtra:
    """As the host, add the seat that was asked for, before the start."""

    player: str
    asker: str


@dataclass(frozen=True, slots=True)
class Continue:
    """Name the table that follows this one, which closes if it is unfinished."""

    next: str


Command = (
    Open
    | Sit
    | Gather
    | Configure
    | SeatBot
    | Swap
    | Vacate
    | Start
    | Expire
    | Close
    | Dismiss
    | Move
    | PlayerMove
    | NextDeal
    | ComeBack
    | StandIn
    | Answer
    | AskExtra
    | DropExtra
    | GrantExtra
    | Continue
)
