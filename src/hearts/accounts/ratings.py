"""Ratings for quick-match games, which compare people only, and the leaderboard."""

from collections.abc import Collection, Mapping
from typing import Final, NamedTuple

import sqlalchemy as sa
from openskill.models import BradleyTerryFull

from hearts.accounts.credentials import accounts
from hearts.accounts.players import Identity, not_banned
from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column, players, put
from hearts.table.table import Table

ratings = sa.Table(
    "ratings",
    metadata,
    player_column(),
    sa.Column("mu", sa.Double, nullable=False),
    sa.Column("sigma", sa.Double, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
    sa.Column("opponents", sa.Text, nullable=False),
    # Whether they have an account and enough opponents: the leaderboard reads only these rows.
    sa.Column("listed", sa.Boolean, nullable=False),
    sa.Index("ix_ratings_listed", "listed", "mu"),
)


class Skill(NamedTuple):
    """What the model knows of a player."""

    mu: float
    sigma: float
    games: int = 0
    opponents: tuple[str, ...] = ()
    """The first few different people met, as many as the leaderboard asks for."""


_COLUMNS = [ratings.c[name] for name in Skill._fields]

PROVISIONAL_GAMES: Final = 10
OPPONENTS_NEEDED: Final = 10
NEWCOMER: Final = Skill(mu=1500, sigma=125)

# In the units of chess ratings. `beta` is twice the usual share of `sigma`, for the cards' luck.
_MODEL: Final = BradleyTerryFull(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=125, tau=3)


class ShownRating(NamedTuple):
    value: int
    provisional: bool
    games: int
    opponents: int
    """Different ones, counted no further than the leaderboard needs."""


def shown(rating: Skill) -> ShownRating:
    provisional = rating.games < PROVISIONAL_GAMES
    return ShownRating(round(rating.mu), provisional, rating.games, len(rating.opponents))


def ranks(table: Table) -> dict[str, int]:
    """Each person's rank, lowest best. Those who made under half of their decisions share last."""
    totals = table.game.totals
    return {
        seat.player: total if 2 * seat.own_decisions >= seat.decisions else max(totals) + 1
        for seat, total in zip(table.seats, totals, strict=True)
        if seat.player
    }


def after_game(before: Mapping[str, Skill], ranked: Mapping[str, int]) -> dict[str, Skill]:
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in before.values()]
    order = sorted(ranked.values())
    rated = _MODEL.rate(teams, ranks=[order.index(ranked[player]) for player in before])
    after = {}
    for (player, old), (new,) in zip(before.items(), rated, strict=True):
        met = [other for other in before if other != player and other not in old.opponents]
        opponents = (*old.opponents, *met)[:OPPONENTS_NEEDED]
        after[player] = Skill(new.mu, new.sigma, old.games + 1, opponents)
    return after


def rate(db: Connection, table: Table, existing: Collection[str]) -> dict[str, tuple[int, int]]:
    """Rate a finished game, and give each of its locked players' new rating and change."""
    before = {player: of_player(db, player) or NEWCOMER for player in table.people}
    after = after_game(before, ranks(table))
    moved = {}
    for player in existing:
        _save(db, player, after[player])
        value = shown(after[player]).value
        moved[player] = value, value - shown(before[player]).value
    return moved


def relist(db: Connection, player: str) -> None:
    """Put a locked player who has just made an account on the leaderboard, if they qualify."""
    if rating := of_player(db, player):
        _save(db, player, rating)


def of_player(db: Connection, player_id: str) -> Skill | None:
    row = db.execute(sa.select(*_COLUMNS).where(ratings.c.player_id == player_id)).first()
    return _skill(*row) if row else None


def _save(db: Connection, player_id: str, rating: Skill) -> None:
    has_account = sa.select(accounts.c.player_id).where(accounts.c.player_id == player_id)
    listed = len(rating.opponents) >= OPPONENTS_NEEDED and db.scalar(has_account) is not None
    values = {**rating._asdict(), "opponents": " ".join(rating.opponents), "listed": listed}
    put(db, ratings, {"player_id": player_id}, values)


def best(db: Connection, limit: int) -> list[tuple[Identity, Skill]]:
    query = (
        sa.select(players.c.id, players.c.name, *_COLUMNS)
        .join_from(ratings, players)
        .where(ratings.c.listed == sa.true(), not_banned)
        .order_by(ratings.c.mu.desc())
        .limit(limit)
    )
    return [(Identity(*row[:2]), _skill(*row[2:])) for row in db.execute(query)]


def _skill(mu: float, sigma: float, games: int, opponents: str) -> Skill:
    return Skill(mu, sigma, games, tuple(opponents.split()))
