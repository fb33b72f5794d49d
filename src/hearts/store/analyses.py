"""Slow calculations: both their queue and their results.

A subject, such as one seat's review of a game, is worked out in numbered parts. Any node may lease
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


class Job(NamedTuple):
    subject: str
    part: int
    task: str


def parts(db: Connection, subject: str) -> list[Part]:
    query = sa.select(analyses.c.result, _queued, analyses.c.asked_at).order_by(analyses.c.part)
    return [Part(*row) for row in db.execute(query.where(analyses.c.subject == subject))]


def subjects_queued(db: Connection) -> int:
    query = sa.select(sa.func.count(analyses.c.subject.distinct())).where(_queued)
    return db.execute(query).scalar_one()


def enqueue(
    db: Connection, subject: str, tasks: Sequence[str], now: float, room: int | None
) -> bool:
    """Queue the parts that lack a result, unless `room` subjects are queued already."""
    known = parts(db, subject)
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


def lease(db: Connection, now: float, until: float) -> Job | None:
    """Take the next free part. Every subject's first part comes before any second."""
    free = analyses.c.free_at <= now
    query = sa.select(analyses.c.subject, analyses.c.part, analyses.c.task).where(free)
    query = query.order_by(analyses.c.part, analyses.c.asked_at).limit(1)
    row = db.execute(query.with_for_update(skip_locked=True)).first()
    if row is None:
        return None
    job = Job(*row)
    hold(db, job, until)
    return job


def hold(db: Connection, job: Job, until: float) -> None:
    db.execute(_update(job).values(free_at=until))


def finish(db: Connection, job: Job, result: str) -> None:
    db.execute(_update(job).values(result=result, task=None, free_at=None))


def fail(db: Connection, job: Job) -> None:
    failures = analyses.c.failures + 1
    free_at = sa.case((failures < MOST_FAILURES, 0))
    db.execute(_update(job).values(failures=failures, free_at=free_at))


def _update(job: Job) -> sa.Update:
    same = (analyses.c.subject == job.subject) & (analyses.c.part == job.part)
    return sa.update(analyses).where(same, _queued)
