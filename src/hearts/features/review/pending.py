"""The games that have yet to count in their players' progress. Any node may lease one."""

from functools import partial
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.accounts import players
from hearts.live.listeners import Listener
from hearts.store.database import Connection, Work
from hearts.store.log import Change
from hearts.store.schema import metadata, player_column

MOST_FAILURES: Final = 3


class PendingGame(NamedTuple):
    player_id: str
    table_id: str
    seat: int
    ended_at: float
    free_at: float
    failures: int


def table_column() -> sa.Column[str]:
    """The key of a row that goes when its table is pruned."""
    table = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.Text, table, primary_key=True, index=True)


pending = sa.Table(
    "pending_reviews",
    metadata,
    player_column(),
    table_column(),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("ended_at", sa.Double, nullable=False),
    # How many of the player's were waiting already: everyone's first comes before anyone's second.
    sa.Column("turn", sa.Integer, nullable=False),
    # When it may next be leased.
    sa.Column("free_at", sa.Double, nullable=False),
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Index("ix_pending_reviews_order", "turn", "ended_at"),
)
_ALL: Final = sa.select(*(pending.c[name] for name in PendingGame._fields))
_ADD: Final = sa.insert(pending).values(
    player_id=sa.bindparam("player"),
    turn=sa.select(sa.func.count())
    .where(pending.c.player_id == sa.bindparam("player"))
    .scalar_subquery(),
    free_at=0,
    failures=0,
)


class EndedGames(Listener):
    """A game that was left, or that goes on after a take-back, counts for its finished deals."""

    def store_with(self, change: Change) -> list[Work]:
        table = change.after
        if change.before.is_finished or not table.is_finished:
            return []
        # Where the format is not counted, the first deal was set up and never counts.
        has_deals = len(table.game.scores) > (0 if table.format.counted else 1)
        return [partial(_add, change)] if has_deals else []


def _add(change: Change, db: Connection) -> None:
    table = change.after
    game = {"table_id": table.id, "ended_at": change.at}
    for player in players.lock(db, table.people):
        if player not in table.programs:
            db.execute(_ADD, {"player": player, "seat": table.own_seat(player), **game})


def of_player(db: Connection, player: str) -> list[PendingGame]:
    query = _ALL.filter_by(player_id=player).order_by(pending.c.ended_at.desc())
    return [PendingGame(*row) for row in db.execute(query)]


def count(db: Connection, player: str) -> int:
    query = sa.select(sa.func.count()).where(pending.c.player_id == player)
    return db.execute(query).scalar_one()


def of_seat(db: Connection, table_id: str, seat: int) -> PendingGame | None:
    row = db.execute(_ALL.filter_by(table_id=table_id, seat=seat)).first()
    return PendingGame(*row) if row else None


def first_free(db: Connection, now: float) -> PendingGame | None:
    query = _ALL.where(pending.c.free_at <= now).order_by(pending.c.turn, pending.c.ended_at)
    row = db.execute(query.limit(1)).first()
    return PendingGame(*row) if row else None


def lease(db: Connection, game: PendingGame, until: float) -> PendingGame | None:
    """Take or renew a game's lease, unless another node has had it since `game` was read."""
    same = sa.update(pending).where(_is(game), pending.c.free_at == game.free_at)
    return game._replace(free_at=until) if db.execute(same.values(free_at=until)).rowcount else None


def fail(db: Connection, game: PendingGame, again_at: float) -> None:
    if game.failures + 1 < MOST_FAILURES:
        later = {"failures": game.failures + 1, "free_at": again_at}
        db.execute(sa.update(pending).where(_is(game)).values(later))
    else:
        remove(db, game)


def remove(db: Connection, game: PendingGame) -> bool:
    """Of any who try at once, it is true for one."""
    return bool(db.execute(sa.delete(pending).where(_is(game))).rowcount)


def _is(game: PendingGame) -> sa.ColumnElement[bool]:
    return (pending.c.player_id == game.player_id) & (pending.c.table_id == game.table_id)
