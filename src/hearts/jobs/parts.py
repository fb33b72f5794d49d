"""The SQL table of slow work: both its queue and its results.

A subject is worked out in numbered parts, each from a task of its own. Any node may lease
a part. A part always gives the same result, so a lease that lapses costs only time.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.store.database import Connection
from hearts.store.schema import metadata

MOST_FAILURES: Final = 3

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


def of_subject(db: Connection, subject: str) -> list[Part]:
    query = sa.select(analyses.c.result, _queued, analyses.c.asked_at).order_by(analyses.c.part)
    return [Part(*row) for row in db.execute(query.where(analyses.c.subject == subject))]


def subjects_queued(db: Connection) -> int:
    query = sa.select(sa.func.count(analyses.c.subject.distinct())).where(_queued)
    return db.execute(query).scalar_one()


def enqueue(
    db: Connection, subject: str, tasks: Sequence[str], now: float, room: int | None
) -> bool:
    """Queue the parts that lack a result, unless `room` subjects are queued already."""
    known = of_subject(db, subject)
    if any(part.queued for part in known):
        return True
    if room is not None and subjects_queued(db) >= room:
        return False
    fresh = {"asked_at": now, "free_at": 0, "failures": 0}
    if known:
        given_up = (analyses.c.subject == subject) & analyses.c.result.is_(None)
        db.execute(sa.update(analyses).where(given_up).values(fresh))
    else:
        rows = [
            {"subject": subject, "part": n, "task": task, **fresh} for n, task in enumerate(tasks)
        ]
        db.execute(sa.insert(analyses), rows)
    return True


def lease(db: Connection, now: float, until: float) -> Lease | None:
    """Take the next free part. Every subject's first part comes before any second."""
    free = analyses.c.free_at <= now
    query = sa.select(analyses.c.subject, analyses.c.part, analyses.c.task).where(free)
    query = query.order_by(analyses.c.part, analyses.c.asked_at).limit(1)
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
