"""A tournament's standings, as its stored entries and games give them."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from hearts.accounts.players import ANONYMOUS
from hearts.features.tournaments import scoring, storage
from hearts.features.tournaments.scoring import ScoredRound
from hearts.features.tournaments.storage import NamedEntry, StoredEntry, StoredTournament
from hearts.store.database import Connection

_KEPT: Final = 64
# A crowd asks for the same standings over and over, and they change only with the version.
_scored: Final[dict[str, tuple[int, list[ScoredRound]]]] = {}


class Ranking(NamedTuple):
    rounds: Sequence[ScoredRound]
    entries: Mapping[str, NamedEntry]
    """Of everyone who has entered, listed or not."""
    scores: Mapping[str, float | None]
    places: Mapping[str, int]
    """From the first down, without those who were removed or are banned."""


def ranking(db: Connection, tournament: StoredTournament) -> Ranking:
    """For a read. A write may yet be undone, so it calls `afresh`."""
    known = _scored.get(tournament.id)
    if known is None or known[0] != tournament.version:
        if len(_scored) > _KEPT:
            _scored.clear()
        known = _scored[tournament.id] = tournament.version, _rounds(db, tournament)
    return _ranked(db, tournament, known[1])


def afresh(db: Connection, tournament: StoredTournament) -> Ranking:
    return _ranked(db, tournament, _rounds(db, tournament))


def _rounds(db: Connection, tournament: StoredTournament) -> list[ScoredRound]:
    return scoring.scored_rounds(tournament, storage.games_of(db, tournament.id))


def _ranked(db: Connection, tournament: StoredTournament, rounds: Sequence[ScoredRound]) -> Ranking:
    entries = {each.entry.player_id: each for each in storage.entries_of(db, tournament.id)}
    # Someone who has been deleted keeps their place, so that old results do not change.
    for player in (player for each in rounds for player in each.results if player not in entries):
        gone = StoredEntry(player, tournament.id, 0, "withdrawn")
        entries[player] = NamedEntry(gone, ANONYMOUS, banned=False)
    scores = {
        player: scoring.total(tournament, rounds, player)
        for player, each in entries.items()
        if not each.banned and each.entry.status != "removed"
    }
    return Ranking(rounds, entries, scores, scoring.places(scores, tournament.duplicate))
