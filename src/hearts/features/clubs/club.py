"""A club's own row: its name, link, house rules and season.

Whatever changes a club locks any players that it concerns, and then the club, in that order.
"""

import asyncio
import re
from contextlib import suppress
from typing import Final, NamedTuple

import orjson
import sqlalchemy as sa

from hearts.accounts.text import one_line
from hearts.engine.rules import Rules
from hearts.features.clubs.schema import club_members, clubs
from hearts.live.ids import new_table_id
from hearts.store.database import Connection, Database
from hearts.store.errors import StoreUnavailable
from hearts.table.refusal import Refusal

MAX_NAME: Final = 40
_CLEAR_EVERY_SECONDS: Final = 3600
_KEY_LENGTH: Final = 16
KEY: Final = re.compile(f"[a-z2-7]{{{_KEY_LENGTH}}}")
"""An id or an invite: 80 random bits."""

_HAS_MEMBERS: Final = (
    sa.exists()
    .where(club_members.c.club_id == clubs.c.id, club_members.c.role != "removed")
    .correlate(clubs)
)


class Club(NamedTuple):
    id: str
    name: str
    invite: str
    rules: Rules
    listed: bool
    season: int
    created_at: float

    @property
    def url(self) -> str:
        return path(self.id)

    @property
    def link(self) -> str:
        """The address that lets its reader join."""
        return f"{self.url}?invite={self.invite}"


def path(club_id: str) -> str:
    return f"/clubs/{club_id}"


def new_key() -> str:
    return new_table_id()[:_KEY_LENGTH]


def clean_name(name: str) -> str:
    return one_line(name, MAX_NAME, "bad_club_name")


def add(db: Connection, name: str, rules: Rules, listed: bool, now: float) -> Club:
    club = Club(new_key(), clean_name(name), new_key(), rules, listed, 1, now)
    db.execute(sa.insert(clubs), {**club._asdict(), "rules": _stored(rules)})
    return club


def find(db: Connection, club_id: str, *, lock: bool = False) -> Club | None:
    """A club is gone as soon as its last member is, though its rows may wait to be cleared."""
    if not KEY.fullmatch(club_id):
        return None
    if lock:
        held = sa.select(clubs.c.id).where(clubs.c.id == club_id)
        db.execute(held.with_for_update(key_share=True))
    row = db.execute(sa.select(clubs).where(clubs.c.id == club_id, _HAS_MEMBERS)).first()
    return Club(*row)._replace(rules=Rules(**orjson.loads(row.rules))) if row else None


def get(db: Connection, club_id: str, *, lock: bool = False) -> Club:
    if club := find(db, club_id, lock=lock):
        return club
    raise Refusal("unknown_club")


def save(db: Connection, club: Club) -> Club:
    """For a club that was read with its lock."""
    values = {**club._asdict(), "rules": _stored(club.rules)}
    del values["id"]
    db.execute(sa.update(clubs).where(clubs.c.id == club.id).values(values))
    return club


def rename(db: Connection, club_id: str, name: str) -> Club:
    return save(db, get(db, club_id, lock=True)._replace(name=clean_name(name)))


def unlist(db: Connection, club_id: str) -> Club:
    return save(db, get(db, club_id, lock=True)._replace(listed=False))


def delete(db: Connection, club_id: str) -> None:
    """Its games stay in their players' own histories."""
    db.execute(sa.delete(clubs).where(clubs.c.id == club_id))


async def keep_clearing(database: Database) -> None:
    while True:
        with suppress(StoreUnavailable):
            await clear_empty(database)
        await asyncio.sleep(_CLEAR_EVERY_SECONDS)


async def clear_empty(database: Database) -> None:
    """Delete the clubs whose last member was deleted or pruned, perhaps by another process."""
    for club_id in await database.read(_empty):
        await database.write(delete, club_id)


def _empty(db: Connection) -> list[str]:
    return list(db.scalars(sa.select(clubs.c.id).where(~_HAS_MEMBERS)))


def _stored(rules: Rules) -> str:
    return orjson.dumps(rules.to_dict()).decode()
