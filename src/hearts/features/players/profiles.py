"""Reads what there is to show of a player: standing, figures and past games."""

from typing import Final, NamedTuple, get_args

from pydantic import BaseModel, Field

from hearts.accounts import chips, credentials, history, players, ratings
from hearts.accounts.history import GameResult, Section, Tally
from hearts.accounts.players import Identity
from hearts.store.database import Connection
from hearts.table.messages import millis
from hearts.table.refusal import Refusal
from hearts.web import days
from hearts.web.models import published_as

SECTIONS: Final[tuple[Section, ...]] = get_args(Section)
CHART_GAMES: Final = 100
LEADERBOARD_SIZE: Final = 100


class Standing(NamedTuple):
    username: str | None
    balance: chips.Balance
    rating: ratings.ShownRating | None
    on_leaderboard: bool


class Profile(NamedTuple):
    id: str
    name: str
    created_at: float
    rating: ratings.ShownRating | None
    rating_history: list[int]
    """The rating before the latest rated games, and after each of them."""
    figures: dict[Section, Tally]


class Finisher(BaseModel):
    id: str | None
    """None for a bot, and for a player who has been deleted."""
    name: str | None
    bot: str | None
    program: bool
    total: int
    place: int
    chips: int


@published_as("Game")
class PastGame(BaseModel):
    number: int
    at: int
    table: str
    section: Section
    mark: str | None
    stake: int
    seat: int
    seats: list[Finisher]
    rating: int | None
    rating_change: int | None
    partners: bool = Field(default=False, exclude=True)
    """For the profile's page."""


class Leader(NamedTuple):
    place: int
    player: Identity
    rating: ratings.ShownRating


def standing(db: Connection, player: str, now: float) -> Standing:
    account = credentials.of_player(db, player)
    username = account.username if account else None
    rating = _rating(db, player)
    listed = bool(rating and account) and ratings.is_listed(db, player)
    return Standing(username, chips.balance(db, player, now, days.zone()), rating, listed)


def visible(db: Connection, player: str) -> players.Details:
    found = players.details(db, player) if player.isalnum() else None
    if found is None or found.banned:
        raise Refusal("unknown_player")
    return found


def profile(db: Connection, player: str) -> Profile:
    found = visible(db, player)
    rated = history.latest(db, player, "rated", limit=CHART_GAMES)[::-1]
    values = [(game.rating or 0) - (game.rating_change or 0) for game in rated[:1]]
    values += [game.rating or 0 for game in rated]
    figures = {section: history.tally(db, player, section) for section in SECTIONS}
    return Profile(player, found.name, found.created_at, _rating(db, player), values, figures)


def past_games(
    db: Connection,
    player: str,
    section: Section | None = None,
    before: int | None = None,
    limit: int | None = None,
) -> list[PastGame]:
    found = history.latest(db, player, section, before, limit)
    people = {seat.player for result in found for seat in result.seats if seat.player}
    names = players.known_names(db, people)
    return [
        PastGame(
            **result._asdict()
            | {
                "at": millis(result.ended_at),
                "table": result.table_id,
                "seats": _finishers(result, names),
                "partners": result.seats[result.seat].has_partner,
            }
        )
        for result in found
    ]


def latest_section(db: Connection, player: str) -> Section:
    return next((result.section for result in history.latest(db, player, limit=1)), "bots")


def leaderboard(db: Connection) -> list[Leader]:
    best = [(who, ratings.shown(it)) for who, it in ratings.best(db, LEADERBOARD_SIZE)]
    values = [rating.value for _, rating in best]
    return [Leader(values.index(rating.value) + 1, who, rating) for who, rating in best]


def _rating(db: Connection, player: str) -> ratings.ShownRating | None:
    rating = ratings.of_player(db, player)
    return ratings.shown(rating) if rating else None


def _finishers(result: GameResult, names: dict[str, str]) -> list[Finisher]:
    outcomes = zip(result.seats, result.places, result.chips, strict=True)
    return [
        Finisher(
            id=seat.player if seat.player in names else None,
            name=seat.player and names.get(seat.player, players.ANONYMOUS),
            bot=seat.bot,
            program=seat.program,
            total=seat.total,
            place=place,
            chips=won,
        )
        for seat, place, won in outcomes
    ]
