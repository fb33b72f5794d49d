"""Reads what there is to show of a player: standing, figures and past games."""

from typing import Final, NamedTuple, get_args

from hearts.accounts import chips, ratings
from hearts.engine.settlement import places, settle
from hearts.store import credentials, players, results
from hearts.store import ratings as stored_ratings
from hearts.store.database import Connection
from hearts.store.players import Player
from hearts.store.results import Result, Section, Tally
from hearts.table.refusal import Refusal

SECTIONS: Final[tuple[Section, ...]] = get_args(Section)
CHART_GAMES: Final = 100
LEADERBOARD_SIZE: Final = 100


class Standing(NamedTuple):
    username: str | None
    balance: chips.Balance
    rating: ratings.Shown | None


class Profile(NamedTuple):
    id: str
    name: str
    created_at: float
    rating: ratings.Shown | None
    rating_history: list[int]
    """The rating before the latest rated games, and after each of them."""
    figures: dict[Section, Tally]


class Seat(NamedTuple):
    id: str | None
    """None for a bot, and for a player who has been deleted."""
    name: str | None
    bot: str | None
    total: int
    place: int
    chips: int


class PastGame(NamedTuple):
    result: Result
    seats: list[Seat]


class Leader(NamedTuple):
    place: int
    player: Player
    rating: ratings.Shown


def standing(db: Connection, player: str, now: float) -> Standing:
    account = credentials.of_player(db, player)
    username = account.username if account else None
    return Standing(username, chips.balance(db, player, now), _rating(db, player))


def visible(db: Connection, player: str) -> players.Details:
    found = players.details(db, player) if player.isalnum() else None
    if found is None or found.banned:
        raise Refusal("unknown_player")
    return found


def profile(db: Connection, player: str) -> Profile:
    found = visible(db, player)
    rated = results.latest(db, player, "rated", limit=CHART_GAMES)[::-1]
    history = [(game.rating or 0) - (game.rating_change or 0) for game in rated[:1]]
    history += [game.rating or 0 for game in rated]
    figures = {section: results.tally(db, player, section) for section in SECTIONS}
    return Profile(player, found.name, found.created_at, _rating(db, player), history, figures)


def past_games(
    db: Connection,
    player: str,
    section: Section | None = None,
    before: int | None = None,
    limit: int | None = None,
) -> list[PastGame]:
    found = results.latest(db, player, section, before, limit)
    people = {seat.player for result in found for seat in result.seats if seat.player}
    names = players.known_names(db, people)
    return [PastGame(result, _seats(result, names)) for result in found]


def latest_section(db: Connection, player: str) -> Section:
    return next((result.section for result in results.latest(db, player, limit=1)), "bots")


def leaderboard(db: Connection) -> list[Leader]:
    best = [(who, ratings.shown(it)) for who, it in stored_ratings.best(db, LEADERBOARD_SIZE)]
    values = [rating.value for _, rating in best]
    return [Leader(values.index(rating.value) + 1, who, rating) for who, rating in best]


def _rating(db: Connection, player: str) -> ratings.Shown | None:
    rating = stored_ratings.of_player(db, player)
    return ratings.shown(rating) if rating else None


def _seats(result: Result, names: dict[str, str]) -> list[Seat]:
    totals = [seat.total for seat in result.seats]
    outcomes = zip(totals, places(totals), settle(totals, result.stake), strict=True)
    return [
        Seat(
            seat.player if seat.player in names else None,
            seat.player and names.get(seat.player, players.ANONYMOUS),
            seat.bot,
            *outcome,
        )
        for seat, outcome in zip(result.seats, outcomes, strict=True)
    ]
