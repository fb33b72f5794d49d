"""Ratings for quick-match games, which compare people only."""

from collections.abc import Collection, Mapping
from typing import Final, NamedTuple

from openskill.models import BradleyTerryFull

from hearts.store import ratings as stored
from hearts.store.database import Connection
from hearts.store.ratings import Rating
from hearts.table.table import Table

PROVISIONAL_GAMES: Final = 10
OPPONENTS_NEEDED: Final = 10
NEWCOMER: Final = Rating(mu=1500, sigma=125)

# In the units of chess ratings. `beta` is twice the usual share of `sigma`, for the cards' luck.
_MODEL: Final = BradleyTerryFull(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=125, tau=3)


class Shown(NamedTuple):
    value: int
    provisional: bool
    games: int
    opponents: int
    """Different ones, counted no further than the leaderboard needs."""


def shown(rating: Rating) -> Shown:
    provisional = rating.games < PROVISIONAL_GAMES
    return Shown(round(rating.mu), provisional, rating.games, len(rating.opponents))


def ranks(table: Table) -> dict[str, int]:
    """Each person's rank, lowest best. Those who made under half of their decisions share last."""
    totals = table.game.totals
    return {
        seat.player: total if 2 * seat.own_decisions >= seat.decisions else max(totals) + 1
        for seat, total in zip(table.seats, totals, strict=True)
        if seat.player
    }


def after_game(before: Mapping[str, Rating], ranked: Mapping[str, int]) -> dict[str, Rating]:
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in before.values()]
    order = sorted(ranked.values())
    rated = _MODEL.rate(teams, ranks=[order.index(ranked[player]) for player in before])
    after = {}
    for (player, old), (new,) in zip(before.items(), rated, strict=True):
        met = [other for other in before if other != player and other not in old.opponents]
        opponents = (*old.opponents, *met)[:OPPONENTS_NEEDED]
        after[player] = Rating(new.mu, new.sigma, old.games + 1, opponents)
    return after


def rate(db: Connection, table: Table, existing: Collection[str]) -> dict[str, tuple[int, int]]:
    """Rate a finished game, and give each of its locked players' new rating and change."""
    before = {player: stored.of_player(db, player) or NEWCOMER for player in table.people}
    after = after_game(before, ranks(table))
    moved = {}
    for player in existing:
        _save(db, player, after[player])
        value = shown(after[player]).value
        moved[player] = value, value - shown(before[player]).value
    return moved


def relist(db: Connection, player: str) -> None:
    """Put a locked player who has just made an account on the leaderboard, if they qualify."""
    if rating := stored.of_player(db, player):
        _save(db, player, rating)


def _save(db: Connection, player: str, rating: Rating) -> None:
    stored.save(db, player, rating, met_enough=len(rating.opponents) >= OPPONENTS_NEEDED)
