"""The table log, and the summaries that are written with it."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, compress
from typing import Any, Final, NamedTuple

import orjson
import sqlalchemy as sa

from hearts.store.database import Connection, Work
from hearts.store.errors import DamagedLog
from hearts.store.schema import sittings, table_log, tables, upsert
from hearts.table.events import Event, Opened, Passed, Played, decode, encode
from hearts.table.options import Options
from hearts.table.schedule import next_task
from hearts.table.table import Table

logger = logging.getLogger(__name__)

_COLUMNS: Final = ("table_id", "seq", "at", "events")
_MOST_ROWS_A_STATEMENT: Final = 1000
_CHANGING: Final = ("stage", "stake", "deal", "code", "listing", "due_at", "changed_at")
_ROWS_AFTER: Final = (
    sa.select(table_log.c.seq, table_log.c.at, table_log.c.events)
    .where(table_log.c.table_id == sa.bindparam("id"), table_log.c.seq > sa.bindparam("seq"))
    .order_by(table_log.c.seq)
)
_REMOVE_SITTINGS: Final = sa.delete(sittings).where(sittings.c.table_id == sa.bindparam("table"))
_ADD_SITTINGS: Final = sa.insert(sittings)
# LATERAL keeps it to one index probe a table, whatever the planner's statistics say.
_ROWS_AFTER_EACH: Final = sa.text("""
    SELECT known.id, later.seq, later.at, later.events
    FROM json_each_text(CAST(:known AS json)) AS known (id, seq), LATERAL (
        SELECT seq, at, events FROM table_log
        WHERE table_id = known.id AND seq > CAST(known.seq AS integer) ORDER BY seq
    ) AS later ORDER BY later.seq
""")


class Row(NamedTuple):
    seq: int
    at: float
    stored: str

    @property
    def events(self) -> Sequence[Event]:
        return [decode(event) for event in orjson.loads(self.stored)]


class Change(NamedTuple):
    """One accepted command."""

    before: Table
    after: Table
    events: Sequence[Event]
    at: float

    @property
    def is_plain_move(self) -> bool:
        """Whether only cards moved, as in nearly every row, so that there is little to check."""
        return len(self.events) == 1 and isinstance(self.events[0], (Played, Passed))

    @property
    def newcomers(self) -> set[str]:
        return _sitters(self.after).keys() - _sitters(self.before).keys()


def append(db: Connection, changes: list[Change]) -> list[bool]:
    """Store changes, and say of each whether it won its place in the log."""
    by_table = {change.after.id: change for change in changes}
    if len(by_table) < len(changes):
        # Rivals for one table go one by one, so that it is plain which of them won.
        return [append(db, [change])[0] for change in changes]
    # Always in key order, so that two nodes' batches cannot deadlock.
    rows = [_row(by_table[table_id]) for table_id in sorted(by_table)]
    stored = by_table.keys() if _insert_all(db, rows) else _insert_those_that_win(db, rows)
    winners = [by_table[table_id] for table_id in sorted(stored)]
    if summaries := [_summary_row(change) for change in winners if _alters_summary(change)]:
        db.execute(_upsert_summaries(db.dialect.name), summaries).all()
    _update_sittings(db, [change for change in winners if not change.is_plain_move])
    return [table_id in stored for table_id in by_table]


def append_with(db: Connection, change: Change, extras: Sequence[Work]) -> bool:
    """Store one change and, if it wins its place, whatever must stand or fall with it."""
    return append_each_with(db, [(change, extras)])[0]


def append_each_with(db: Connection, changes: list[tuple[Change, Sequence[Work]]]) -> list[bool]:
    wins = append(db, [change for change, _ in changes])
    for _, extras in compress(changes, wins):
        for work in extras:
            work(db)
    return wins


def rows_after(db: Connection, table_id: str, seq: int = 0) -> list[Row]:
    return list(map(Row._make, db.execute(_ROWS_AFTER, {"id": table_id, "seq": seq}).all()))


def rows_after_each(db: Connection, known: Mapping[str, int]) -> dict[str, list[Row]]:
    """The rows past each table's known `seq`, for the tables that have any."""
    if db.dialect.name != "postgresql":
        return {table: rows for table, seq in known.items() if (rows := rows_after(db, table, seq))}
    later: dict[str, list[Row]] = defaultdict(list)
    for table, *row in db.execute(_ROWS_AFTER_EACH, {"known": orjson.dumps(known).decode()}):
        later[table].append(Row(*row))
    return later


def events_at_the_end(db: Connection, table_id: str, rows: int) -> list[Event]:
    """Those of the last rows, the latest first, at far less cost than a replay."""
    query = sa.select(table_log.c.events).where(table_log.c.table_id == table_id)
    last = db.scalars(query.order_by(table_log.c.seq.desc()).limit(rows))
    return [event for stored in last for event in reversed(_readable(stored))]


def first_options(db: Connection, table_ids: Sequence[str]) -> dict[str, Options]:
    """The options that each table was opened with."""
    query = sa.select(table_log.c.table_id, table_log.c.events)
    rows = db.execute(query.where(table_log.c.table_id.in_(table_ids), table_log.c.seq == 1))
    return {
        table_id: event.options
        for table_id, stored in rows
        for event in _readable(stored)
        if isinstance(event, Opened)
    }


def _readable(stored: str) -> Sequence[Event]:
    """A glance at a log passes over a row that is damaged or from a newer release."""
    try:
        return Row(0, 0, stored).events
    except (ValueError, KeyError, TypeError):
        return ()


def replay(db: Connection, table_id: str) -> Table:
    """A table as its log has it. One that does not exist has `seq` 0."""
    table = Table(table_id)
    for row in rows_after(db, table_id):
        table = follow(table, row).after
    return table


def follow(table: Table, row: Row) -> Change:
    """What the next row of its log does to a table."""
    try:
        if row.seq != table.seq + 1:
            raise ValueError("it is missing")
        events = row.events
        return Change(table, table.apply(events, row.at), events, row.at)
    except Exception as error:
        message = f"Row {table.seq + 1} of table {table.id} is damaged or from a newer release"
        _report_once(f"{message}: {error!r}")
        raise DamagedLog(message) from error


@lru_cache(1024)
def _report_once(message: str) -> None:
    logger.error(message)


def _insert_all(db: Connection, rows: list[tuple[Any, ...]]) -> bool:
    """An SQLite file has one server, so its rows almost never lose: one plain statement will do.

    Any other kind would give up the interpreter's lock, and wait for it again, for each row.
    """
    if db.dialect.name != "sqlite" or len(rows) > _MOST_ROWS_A_STATEMENT:
        return False
    marks = ",".join(["(?,?,?,?)"] * len(rows))
    try:
        db.exec_driver_sql(
            f"INSERT INTO table_log ({','.join(_COLUMNS)}) VALUES {marks}",
            tuple(chain.from_iterable(rows)),
        )
    except sa.exc.IntegrityError:
        return False
    return True


def _insert_those_that_win(db: Connection, rows: list[tuple[Any, ...]]) -> set[str]:
    named = [dict(zip(_COLUMNS, row, strict=True)) for row in rows]
    return set(db.scalars(_insert_rows(db.dialect.name), named))


# RETURNING also makes SQLAlchemy send a batch as one statement.
@cache
def _insert_rows(dialect: str) -> sa.Insert:
    return upsert(dialect, table_log).on_conflict_do_nothing().returning(table_log.c.table_id)


@cache
def _upsert_summaries(dialect: str) -> sa.Insert:
    new = upsert(dialect, tables)
    changes = {name: new.excluded[name] for name in _CHANGING}
    return new.on_conflict_do_update(index_elements=["id"], set_=changes).returning(tables.c.id)


def _row(change: Change) -> tuple[Any, ...]:
    events = orjson.dumps([encode(event) for event in change.events]).decode()
    return change.after.id, change.after.seq, change.at, events


def _alters_summary(change: Change) -> bool:
    if change.is_plain_move:
        return change.after.must_finish
    return change.after.seq == 1 or _summary(change.after) != _summary(change.before)


def _summary_row(change: Change) -> dict[str, Any]:
    table = change.after
    fixed = {"id": table.id, "commitment": table.commitment, "opened_at": table.opened_at}
    return {**fixed, **_summary(table), "changed_at": change.at}


def _summary(table: Table) -> dict[str, Any]:
    """Steady from move to move unless the game must finish, so most moves write only their row."""
    waiting = table.stage == "waiting"
    listed = waiting and table.format.public and any(s.is_open for s in table.seats)
    task = next_task(table) if waiting or table.must_finish else None
    return {
        "stage": table.stage,
        "stake": table.options.stake,
        "deal": table.deal_number,
        "code": None if table.is_finished else table.code,
        "listing": table.format.kind if listed else None,
        "due_at": task and task.due,
    }


def _sitters(table: Table) -> dict[str, bool]:
    """The people whom an unfinished table expects, and whether each waits for a quick match."""
    if table.is_finished:
        return {}
    matching = table.stage == "waiting" and table.format.matched
    coming = (each for seat in table.seats for each in (seat.claimed_by, seat.asked_by) if each)
    return dict.fromkeys([*table.staying, *coming], matching)


def _listed(table: Table) -> dict[str, bool]:
    """With those whose seat is promised: the game that they were in is gone from their list."""
    promised = (seat.held_for for seat in table.seats if seat.held_for and seat.promised)
    return {} if table.is_finished else dict.fromkeys(promised, False) | _sitters(table)


def _update_sittings(db: Connection, changes: Sequence[Change]) -> None:
    emptied, rows = [], []
    for before, after, *_ in changes:
        if (sitters := _listed(after)) != (earlier := _listed(before)):
            emptied += [{"table": after.id}] if earlier else []
            rows += [
                {"player_id": player, "table_id": after.id, "matching": player if waits else None}
                for player, waits in sitters.items()
            ]
    if emptied:
        db.execute(_REMOVE_SITTINGS, emptied)
    if rows:
        db.execute(_ADD_SITTINGS, rows)
