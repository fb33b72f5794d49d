"""A large live tournament as it stood a moment ago, so that a crowd's pages share one reading."""

import asyncio
import time
from typing import Final

from hearts.features.tournaments import access, reading
from hearts.features.tournaments.models import Tournament, TournamentStatus
from hearts.store.database import Connection
from hearts.web.context import Site

CROWD: Final = 50
KEPT_SECONDS: Final = 3
_MOST_KEPT: Final = 16

_kept: Final[dict[str, Tournament]] = {}
_reading: Final = asyncio.Lock()


async def tournament(site: Site, key: str, viewer: str | None, language: str) -> Tournament:
    """Only others' scores and entries can be behind, and never for an organiser."""
    if key not in _kept or await site.database.read(_organises, key, viewer):
        return await _afresh(site, key, viewer, language)
    own = await reading.status(site, key, viewer)
    async with _reading:  # The end of a round brings everyone at once.
        kept = _kept.get(key)
        if kept is None or not _still_holds(kept, own, viewer):
            return await _afresh(site, key, viewer, language)
    # It keeps its version, so that the page knows that there is more to fetch.
    return kept.model_copy(update={**dict(own), "version": kept.version, "is_organiser": False})


def _organises(db: Connection, key: str, viewer: str | None) -> bool:
    return access.is_organiser(db, access.visible(db, key, viewer), viewer)


def _still_holds(kept: Tournament, own: TournamentStatus, viewer: str | None) -> bool:
    listed = next((each.status for each in kept.standings if each.id == viewer), None)
    return (
        0 <= time.time() - kept.now / 1000 < KEPT_SECONDS
        and (kept.phase, kept.round, kept.next_round_at)
        == (own.phase, own.round, own.next_round_at)
        and listed == own.status
    )


async def _afresh(site: Site, key: str, viewer: str | None, language: str) -> Tournament:
    found = await reading.tournament(site, key, viewer, language)
    # At your own pace, what is open differs by the reader.
    if found.format == "live" and found.entrants > CROWD:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[found.id] = found
    return found
