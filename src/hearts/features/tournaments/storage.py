"""The SQL tables of tournaments, their entries and their games.

Whatever changes a tournament locks its row first, so that on any number of nodes each step is
taken once.
"""

import re
from collections.abc import Sequence
from typing import Any, Final, Literal, NamedTuple

import orjson
import sqlalchemy as sa

from hearts.accounts import players
from hearts.features.tournaments.models import EntryStatus, TournamentFormat, TournamentPhase
from hearts.store import schema
from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column
from hearts.table.options import Options
from hearts.table.refusal import Refusal

ID_LENGTH: Final = 16
_ID: Final = re.compile(f"[a-z2-7]{{{ID_LENGTH}}}")

GameStage = Literal["drawn", "playing", "over", "closed", "stopped"]
"""A game is `closed` by itself, and `stopped` along with its whole tournament."""
UNFINISHED: Final = ("drawn", "playing")


def _tournament_column(primary_key: bool) -> sa.Column[str]:
    owner = sa.ForeignKey("tournaments.id", ondelete="CASCADE")
    return sa.Column("tournament_id", sa.Text, owner, primary_key=primary_key, nullable=False)


tournaments = sa.Table(
    "tournaments",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("series", sa.Text, nullable=False, index=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column(
        "organiser_id", sa.Text, sa.ForeignKey("players.id", ondelete="SET NULL"), index=True
    ),
    # No foreign key: the event stays private after its club has gone.
    sa.Column("club_id", sa.Text, index=True),
    sa.Column("format", sa.Text, nullable=False),
    sa.Column("duplicate", sa.Boolean, nullable=False),
    sa.Column("rounds", sa.Integer, nullable=False),
    sa.Column("deals", sa.Integer, nullable=False),
    sa.Column("options", sa.Text, nullable=False),
    sa.Column("secret", sa.Text, nullable=False),
    sa.Column("zone", sa.Text, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("starts_at", sa.Double),
    sa.Column("ends_at", sa.Double),
    sa.Column("weekly", sa.Boolean, nullable=False),
    sa.Column("local_start", sa.Text),
    sa.Column("local_end", sa.Text),
    sa.Column("empty_weeks", sa.Integer, nullable=False),
    sa.Column("next_id", sa.Text),
    sa.Column("phase", sa.Text, nullable=False),
    sa.Column("round", sa.Integer, nullable=False),
    sa.Column("paused_at", sa.Double),
    sa.Column("next_round_at", sa.Double),
    sa.Column("ending", sa.Boolean, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("due_at", sa.Double, index=True),
)

entries = sa.Table(
    "tournament_entries",
    metadata,
    player_column(),
    _tournament_column(primary_key=True),
    sa.Column("entered_at", sa.Double, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("program", sa.Boolean, nullable=False),
    sa.Column("table_id", sa.Text),
    sa.Column("has_moved", sa.Boolean, nullable=False),
    sa.Column("must_leave", sa.Boolean, nullable=False),
    sa.Index("ix_tournament_entries_tournament", "tournament_id"),
)

# Like the log, a game keeps the bare ids of players who have been deleted.
games = sa.Table(
    "tournament_games",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    _tournament_column(primary_key=False),
    sa.Column("round", sa.Integer, nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("seats", sa.Text, nullable=False),
    sa.Column("drawn_at", sa.Double, nullable=False),
    sa.Column("stage", sa.Text, nullable=False),
    sa.Column("scores", sa.Text, nullable=False),
    sa.UniqueConstraint("tournament_id", "round", "number", name="one_draw_a_round"),
)

# The moves of deals that are compared. Bots that play out of sight have no log.
plays = sa.Table(
    "tournament_plays",
    metadata,
    sa.Column(
        "table_id",
        sa.Text,
        sa.ForeignKey("tournament_games.table_id", ondelete="CASCADE"),
        primary_key=True,
    ),
    sa.Column("deal", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("moves", sa.Text, nullable=False),
)


class StoredTournament(NamedTuple):
    id: str
    series: str
    name: str
    """Empty for a challenge, which is called after its organiser."""
    organiser_id: str | None
    club_id: str | None
    format: TournamentFormat
    duplicate: bool
    rounds: int
    deals: int
    options: Options
    """The rules, clock, pace and level, as the organiser chose them."""
    secret: str
    zone: str
    created_at: float
    starts_at: float | None = None
    ends_at: float | None = None
    weekly: bool = False
    local_start: str | None = None
    """As announced, by the clocks of `zone`. Starting early does not move the weeks to come."""
    local_end: str | None = None
    empty_weeks: int = 0
    next_id: str | None = None
    phase: TournamentPhase = "waiting"
    round: int = 0
    paused_at: float | None = None
    next_round_at: float | None = None
    ending: bool = False
    """It is over as soon as its tables have closed."""
    version: int = 0
    due_at: float | None = None
    """When a node must next look at it."""

    @property
    def is_live(self) -> bool:
        return self.format == "live"

    @property
    def shares_deals(self) -> bool:
        return self.duplicate or not self.is_live

    @property
    def url(self) -> str:
        return f"/tournaments/{self.id}"


class StoredEntry(NamedTuple):
    player_id: str
    tournament_id: str
    entered_at: float
    """Or when they last said that they were back."""
    status: EntryStatus = "in"
    program: bool = False
    table_id: str | None = None
    """Their latest."""
    has_moved: bool = False
    must_leave: bool = False
    """They have withdrawn or been removed, and their table has yet to be told."""


class StoredGame(NamedTuple):
    table_id: str
    tournament_id: str
    round: int
    number: int
    """From 1; below 0 for the bots that play out of sight."""
    seats: Sequence[str | None]
    drawn_at: float
    stage: GameStage = "drawn"
    scores: Sequence[Sequence[int]] = ()

    @property
    def is_unseen(self) -> bool:
        return self.number < 0

    @property
    def is_finished(self) -> bool:
        return self.stage not in UNFINISHED


class NamedEntry(NamedTuple):
    entry: StoredEntry
    name: str
    banned: bool


_WITH_ID: Final = sa.select(tournaments).where(tournaments.c.id == sa.bindparam("id"))
_DUE: Final = sa.select(tournaments.c.id, tournaments.c.due_at).where(
    tournaments.c.due_at <= sa.bindparam("by")
)
_ENTRY: Final = sa.select(entries).where(
    entries.c.tournament_id == sa.bindparam("id"), entries.c.player_id == sa.bindparam("player")
)
_ENTRIES: Final = (
    sa.select(entries, schema.players.c.name, ~players.not_banned)
    .join(schema.players)
    .where(entries.c.tournament_id == sa.bindparam("id"))
    .order_by(entries.c.entered_at, entries.c.player_id)
)
_GAME: Final = sa.select(games).where(games.c.table_id == sa.bindparam("table"))
_GAMES: Final = (
    sa.select(games)
    .where(games.c.tournament_id == sa.bindparam("id"))
    .order_by(games.c.round, games.c.number)
)
_GAMES_OF_ROUND: Final = _GAMES.where(games.c.round == sa.bindparam("round"))


def add(db: Connection, new: StoredTournament) -> None:
    db.execute(sa.insert(tournaments), _columns(new._asdict()))


def find(db: Connection, tournament_id: str, *, lock: bool = False) -> StoredTournament | None:
    if not _ID.fullmatch(tournament_id := tournament_id.strip().lower()):
        return None
    query = _WITH_ID.with_for_update(key_share=True) if lock else _WITH_ID
    row = db.execute(query, {"id": tournament_id}).first()
    return _tournament(row) if row else None


def get(db: Connection, tournament_id: str, *, lock: bool = False) -> StoredTournament:
    if found := find(db, tournament_id, lock=lock):
        return found
    raise Refusal("unknown_tournament")


def update(db: Connection, locked: StoredTournament, **changes: Any) -> StoredTournament:
    """Store changes as a new version. With none, it marks a change to the entries or games."""
    changes["version"] = locked.version + 1
    db.execute(sa.update(tournaments).filter_by(id=locked.id).values(_columns(changes)))
    return locked._replace(**changes)


def rename_series(db: Connection, series: str, name: str) -> Sequence[str]:
    """Gives the id of each week."""
    renamed = sa.update(tournaments).filter_by(series=series)
    renamed = renamed.values(name=name, version=tournaments.c.version + 1)
    return db.scalars(renamed.returning(tournaments.c.id)).all()


def look_again(db: Connection, locked: StoredTournament, at: float | None) -> None:
    if at != locked.due_at:
        db.execute(sa.update(tournaments).filter_by(id=locked.id).values(due_at=at))


def delete(db: Connection, tournament_id: str) -> None:
    db.execute(sa.delete(tournaments).filter_by(id=tournament_id))


def due(db: Connection, by: float) -> dict[str, float]:
    return {row.id: row.due_at for row in db.execute(_DUE, {"by": by})}


def listed(
    db: Connection, *conditions: sa.ColumnElement[bool], limit: int | None
) -> list[StoredTournament]:
    """Those under way, then those to come, the soonest first, and then the latest to end."""
    column = tournaments.c
    is_over, when = column.phase == "over", sa.func.coalesce(column.starts_at, column.created_at)
    in_time = sa.case((is_over, -column.ends_at), else_=when)
    order = is_over, column.phase == "waiting", in_time, column.id
    query = sa.select(tournaments).where(*conditions).order_by(*order).limit(limit)
    return list(map(_tournament, db.execute(query)))


def involves(player: str) -> sa.ColumnElement[bool]:
    """Whether a player organises it or has a place in it."""
    own = sa.select(entries.c.tournament_id).where(
        entries.c.player_id == player, entries.c.status != "removed"
    )
    organised = sa.select(tournaments.c.id).filter_by(organiser_id=player).correlate(None)
    return tournaments.c.id.in_(sa.union_all(own, organised))


def latest_of_series(db: Connection, series: str) -> StoredTournament:
    query = sa.select(tournaments).filter_by(series=series)
    order = tournaments.c.next_id.is_not(None), tournaments.c.created_at.desc()
    return _tournament(db.execute(query.order_by(*order).limit(1)).one())


def entry(db: Connection, tournament_id: str, player: str | None) -> StoredEntry | None:
    if not (player and player.isalnum()):
        return None
    row = db.execute(_ENTRY, {"id": tournament_id, "player": player}).first()
    return StoredEntry(*row) if row else None


def entries_of(db: Connection, tournament_id: str) -> list[NamedEntry]:
    rows = db.execute(_ENTRIES, {"id": tournament_id}).all()
    return [NamedEntry(StoredEntry(*row[:-2]), row[-2], row[-1]) for row in rows]


def entrant_counts(db: Connection, tournament_ids: Sequence[str]) -> dict[str, int]:
    query = (
        sa.select(entries.c.tournament_id, sa.func.count())
        .join(schema.players)
        .where(entries.c.tournament_id.in_(tournament_ids), entries.c.status != "removed")
        .where(players.not_banned)
        .group_by(entries.c.tournament_id)
    )
    return dict.fromkeys(tournament_ids, 0) | {row[0]: row[1] for row in db.execute(query)}


def update_entries(
    db: Connection,
    /,
    tournament_id: str,
    player_ids: Sequence[str],
    *conditions: sa.ColumnElement[bool],
    **changes: object,
) -> None:
    if player_ids:
        theirs = entries.c.tournament_id == tournament_id, entries.c.player_id.in_(player_ids)
        db.execute(sa.update(entries).where(*theirs, *conditions).values(changes))


def leavers(db: Connection, tournament_id: str) -> list[StoredEntry]:
    query = sa.select(entries).filter_by(tournament_id=tournament_id, must_leave=True)
    return [StoredEntry(*row) for row in db.execute(query)]


def add_games(db: Connection, new: Sequence[StoredGame]) -> None:
    """Each becomes its players' latest table."""
    if not new:
        return
    db.execute(sa.insert(games), [_columns(game._asdict()) for game in new])
    seated = [
        {"id": game.tournament_id, "player": player, "table": game.table_id}
        for game in new
        for player in filter(None, game.seats)
    ]
    if seated:
        theirs = sa.update(entries).filter_by(
            tournament_id=sa.bindparam("id"), player_id=sa.bindparam("player")
        )
        db.execute(theirs.values(table_id=sa.bindparam("table")), seated)


def game(db: Connection, table_id: str | None) -> StoredGame | None:
    row = db.execute(_GAME, {"table": table_id}).first() if table_id else None
    return _game(row) if row else None


def games_of(db: Connection, tournament_id: str, round: int | None = None) -> list[StoredGame]:
    query = _GAMES if round is None else _GAMES_OF_ROUND
    return list(map(_game, db.execute(query, {"id": tournament_id, "round": round}).all()))


def unfinished_games(db: Connection, tournament_id: str) -> list[StoredGame]:
    query = _GAMES.where(games.c.stage.in_(UNFINISHED))
    return list(map(_game, db.execute(query, {"id": tournament_id}).all()))


def update_game(db: Connection, table_id: str, stages: Sequence[str], **changes: Any) -> bool:
    """Change a game if it is at one of these stages, and say whether it was."""
    same = sa.update(games).where(games.c.table_id == table_id, games.c.stage.in_(stages))
    return bool(db.execute(same.values(_columns(changes))).rowcount)


def _columns(values: dict[str, Any]) -> dict[str, Any]:
    if "options" in values:
        values = {**values, "options": values["options"].to_dict()}
    as_json = values.keys() & {"options", "seats", "scores"}
    return values | {name: orjson.dumps(values[name]).decode() for name in as_json}


def _tournament(row: sa.Row[Any]) -> StoredTournament:
    options = Options.from_dict(orjson.loads(row.options))
    return StoredTournament._make(row)._replace(options=options)


def _game(row: sa.Row[Any]) -> StoredGame:
    seats, scores = orjson.loads(row.seats), orjson.loads(row.scores)
    return StoredGame._make(row)._replace(seats=seats, scores=scores)
