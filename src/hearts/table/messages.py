"""The shapes of a table's state and other messages, written once.

The type checker holds `state.py` to it. The OpenAPI schema, the browser's types and the manual's
table of fields are generated from it.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired

from pydantic import GetPydanticSchema
from typing_extensions import TypeAliasType, TypedDict

from hearts.engine.rules import Direction
from hearts.table.events import By
from hearts.table.options import Options
from hearts.table.table import Phase


class SeatEvent(TypedDict):
    type: Literal["sat", "vacated", "away", "back", "trick_taken"]
    seat: int


class DealtEvent(TypedDict):
    type: Literal["dealt"]
    deal: int


class PassedEvent(TypedDict):
    type: Literal["passed"]
    seat: int
    by: By


class PlayedEvent(TypedDict):
    type: Literal["played"]
    seat: int
    card: str
    by: By


class ScoredEvent(TypedDict):
    type: Literal["scored"]
    scores: Sequence[int]
    moon: int | None
    sun: NotRequired[Literal[True]]


class PlainEvent(TypedDict):
    type: Literal["exchanged", "ended", "closed"]


StateEvent = TypeAliasType(
    "StateEvent", SeatEvent | DealtEvent | PassedEvent | PlayedEvent | ScoredEvent | PlainEvent
)


class Asker(TypedDict):
    id: str
    name: str | None


class SeatState(TypedDict):
    id: str | None
    """The player's id; null for a bot"""
    name: str | None
    """The player's name; null for a bot"""
    bot: str | None
    """A bot's level"""
    program: bool
    """Whether the player is a program that has sat down as a bot"""
    away: bool
    """Whether a bot stands in"""
    left: bool
    """Whether they left on purpose"""
    held: bool
    """Whether the seat is kept for someone who has yet to sit down at a rematch or a quick match"""
    joining: str | None
    """The name of who takes over at the next deal"""
    asker: Asker | None
    """`{id, name}` of who has asked the host for this seat, or null"""
    promised: NotRequired[bool]
    """Only when true: it is held because a seat was added, so its player need not be asked"""


class PlayedCard(TypedDict):
    seat: int
    card: str


class Result(TypedDict):
    places: Sequence[int]
    chips: Sequence[int]
    mostly_bot: Sequence[int]


class RunningClock(TypedDict):
    starts: int
    ends: int


class SteadyState(TypedDict):
    """The same for everyone. No pass or card changes it, but for the last card of a deal."""

    type: Literal["state"]
    """Always `state`"""
    id: str
    """The table's id"""
    deal: int
    """The deal, from 1; 0 before the start"""
    scores: Sequence[Sequence[int]]
    """A row for each finished deal"""
    moons: Sequence[int | None]
    """Who shot the moon in each finished deal, or null; of a pair, the one who took the Q♠"""
    totals: Sequence[int]
    """Each seat's total"""
    result: Result | None
    """Null until the game is over, then `{places, chips}`, each with one number a seat"""
    seats: Sequence[SeatState | None]
    """Who has each seat; null where it is free"""
    host: int | None
    """The seat of the host, or of who acts as host while they are gone; or null"""
    absent_host: int | None
    """The host's own seat while someone acts for them, or null"""
    options: Annotated[dict[str, Any], GetPydanticSchema(lambda _, schema_of: schema_of(Options))]
    """`{kind, rules, stake, clock, pace, level, hints, origin}`, and for a replay `to_beat` and
    `second_try`"""
    rated: bool
    """Whether the result moves ratings"""
    commitment: str
    """The commitment to the shuffle's secret"""
    next: str | None
    """The id of the table that continues this one, or null"""
    tricks: NotRequired[int]
    """Only with three or five seats: how many tricks make a deal"""
    opening_card: NotRequired[str]
    """Only with three or five seats: the card that leads the first trick"""
    pairs: NotRequired[Sequence[Sequence[int]]]
    """Only with partners: the seats of each pair. Both have the pair's points, scores and place"""
    extra_asker: NotRequired[Asker]
    """Only while someone asks the host to add a seat for them: their `{id, name}`"""


class DealState(TypedDict):
    direction: Direction | None
    """This deal's pass; null before the start"""
    turn: int | None
    """The seat to play; null during the pass and between deals"""
    choosing: Sequence[int]
    """The seats that have yet to pass"""
    plays: Sequence[PlayedCard]
    """This deal's cards so far: `{seat, card}`"""
    takers: Sequence[int]
    """Who took each finished trick"""
    winning: int | None
    """The seat whose card is winning the trick in progress, or null"""
    hearts_broken: bool
    """Whether hearts are broken"""
    taken: Sequence[Sequence[str]]
    """The scoring cards that each seat has taken in this deal"""
    points: Sequence[int]
    """Their points, before any moon"""


class MovingState(DealState):
    """The same for everyone, and built again after each move."""

    seq: int
    """The number of the table's last stored change"""
    phase: Phase
    """`waiting`, `passing`, `playing`, `scoring` (a pause between deals), `over`, or `closed` (it
    never started, or everyone left)"""
    trick: int
    """The trick, from 1; 0 during the pass"""
    clock: RunningClock | None
    """`{starts, ends}` for the seats that are deciding, or null"""
    resumes: int | None
    """When bots fill a waiting quick-match table, or when the next deal follows `scoring`;
    otherwise null"""
    stood_in: Sequence[Sequence[int]]
    """For each deal so far, the seats in which a bot has made a move for a person"""
    preparing: bool
    """True while the bots that were asked for are still being compiled"""
    less_search: bool
    """True while the site is too busy to give this table's `master` half of its usual search"""
    events: Sequence[StateEvent]
    """What led here from the previous state, for animation; empty on connecting and over `GET`"""


class PrivateState(TypedDict):
    """What one caller alone may know."""

    seat: int | None
    """The caller's seat; null for a spectator"""
    hand: Sequence[str]
    """The cards that the caller holds"""
    passed: Sequence[str]
    """The cards that they passed"""
    received: Sequence[str]
    """The cards that were passed to them"""
    legal: Sequence[str]
    """Empty unless the caller has a decision to make; during the pass, their hand"""
    barred: str | None
    """The code of the rule that bars the caller's other cards, or null"""
    joining: int | None
    """The seat that the caller takes over at the next deal, or null"""
    asking: int | None
    """The seat that the caller has asked the host for, or null"""
    former_seat: int | None
    """The caller's seat that was given away in their absence, which they may claim back; or null"""
    removed: bool
    """Whether the host has removed the caller"""
    code: str | None
    """The short code, for those seated at an unfinished private table"""
    can: Sequence[str]
    """What the caller may ask for now: any of `hint`, `take_back`, `count` (the card counter) and
    `take_over`"""


class State(SteadyState, MovingState, PrivateState):
    """A table as one caller sees it."""


class Missing(TypedDict):
    seat: int
    since: int


class Notice(TypedDict):
    id: str
    text: str
    url: NotRequired[str]


class Pong(TypedDict):
    type: Literal["pong"]
    """Always `pong`"""
    now: int
    """The server's time"""
    connected: list[int]
    """The seats with a socket open"""
    spectators: int
    """How many others watch"""
    missing: list[Missing]
    """`{seat, since}` for each person who is not there now, and when they last were"""
    waiting_since: int | None
    """When the move now awaited came up, or null"""
    stand_in: list[int]
    """The seats for which a seated player may now have a bot play"""
    on_offer: list[int]
    """The people's seats that a spectator may now ask the host for"""
    notices: NotRequired[list[Notice]]
    """`{id, text, url?}` for each of the site's notices; left out when there is none"""


Phrase = Literal[
    "hello", "good_luck", "well_played", "ouch", "thanks", "sorry", "one_moment", "good_game"
]


class ChatMessage(TypedDict):
    type: Literal["chat"]
    seat: int
    phrase: NotRequired[Phrase]
    text: NotRequired[str]
    at: NotRequired[int]
    player: NotRequired[str]
    proof: NotRequired[str]


def millis(seconds: float) -> int:
    """A time as messages give it."""
    return round(seconds * 1000)
