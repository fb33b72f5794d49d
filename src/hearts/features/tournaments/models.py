"""What the routes take and answer. Times are milliseconds since 1970."""

from datetime import datetime
from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, Field, StrictBool, StrictInt

from hearts.web.base_path import SitePath
from hearts.web.comparison import SeatPlay
from hearts.web.house_rules import HouseRules
from hearts.web.models import Body, ClockChoice, Link, PaceChoice, Tidy

MOST_ENTRANTS: Final = 500
MOST_ROUNDS: Final = 20
MOST_DEALS: Final = 20
LONGEST_NAME: Final = 60
MOST_UNFINISHED: Final = 50
"""Of one organiser's."""

TournamentFormat = Literal["live", "own_pace"]
TournamentPhase = Literal["waiting", "playing", "over"]
EntryStatus = Literal["in", "absent", "withdrawn", "removed"]


class NewTournament(Body):
    name: str
    format: Annotated[TournamentFormat, Tidy] = "live"
    rounds: Annotated[StrictInt, Field(ge=1, le=MOST_ROUNDS)] | None = Field(
        None, description="3 if live; at your own pace there is one"
    )
    deals: StrictInt = Field(4, ge=1, le=MOST_DEALS, description="How many make a round")
    duplicate: StrictBool = False
    club: str | None = Field(None, max_length=64)
    rules: HouseRules | None = Field(None, description="The club's, or else the standard ones")
    clock: ClockChoice | None = Field(None, description="30 if live; at your own pace, none")
    pace: PaceChoice = "normal"
    # `master` thinks for as long as the load allows, so it would differ from table to table.
    level: Annotated[Literal["easy", "casual", "strong"], Tidy] = "casual"
    starts: datetime | None = Field(None, description="ISO 8601, or time since 1970")
    ends: datetime | None = Field(None, description="At your own pace, a week after the start")
    weekly: StrictBool = False
    zone: str | None = Field(
        None, max_length=64, description="Such as Europe/Madrid, for weeks and bare times"
    )


class TournamentChanges(Body):
    name: str | None = None
    starts: datetime | None = None
    ends: datetime | None = None
    weekly: StrictBool | None = None


class NewEntry(Body):
    program: StrictBool = Field(False, description="Enter as a labelled bot")


class Challenge(Link):
    table: str


class Named(BaseModel):
    id: str
    name: str


class TournamentStatus(BaseModel):
    """Little enough to ask for every second or two."""

    id: str
    url: SitePath
    version: int = Field(description="It grows whenever the tournament changes")
    now: int
    phase: TournamentPhase
    round: int = Field(description="The latest to be drawn; 0 before the first")
    paused: bool
    next_round_at: int | None
    status: EntryStatus | None = Field(description="The caller's; null unless they have entered")
    table: str | None = Field(description="Where the caller should play now")


class TournamentAtTable(TournamentStatus):
    table_round: int = Field(description="The round that this table belongs to")
    rounds: int


class TournamentSummary(BaseModel):
    id: str
    url: SitePath
    name: str
    format: TournamentFormat
    duplicate: bool
    challenge: bool
    phase: TournamentPhase
    round: int
    rounds: int
    deals: int
    starts: int | None = Field(description="Null until the organiser starts it")
    ends: int | None
    weekly: bool
    series: str = Field(description="The same from week to week")
    zone: str
    entrants: int


class TournamentStanding(BaseModel):
    id: str
    name: str
    place: int
    score: float | None = Field(description="Null for an attempt that is under way")
    rounds: list[float] = Field(description="The score of each round so far")
    played: int = Field(description="How many deals")
    status: EntryStatus
    program: bool


class TournamentSeat(BaseModel):
    id: str | None
    name: str | None
    bot: str | None


class TournamentTable(BaseModel):
    id: str
    number: int
    seats: list[TournamentSeat]
    deals_done: int
    finished: bool
    open: bool = Field(description="Whether the caller may watch or review it")


class Tournament(TournamentStatus, TournamentSummary):
    rules: dict[str, Any]
    clock: int | None
    pace: str
    level: str
    organiser: Named | None
    club: Named | None
    is_organiser: bool
    next: str | None = Field(description="Next week's")
    standings: list[TournamentStanding]
    tables: list[TournamentTable] = Field(description="Of the latest round, if live")


class Tournaments(BaseModel):
    tournaments: list[TournamentSummary]


class TournamentRound(BaseModel):
    round: int
    tables: list[TournamentTable]


class DealScore(BaseModel):
    deal: int
    points: int
    others: float | None = Field(description="In duplicate, the mean points with that hand")
    score: float
    missed: bool


class RoundScore(BaseModel):
    round: int
    table: str | None
    seat: int | None
    partner: TournamentSeat | None
    open: bool = Field(description="Whether the caller may watch or review the table")
    score: float | None
    missed: bool
    deals: list[DealScore] = Field(description="Those that the caller may know of")


class ScoreSheet(Named):
    place: int
    score: float | None
    rounds: list[RoundScore]


class ComparedPlay(BaseModel):
    number: int = Field(description="The table's")
    seats: list[TournamentSeat]
    unseen: bool = Field(description="Bots played it out of sight")
    own_seat: int | None
    scores: list[int]
    play: SeatPlay | None = Field(description="As `seat` saw it; null past the first few")


class DealComparison(BaseModel):
    round: int
    deal: int
    direction: str
    hands: list[list[str]]
    seat: int = Field(description="The caller's, or else 0")
    plays: list[ComparedPlay] = Field(description="The caller's, then the best for `seat` first")
