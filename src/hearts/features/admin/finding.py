"""Finding players and tables for an operator. No query here reads a card."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from itertools import islice
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.accounts import players
from hearts.accounts.credentials import accounts
from hearts.accounts.operators import operators
from hearts.accounts.players import Identity
from hearts.store import schema
from hearts.store.database import Connection
from hearts.store.schema import sittings, tables
from hearts.store.tables import last_row_at

_IDS_A_QUERY: Final = 5000

_PLAYERS = sa.select(
    schema.players.c.id,
    schema.players.c.name,
    accounts.c.username,
    schema.players.c.created_at,
    players.seen_at,
    ~players.not_banned,
    operators.c.player_id.is_not(None),
).select_from(schema.players.outerjoin(accounts).outerjoin(operators))

_TABLES = sa.select(
    tables.c.id,
    tables.c.stage,
    tables.c.stake,
    tables.c.deal,
    sa.func.coalesce(last_row_at, tables.c.changed_at),
).where(tables.c.stage.in_(["waiting", "started"]))


class FoundPlayer(NamedTuple):
    id: str
    name: str
    username: str | None
    created_at: float
    seen_at: float
    banned: bool
    is_operator: bool


class FoundTable(NamedTuple):
    id: str
    stage: str
    stake: int
    deal: int
    moved_at: float


def players_with_ids(db: Connection, ids: Collection[str]) -> list[FoundPlayer]:
    rows = db.execute(_PLAYERS.where(schema.players.c.id.in_(ids)))
    return sorted((FoundPlayer(*row) for row in rows), key=lambda found: _plain(found.name))


def players_matching(db: Connection, typed: str, limit: int) -> list[FoundPlayer]:
    """By id, profile address, or part of a name or user name. With nothing typed, the newest."""
    typed = _printable(typed)
    if not typed:
        newest = _PLAYERS.order_by(schema.players.c.created_at.desc()).limit(limit)
        return [FoundPlayer(*row) for row in db.execute(newest)]
    address = re.search(r"/players/(\w+)", typed)
    if found := players_with_ids(db, [(address[1] if address else typed).lower()]):
        return found
    # SQLite knows no accents, and no case beyond ASCII. So it only narrows the search.
    wanted = _plain(typed)
    pattern = f"%{re.sub('[^bdfghjklmpqrtvwx0-9]+', '%', wanted)}%"
    likely = _PLAYERS.where(schema.players.c.name.ilike(pattern) | accounts.c.folded.like(pattern))
    exact = (schema.players.c.name == typed) | (accounts.c.folded == typed.casefold())
    in_order = likely.order_by(sa.case((exact, 0), else_=1), players.seen_at.desc())
    with db.execute(in_order) as rows:
        fits = (row for row in rows if wanted in _plain(f"{row.name}\n{row.username or ''}"))
        return [FoundPlayer(*row) for row in islice(fits, limit)]


def live_tables(db: Connection, awake: Collection[str]) -> list[FoundTable]:
    """Those that are awake or ought to be, the longest still first."""
    due = db.scalars(sa.select(tables.c.id).where(tables.c.due_at.is_not(None)))
    return sorted(tables_with_ids(db, {*awake, *due}), key=lambda table: (table.moved_at, table.id))


def tables_with_ids(db: Connection, ids: Iterable[str]) -> list[FoundTable]:
    """The unfinished ones."""
    found: list[FoundTable] = []
    left = iter(ids)
    while some := list(islice(left, _IDS_A_QUERY)):
        found += (FoundTable(*row) for row in db.execute(_TABLES.where(tables.c.id.in_(some))))
    return found


def tables_matching(db: Connection, typed: str) -> list[FoundTable]:
    """By link, id or short code."""
    typed = _printable(typed)
    address = re.search(r"/tables/(\w+)", typed)
    key = address[1] if address else re.sub(r"\W", "", typed)
    named = (tables.c.id == key.lower()) | (tables.c.code == key.upper())
    return [FoundTable(*row) for row in db.execute(_TABLES.where(named))]


def people_at(db: Connection, table_ids: Collection[str]) -> dict[str, list[Identity]]:
    """Those who have not left."""
    query = sa.select(sittings.c.table_id, schema.players.c.id, schema.players.c.name)
    query = query.join_from(sittings, schema.players).where(sittings.c.table_id.in_(table_ids))
    people: dict[str, list[Identity]] = {table_id: [] for table_id in table_ids}
    for table_id, player, name in db.execute(query.order_by(schema.players.c.name)):
        people[table_id].append(Identity(player, name))
    return people


def _printable(typed: str) -> str:
    return "".join(filter(str.isprintable, " ".join(typed.split())))[:1000]


def _plain(text: str) -> str:
    """With neither case nor accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
