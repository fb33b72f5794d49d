"""The SQL table of slow work: both its queue and its results.

A subject is worked out in numbered parts, each from a task of its own. Any node may lease
a part. A part always gives the same result, so a lease that lapses costs only time.

Until its first lease, a part's `free_at` is a time long past that stands for whoever asked: their
line. The lines take turns.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.store.database import Connection
from hearts.store.schema import metadata

MOST_FAILURES: Final = 3
_OWN_WEIGHT: Final = 5
"""So that one line gets a sixth of the room, and each further one less."""

analyses = sa.Table(
    "analyses",
    metadata,
    sa.Column("subject", sa.Text, primary_key=True),
    sa.Column("part", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("task", sa.Text),
    sa.Column("result", sa.Text),
    sa.Column("asked_at", sa.Double, nullable=False),
    # When the part may next be leased. Null once it has left the queue, done or given up.
    sa.Column("free_at", sa.Double, index=True),
    sa.Column("failures", sa.Integer, nullable=False),
    # When a result that nobody asked for is forgotten.
    sa.Column("kept_until", sa.Double, index=True),
)
_queued = analyses.c.free_at.is_not(None)


class Part(NamedTuple):
    result: str | None
    queued: bool
    asked_at: float


class Lease(NamedTuple):
    subject: str
    part: int
    task: str
    line: float


def of_subject(db: Connection, subject: str) -> list[Part]:
    query = sa.select(analyses.c.result, _queued, analyses.c.asked_at).order_by(analyses.c.part)
    return [Part(*row) for row in db.execute(query.where(analyses.c.subject == subject))]


def subjects_queued(db: Connection, line: float | None = None) -> int:
    query = sa.select(sa.func.count(analyses.c.subject.distinct()))
    query = query.where(_queued if line is None else analyses.c.free_at == line)
    return db.execute(query).scalar_one()


def enqueue(
    db: Connection,
    subject: str,
    tasks: Sequence[str],
    now: float,
    room: int | None,
    line: float = 0,
) -> bool:
    """Queue the parts that lack a result, unless their line has had its share of `room`."""
    known = of_subject(db, subject)
    if any(part.queued for part in known):
        return True
    own = subjects_queued(db, line) if line else 0
    if room is not None and subjects_queued(db) + _OWN_WEIGHT * own >= room:
        return False
    fresh = {"asked_at": now, "free_at": line, "failures": 0}
    if known:
        given_up = (analyses.c.subject == subject) & analyses.c.result.is_(None)
        db.execute(sa.update(analyses).where(given_up).values(fresh))
    else:
        rows = [
            {"subject": subject, "part": n, "task": task, **fresh} for n, task in enumerate(tasks)
        ]
        db.execute(sa.insert(analyses), rows)
    return True


def keep(db: Connection, subject: str, results: Sequence[str], now: float, until: float) -> None:
    """Store the results of a subject that is not known, and forget those whose time is up."""
    db.execute(sa.delete(analyses).where(analyses.c.kept_until < now))
    if not of_subject(db, subject):
        same = {"subject": subject, "asked_at": now, "failures": 0, "kept_until": until}
        rows = [{"part": n, "result": result, **same} for n, result in enumerate(results)]
        db.execute(sa.insert(analyses), rows)


def lease(db: Connection, now: float, until: float, after: float) -> Lease | None:
    """Take a part from the line after this one. In a line, first parts come before any second."""
    line = analyses.c.free_at
    first = sa.select(sa.func.min(line)).where(line <= now)
    later = first.where(line > after)
    next_line = sa.func.coalesce(*(each.scalar_subquery() for each in (later, first)))
    query = sa.select(analyses.c.subject, analyses.c.part, analyses.c.task, line)
    query = query.where(line == next_line).order_by(analyses.c.part, analyses.c.asked_at).limit(1)
    row = db.execute(query.with_for_update(skip_locked=True)).first()
    if row is None:
        return None
    leased = Lease(*row)
    hold(db, leased, until)
    return leased


def hold(db: Connection, leased: Lease, until: float) -> None:
    db.execute(_update(leased).values(free_at=until))


def finish(db: Connection, leased: Lease, result: str) -> None:
    db.execute(_update(leased).values(result=result, task=None, free_at=None))


def fail(db: Connection, leased: Lease) -> None:
    failures = analyses.c.failures + 1
    free_at = sa.case((failures < MOST_FAILURES, 0))
    db.execute(_update(leased).values(failures=failures, free_at=free_at))


def _update(leased: Lease) -> sa.Update:
    same = (analyses.c.subject == leased.subject) & (analyses.c.part == leased.part)
    return sa.update(analyses).where(same, _queued)
