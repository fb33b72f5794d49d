"""The shapes of the requests and answers about clubs."""

from typing import Annotated, Any

from fastapi import Path, Query
from pydantic import BaseModel, BeforeValidator, Field, StrictBool, StrictInt

from hearts.engine.rules import MOST_PLAYERS, tidy
from hearts.features.clubs.members import ClubRole
from hearts.web.base_path import SitePath
from hearts.web.house_rules import HouseRules
from hearts.web.models import Body, ClockChoice, Level, Link, PaceChoice, ShuffleInput

ClubId = Annotated[str, Path(alias="id"), BeforeValidator(tidy)]
MemberId = Annotated[str, Path(pattern=r"^\w{1,64}$")]
SeasonNumber = Annotated[int | None, Query(ge=1, description="The present one, if left out")]
GamesPage = Annotated[int, Query(ge=1, le=1_000_000)]


class NewClub(Body):
    name: str
    rules: HouseRules | None = None
    listed: StrictBool = False


class ClubChanges(Body):
    name: str | None = None
    rules: HouseRules | None = None
    listed: StrictBool | None = None


class ClubJoining(Body):
    invite: str = Field("", description="A listed club needs none")


class RoleWanted(Body):
    role: ClubRole


class NewClubTable(ShuffleInput):
    bots: StrictInt = Field(0, ge=0, lt=MOST_PLAYERS)
    level: Level = "casual"
    clock: ClockChoice | None = None
    pace: PaceChoice = "normal"


class NamedClub(Link):
    name: str


class ClubInvite(NamedClub):
    invite: str
    link: SitePath = Field(description="The page at which others join")


class ClubOnOffer(NamedClub):
    members: int


class ClubList(BaseModel):
    own: list[NamedClub]
    listed: list[ClubOnOffer]


class MemberShown(BaseModel):
    id: str
    name: str
    role: ClubRole
    here: bool


class SeasonPlace(BaseModel):
    id: str
    name: str
    place: int
    score: float = Field(description="The mean of their games, from 0 to 100")
    games: int
    wins: int
    provisional: bool


class ClubTableShown(Link):
    waiting: bool
    free_seats: int
    players: list[str]


class ClubShown(ClubInvite):
    listed: bool
    rules: dict[str, Any]
    season: int
    role: ClubRole
    members: list[MemberShown]
    standings: list[SeasonPlace]
    tables: list[ClubTableShown]


class FinisherShown(BaseModel):
    id: str | None
    name: str | None
    place: int
    total: int | None
    bot: bool


class ClubGameShown(Link):
    name: str | None
    season: int
    at: int
    counted: bool
    finishers: list[FinisherShown]


class ClubGames(BaseModel):
    games: list[ClubGameShown]
    more: bool


class RecordShown(BaseModel):
    id: str
    name: str
    ahead: int
    behind: int
    tied: int


class ClubRecords(BaseModel):
    opponents: list[RecordShown]


class ClubOfTable(BaseModel):
    club: NamedClub | None
    member: bool = False
    may_join: bool = Field(description="Whether a POST would make or join a club")
