"""Stored ratings from quick matches, which compare people only, and the leaderboard."""

from collections.abc import Collection
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.accounts.credentials import accounts
from hearts.accounts.players import Identity, not_banned
from hearts.accounts.rating_formula import (
    ENOUGH_RIVALS,
    NEWCOMER,
    NEWCOMERS,
    PROVISIONAL_GAMES,
    RatingNote,
    Rivalry,
    Skill,
    after_game,
)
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
    # Whether they have an account and are established: the leaderboard reads only these rows.
    sa.Column("listed", sa.Boolean, nullable=False),
    sa.Column("uncounted", sa.Integer, nullable=False, server_default="0"),
    sa.Index("ix_ratings_listed", "listed", "mu"),
)

rivalries = sa.Table(
    "rivalries",
    metadata,
    player_column(),
    # A bare id, as in the logs, or `NEWCOMERS`.
    sa.Column("rival", sa.Text, primary_key=True),
    *(sa.Column(name, sa.Double, nullable=False) for name in Rivalry._fields),
)

_COLUMNS: Final = [ratings.c[name] for name in Skill._fields]


class ShownRating(NamedTuple):
    value: int
    provisional: bool
    games: int
    counted: int
    opponents: int
    """Different ones, counted no further than the leaderboard needs."""


class Moved(NamedTuple):
    """What a game did to a rating, as it is kept with the game."""

    rating: int | None = None
    change: int | None = None
    notes: tuple[RatingNote, ...] = ()


def shown(skill: Skill) -> ShownRating:
    provisional = skill.counted < PROVISIONAL_GAMES
    return ShownRating(
        round(skill.mu), provisional, skill.games, skill.counted, len(skill.opponents)
    )


def rate(db: Connection, table: Table, at: float, existing: Collection[str]) -> dict[str, Moved]:
    """Rate a finished game for those of its people who exist, and are locked."""
    before = {player: of_player(db, player) or NEWCOMER for player in table.people}
    totals = {player: table.game.totals[table.own_seat(player)] for player in before}
    mostly_bot = [seat.player for seat in table.seats if seat.player and seat.mostly_bot]
    moved = {}
    for player in existing:
        past = rivalries_of(db, player, [NEWCOMERS, *before])
        past |= rivalries_of(db, player, limit=ENOUGH_RIVALS + 1)
        rated = after_game(player, before, totals, mostly_bot, past, at)
        put(db, ratings, {"player_id": player}, _row(db, player, rated.skill))
        for rival, rivalry in rated.rivalries.items():
            put(db, rivalries, {"player_id": player, "rival": rival}, rivalry._asdict())
        value = shown(rated.skill).value
        moved[player] = Moved(value, value - shown(before[player]).value, tuple(rated.notes))
    return moved


def relist(db: Connection, player: str) -> None:
    """Put a locked player who has just made an account on the leaderboard, if they qualify."""
    if skill := of_player(db, player):
        put(db, ratings, {"player_id": player}, _row(db, player, skill))


def of_player(db: Connection, player_id: str) -> Skill | None:
    row = db.execute(sa.select(*_COLUMNS).where(ratings.c.player_id == player_id)).first()
    return _skill(*row) if row else None


def is_listed(db: Connection, player_id: str) -> bool:
    return bool(db.scalar(sa.select(ratings.c.listed).filter_by(player_id=player_id)))


def rivalries_of(
    db: Connection, player_id: str, only: Collection[str] | None = None, limit: int | None = None
) -> dict[str, Rivalry]:
    query = sa.select(rivalries).filter_by(player_id=player_id).order_by(rivalries.c.rival)
    query = query.limit(limit)
    rows = db.execute(query if only is None else query.where(rivalries.c.rival.in_(only)))
    return {row.rival: Rivalry(row.won, row.games, row.at) for row in rows}


def best(db: Connection, limit: int) -> list[tuple[Identity, Skill]]:
    query = (
        sa.select(players.c.id, players.c.name, *_COLUMNS)
        .join_from(ratings, players)
        .where(ratings.c.listed == sa.true(), not_banned)
        .order_by(ratings.c.mu.desc())
        .limit(limit)
    )
    return [(Identity(*row[:2]), _skill(*row[2:])) for row in db.execute(query)]


def _row(db: Connection, player_id: str, skill: Skill) -> dict[str, object]:
    has_account = sa.select(accounts.c.player_id).where(accounts.c.player_id == player_id)
    # Whoever an earlier release listed, on other terms, stays.
    listed = is_listed(db, player_id) or (
        skill.is_established and db.scalar(has_account) is not None
    )
    return {**skill._asdict(), "opponents": " ".join(skill.opponents), "listed": listed}


def _skill(mu: float, sigma: float, games: int, opponents: str, uncounted: int) -> Skill:
    return Skill(mu, sigma, games, tuple(opponents.split()), uncounted)
