"""The table log, and the summaries that are written with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson
import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from hearts.store.database import Connection, Work
from hearts.store.schema import sittings, table_log, tables
from hearts.table.events import Event, decode, encode
from hearts.table.schedule import next_task
from hearts.table.table import Table


class Row(NamedTuple):
    seq: int
    at: float
    events: Sequence[Event]


@dataclass(frozen=True, slots=True)
class Change:
    """One accepted command."""

    before: Table
    after: Table
    events: Sequence[Event]
    at: float

    @property
    def newcomers(self) -> set[str]:
        return _sitters(self.after).keys() - _sitters(self.before).keys()


_INSERT_ROWS = sqlite.insert(table_log).on_conflict_do_nothing().returning(table_log.c.table_id)
_UPDATE_SUMMARY = sa.update(tables).where(tables.c.id == sa.bindparam("table_id"))


def append(db: Connection, changes: list[Change]) -> list[bool]:
    """Store changes, and say of each whether it won its place in the log."""
    if len({change.after.id for change in changes}) < len(changes):
        # Rivals for one table go one by one, so that it is plain which of them won.
        return [append(db, [change])[0] for change in changes]
    rows = sorted(map(_row, changes), key=lambda row: row["table_id"])
    stored = set(db.execute(_INSERT_ROWS, rows).scalars())
    won, summaries = [], []
    for change in changes:
        table = change.after
        won.append(table.id in stored)
        if not won[-1]:
            continue
        summary = _summary(table)
        if table.seq == 1:
            fixed = {"id": table.id, "commitment": table.commitment, "opened_at": change.at}
            db.execute(sa.insert(tables), {**fixed, **summary, "changed_at": change.at})
        elif summary != _summary(change.before):
            summaries.append({"table_id": table.id, **summary, "changed_at": change.at})
        _update_sittings(db, change)
    if summaries:
        db.execute(_UPDATE_SUMMARY, summaries)
    return won


def append_with(db: Connection, change: Change, extras: Sequence[Work]) -> bool:
    """Store one change and, if it wins its place, whatever must stand or fall with it."""
    (won,) = append(db, [change])
    if won:
        for work in extras:
            work(db)
    return won


def rows_after(db: Connection, table_id: str, seq: int = 0) -> list[Row]:
    query = (
        sa.select(table_log.c.seq, table_log.c.at, table_log.c.events)
        .where(table_log.c.table_id == table_id, table_log.c.seq > seq)
        .order_by(table_log.c.seq)
    )
    return [
        Row(number, at, [decode(event) for event in orjson.loads(events)])
        for number, at, events in db.execute(query)
    ]


def replay(db: Connection, table_id: str) -> Table:
    """A table as its log has it. One that does not exist has `seq` 0."""
    table = Table(table_id)
    for row in rows_after(db, table_id):
        table = table.apply(row.events, row.at)
    return table


def _row(change: Change) -> dict[str, Any]:
    events = orjson.dumps([encode(event) for event in change.events]).decode()
    return {"table_id": change.after.id, "seq": change.after.seq, "at": change.at, "events": events}


def _summary(table: Table) -> dict[str, Any]:
    """Steady from move to move unless the game must finish, so most moves write only their row."""
    waiting = table.stage == "waiting"
    listed = waiting and table.options.kind != "private" and any(s.is_open for s in table.seats)
    task = next_task(table) if waiting or table.must_finish else None
    return {
        "stage": table.stage,
        "stake": table.options.stake,
        "deal": table.deal_number,
        "code": None if table.is_finished else table.code,
        "listing": table.options.kind if listed else None,
        "due_at": task and task.due,
    }


def _sitters(table: Table) -> dict[str, bool]:
    """The people whom an unfinished table expects, and whether each waits for a quick match."""
    if table.is_finished:
        return {}
    matching = table.stage == "waiting" and table.options.kind == "quick"
    expected = (seat.claimed_by or seat.player for seat in table.seats if not seat.left)
    return dict.fromkeys(filter(None, expected), matching)


def _update_sittings(db: Connection, change: Change) -> None:
    sitters, table_id = _sitters(change.after), change.after.id
    if sitters == _sitters(change.before):
        return
    db.execute(sa.delete(sittings).where(sittings.c.table_id == table_id))
    for player, matching in sitters.items():
        row = {"player_id": player, "table_id": table_id, "matching": player if matching else None}
        db.execute(sa.insert(sittings), row)
