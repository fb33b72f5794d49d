"""Ratings, and the leaderboard."""

from typing import NamedTuple

import sqlalchemy as sa

from hearts.store.credentials import accounts
from hearts.store.database import Connection
from hearts.store.players import Player, not_banned, player_column, put
from hearts.store.schema import metadata, players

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


class Rating(NamedTuple):
    mu: float
    sigma: float
    games: int = 0
    opponents: tuple[str, ...] = ()
    """The first few different people met, as many as the leaderboard asks for."""


_COLUMNS = [ratings.c[name] for name in Rating._fields]


def of_player(db: Connection, player_id: str) -> Rating | None:
    row = db.execute(sa.select(*_COLUMNS).where(ratings.c.player_id == player_id)).first()
    return _rating(*row) if row else None


def save(db: Connection, player_id: str, rating: Rating, met_enough: bool) -> None:
    has_account = sa.select(accounts.c.player_id).where(accounts.c.player_id == player_id)
    listed = met_enough and db.scalar(has_account) is not None
    values = {**rating._asdict(), "opponents": " ".join(rating.opponents), "listed": listed}
    put(db, ratings, {"player_id": player_id}, values)


def best(db: Connection, limit: int) -> list[tuple[Player, Rating]]:
    query = (
        sa.select(players.c.id, players.c.name, *_COLUMNS)
        .join_from(ratings, players)
        .where(ratings.c.listed == sa.true(), not_banned)
        .order_by(ratings.c.mu.desc())
        .limit(limit)
    )
    return [(Player(*row[:2]), _rating(*row[2:])) for row in db.execute(query)]


def _rating(mu: float, sigma: float, games: int, opponents: str) -> Rating:
    return Rating(mu, sigma, games, tuple(opponents.split()))
