"""What the site's operators may do to anyone's tournament. Each act covers all of its weeks."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from hearts.accounts import players
from hearts.accounts.text import one_line
from hearts.features import clubs
from hearts.features.tournaments import storage
from hearts.features.tournaments.models import LONGEST_NAME
from hearts.features.tournaments.storage import StoredTournament, tournaments
from hearts.store.database import Connection
from hearts.table.refusal import Refusal

_IN_A_LINK: Final = re.compile(r"/tournaments/(\w+)")


class Moderated(NamedTuple):
    id: str
    name: str
    """Empty for a challenge."""
    organiser_id: str | None
    organiser: str
    entrants: int
    weekly: bool
    is_ended: bool
    """With no week to come."""


def find(db: Connection, tournament_id: str) -> Moderated | None:
    found = storage.find(db, tournament_id)
    return _shown(db, [found])[0] if found else None


def matching(db: Connection, typed: str, limit: int, skip: int = 0) -> list[Moderated]:
    """The one with this link or id; with nothing typed, the unfinished ones but challenges."""
    if typed.strip():
        link = _IN_A_LINK.search(typed)
        found = find(db, link[1] if link else typed)
        return [found] if found else []
    unfinished = tournaments.c.phase != "over", tournaments.c.name != ""
    return _shown(db, storage.listed(db, *unfinished, limit=skip + limit)[skip:])


def rename(db: Connection, tournament_id: str, name: str) -> str:
    """Gives the name as it is kept."""
    name = one_line(name, LONGEST_NAME, "bad_tournament_name")
    last = _lock_last_week(db, tournament_id)
    weeks = storage.rename_series(db, last.series, name)
    if last.club_id:
        clubs.rename_events(db, last.club_id, weeks, name)
    return name


def end(db: Connection, tournament_id: str, now: float) -> str:
    """As its organiser's End it now, but it does not repeat. Gives the id to `advance`."""
    last = _lock_last_week(db, tournament_id)
    if _is_ended(last):
        raise Refusal("tournament_over")
    return storage.update(db, last, ending=True, weekly=False, due_at=now).id


def _lock_last_week(db: Connection, tournament_id: str) -> StoredTournament:
    latest = storage.latest_of_series(db, storage.get(db, tournament_id).series)
    last = storage.get(db, latest.id, lock=True)
    # It may have finished, and made the next, before the lock was had.
    return storage.find(db, last.next_id or "", lock=True) or last


def _is_ended(last: StoredTournament) -> bool:
    return last.phase == "over" or (last.ending and not last.weekly)


def _shown(db: Connection, found: Sequence[StoredTournament]) -> list[Moderated]:
    counts = storage.entrant_counts(db, [each.id for each in found])
    names = players.known_names(db, {each.organiser_id for each in found if each.organiser_id})
    return [
        Moderated(
            each.id,
            each.name,
            each.organiser_id,
            names.get(each.organiser_id or "", players.ANONYMOUS),
            counts[each.id],
            each.weekly,
            _is_ended(storage.latest_of_series(db, each.series) if each.next_id else each),
        )
        for each in found
    ]
