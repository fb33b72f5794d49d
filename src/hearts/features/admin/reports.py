"""Reports, each with the words as they stood and the chat around them."""

import time
from collections.abc import Sequence
from typing import Any, Final, Literal, NamedTuple

import sqlalchemy as sa

from hearts.accounts import operators, players
from hearts.accounts.operators import Operator
from hearts.store import schema
from hearts.store.database import Connection
from hearts.table.messages import millis
from hearts.table.refusal import Refusal

KEPT_DAYS: Final = 90
"""After it is closed."""

ReportKind = Literal["name", "club", "tournament", "chat"]


def _owner(column: str = "players.id", then: str = "CASCADE") -> sa.ForeignKey:
    return sa.ForeignKey(column, ondelete=then)


reports = sa.Table(
    "reports",
    schema.metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("reporter_id", sa.Text, _owner(then="SET NULL"), index=True),
    sa.Column("player_id", sa.Text, _owner(), index=True),
    sa.Column("place", sa.Text, nullable=False),
    sa.Column("words", sa.Text, nullable=False),
    sa.Column("closed_at", sa.Double, index=True),
)

# The reporter's note and each line have a row of their own, to be deleted with their author.
report_notes = sa.Table(
    "report_notes",
    schema.metadata,
    sa.Column("report_id", sa.Text, _owner("reports.id"), primary_key=True),
    sa.Column("player_id", sa.Text, _owner(), nullable=False, index=True),
    sa.Column("note", sa.Text, nullable=False),
)

report_lines = sa.Table(
    "report_lines",
    schema.metadata,
    sa.Column("report_id", sa.Text, _owner("reports.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("player_id", sa.Text, _owner(), nullable=False, index=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("words", sa.Text, nullable=False),
    sa.Column("is_reported", sa.Boolean, nullable=False),
)

# Banning someone who floods the queue empties it of their reports.
_is_waiting = reports.c.closed_at.is_(None) & ~sa.exists().where(
    schema.players.c.id == reports.c.reporter_id, ~players.not_banned
)
_WITH_NOTES = sa.select(reports, report_notes.c.note).outerjoin_from(reports, report_notes)
_WAITING = sa.select(sa.func.count(), sa.func.max(reports.c.at)).where(_is_waiting)


class Complaint(NamedTuple):
    id: str
    at: float
    kind: ReportKind
    reporter_id: str | None
    player_id: str | None
    """Whom it is about; None for a club or a tournament."""
    place: str
    """The id of the table, the club or the tournament, or nothing."""
    words: str
    closed_at: float | None = None
    note: str | None = None


class KeptLine(NamedTuple):
    player_id: str
    at: float
    words: str
    is_reported: bool


def add(db: Connection, report: Complaint, lines: Sequence[KeptLine]) -> None:
    """One that is sent again is opened again, and takes any new note."""
    named = {report.reporter_id, report.player_id, *(line.player_id for line in lines)}
    existing = players.lock(db, [player for player in named if player])
    if report.player_id and report.player_id not in existing:
        raise Refusal("unknown_player")
    if report.reporter_id not in existing:
        raise Refusal("unauthorized")
    key = {"report_id": report.id}
    if not db.execute(sa.update(reports).filter_by(id=report.id).values(closed_at=None)).rowcount:
        db.execute(sa.insert(reports), {c.name: getattr(report, c.name) for c in reports.c})
        for number, line in enumerate(each for each in lines if each.player_id in existing):
            db.execute(sa.insert(report_lines), {**key, "number": number, **line._asdict()})
    if report.note:
        schema.put(db, report_notes, key, {"player_id": report.reporter_id, "note": report.note})


def close(db: Connection, by: Operator, report_id: str) -> None:
    closing = sa.update(reports).where(reports.c.id == report_id, reports.c.closed_at.is_(None))
    closed = closing.values(closed_at=time.time()).returning(reports.c.player_id, reports.c.words)
    for player, words in db.execute(closed).all():
        # The log is for ever, and chat must not be.
        operators.record(db, by, "close_report", player, None if player else words)


def waiting(db: Connection) -> tuple[int, float | None]:
    """How many, and when the latest came."""
    count, latest = db.execute(_WAITING).one()
    return count, latest


def listed(
    db: Connection, limit: int, skip: int = 0, *, closed: bool = False, about: str | None = None
) -> list[Complaint]:
    """The waiting ones, the oldest first; or else the latest that are closed, or about a player."""
    query = _WITH_NOTES.limit(limit).offset(skip)
    if about:
        query = query.where(reports.c.player_id == about).order_by(reports.c.at.desc())
    elif closed:
        query = query.where(reports.c.closed_at.is_not(None)).order_by(reports.c.closed_at.desc())
    else:
        query = query.where(_is_waiting).order_by(reports.c.at)
    return [Complaint(*row) for row in db.execute(query.order_by(reports.c.id))]


def lines_of(db: Connection, report_id: str) -> list[KeptLine]:
    query = sa.select(*(report_lines.c[name] for name in KeptLine._fields))
    query = query.where(report_lines.c.report_id == report_id).order_by(report_lines.c.number)
    return [KeptLine(*row) for row in db.execute(query)]


def clear_closed(db: Connection) -> None:
    db.execute(sa.delete(reports).where(reports.c.closed_at < time.time() - KEPT_DAYS * 24 * 3600))


def exported(db: Connection, player: str) -> dict[str, Any]:
    """What they sent, and their own words that others' reports keep. Never who reported them."""
    sent = _WITH_NOTES.where(reports.c.reporter_id == player).order_by(reports.c.at)
    names = sa.select(reports.c.words).where(
        reports.c.player_id == player, reports.c.kind == "name"
    )
    said = sa.select(report_lines.c.at, report_lines.c.words).filter_by(player_id=player).distinct()
    return {
        "sent": [{"at": millis(r.at), "kind": r.kind, "note": r.note} for r in db.execute(sent)],
        "names": sorted(db.scalars(names.distinct())),
        "chat": [{"at": millis(at), "text": words} for at, words in sorted(db.execute(said))],
    }
