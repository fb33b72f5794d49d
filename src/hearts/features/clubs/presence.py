"""Who is at a club now, and at which of its tables."""

import time
from collections.abc import Sequence
from typing import Final, NamedTuple

from hearts.accounts import players
from hearts.features.clubs import tables
from hearts.features.clubs.members import ClubMember
from hearts.web.context import Site

_HERE_SECONDS: Final = 60
_MOST_TABLES: Final = 20


class TableNow(NamedTuple):
    id: str
    is_waiting: bool
    deal: int
    free_seats: int
    people: list[players.Identity]
    expects_reader: bool


class Presence(NamedTuple):
    here: list[ClubMember]
    tables: list[TableNow]
    """The reader's own first, then those that wait for people."""


def poll_seconds(members: int) -> int:
    """A large club's page asks less often, yet often enough for its reader to count as here."""
    return 4 + members // 25


async def at_club(site: Site, club_id: str, members: Sequence[ClubMember], reader: str) -> Presence:
    """Here are those who were just heard from at the club, at its tables or on another page."""
    now, last_seen = time.time(), site.tables.last_seen
    last_seen.note(reader, club_id)
    unfinished = await site.database.read(tables.unfinished, club_id, now)
    unfinished.sort(key=lambda each: (reader not in each.people, not each.is_waiting))
    # Whoever has not been heard from is given the time at which the node started.
    since, here = max(now - _HERE_SECONDS, last_seen.up_since), {reader}
    places = {club_id: [each.id for each in members]} | {t.id: t.people for t in unfinished}
    for place, people in places.items():
        here |= {who for who, at in (await last_seen.times(people, place)).items() if at > since}
    shown = await _described(site, unfinished[:_MOST_TABLES], reader)
    return Presence([each for each in members if each.id in here], shown)


async def _described(
    site: Site, unfinished: Sequence[tables.UnfinishedTable], reader: str
) -> list[TableNow]:
    if not unfinished:
        return []
    names = await site.database.read(players.names, {who for t in unfinished for who in t.people})
    # Only a waiting table's log is short enough to replay for each reader.
    waiting = await site.tables.peek_many([each.id for each in unfinished if each.is_waiting])
    free = {table.id: sum(seat.is_open for seat in table.seats) for table in waiting}
    held = {table.id for table in waiting if table.seat_held(reader) is not None}
    return [
        TableNow(
            each.id,
            each.is_waiting,
            each.deal,
            free.get(each.id, 0),
            sorted((players.Identity(who, names[who]) for who in each.people), key=lambda p: p[1]),
            reader in each.people or each.id in held,
        )
        for each in unfinished
        if each.id in free or not each.is_waiting
    ]
