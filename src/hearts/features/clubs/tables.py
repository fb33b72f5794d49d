"""Which tables are a club's: those opened there, their rematches, and the game that began it."""

from functools import partial
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.accounts import blocks, players
from hearts.features.clubs import club as clubs
from hearts.features.clubs import members, seasons
from hearts.features.clubs.club import Club
from hearts.features.clubs.schema import club_tables
from hearts.live.listeners import Listener
from hearts.store.database import Connection, Work
from hearts.store.log import Change
from hearts.store.schema import sittings, tables, upsert
from hearts.store.tables import is_abandoned
from hearts.table.formats import PRIVATE
from hearts.table.refusal import Refusal
from hearts.table.table import Table

_LONGEST_GAME_SECONDS: Final = 24 * 3600
_IDLE_SECONDS: Final = 10 * 60


class UnfinishedTable(NamedTuple):
    id: str
    is_waiting: bool
    deal: int
    people: list[str]


class ClubTables(Listener):
    def store_with(self, change: Change) -> list[Work]:
        before, table = change.before, change.after
        if table.stage != "over" or table.format != PRIVATE:
            return []
        if before.stage != "over":
            return [partial(_count, table=table, at=change.at)]
        if table.next and table.next != before.next:
            return [partial(_add_rematch, table_id=table.id, rematch=table.next, at=change.at)]
        return []


def add(db: Connection, club_id: str, table_id: str, now: float, founding: bool = False) -> None:
    if clubs.find(db, club_id, lock=True):
        row = {"table_id": table_id, "club_id": club_id, "founding": founding, "opened_at": now}
        db.execute(upsert(db.dialect.name, club_tables).on_conflict_do_nothing(), row)


def club_of(db: Connection, table_id: str) -> tuple[Club, bool] | None:
    """A table's club, and whether it was made from that game."""
    row = db.execute(sa.select(club_tables).where(club_tables.c.table_id == table_id)).first()
    club = row and clubs.find(db, row.club_id)
    return (club, row.founding) if row and club else None


def become_club(db: Connection, table: Table, player: str, name: str, now: float) -> Club:
    """Make a club of a finished game's people, or join the one that another of them made.

    Friends at a private table are all brought in, with their game. Strangers each choose.
    """
    players.lock(db, table.people)
    if found := club_of(db, table.id):
        club, founding = found
        if not (founding or members.role_of(db, club.id, player)):
            raise Refusal("not_member")
        return members.join(db, club.id, player, None, now)
    are_friends = table.format == PRIVATE
    left_out = table.programs | blocks.among(db, table.people)
    company = set(table.staying) - left_out if are_friends else ()
    club = members.found_club(db, player, name, table.options.rules, now, company=company)
    # It may still be listed for a club that has lost all its members.
    db.execute(sa.delete(club_tables).where(club_tables.c.table_id == table.id))
    add(db, club.id, table.id, now, founding=True)
    if are_friends:
        seasons.count_table(db, club.id, table, table.moved_at)
        if table.next and db.scalar(sa.select(tables.c.id).where(tables.c.id == table.next)):
            add(db, club.id, table.next, now)
    return club


def unfinished(db: Connection, club_id: str, now: float) -> list[UnfinishedTable]:
    """Those that wait for people or have moved lately, the oldest first."""
    query = (
        sa.select(tables.c.id, tables.c.stage, tables.c.deal, sittings.c.player_id)
        .select_from(club_tables.join(tables).join(sittings))
        .where(
            club_tables.c.club_id == club_id,
            club_tables.c.opened_at > now - _LONGEST_GAME_SECONDS,
            (tables.c.stage == "waiting") | ~is_abandoned(now - _IDLE_SECONDS),
        )
        .order_by(club_tables.c.opened_at, tables.c.id)
    )
    found: dict[str, UnfinishedTable] = {}
    for table_id, stage, deal, player in db.execute(query):
        new = UnfinishedTable(table_id, stage == "waiting", deal, [])
        found.setdefault(table_id, new).people.append(player)
    return list(found.values())


def _count(db: Connection, table: Table, at: float) -> None:
    if found := club_of(db, table.id):
        seasons.count_table(db, found[0].id, table, at)


def _add_rematch(db: Connection, table_id: str, rematch: str, at: float) -> None:
    if found := club_of(db, table_id):
        add(db, found[0].id, rematch, at)
