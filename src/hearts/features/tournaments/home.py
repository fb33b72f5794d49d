"""A player's own tournaments and challenges, for the home page."""

import time
from typing import Final, NamedTuple

from hearts.features.tournaments import reading, standings, storage
from hearts.features.tournaments.models import MOST_UNFINISHED
from hearts.features.tournaments.storage import StoredTournament, tournaments
from hearts.features.tournaments.times import DAY
from hearts.store.database import Connection

_SHOWN: Final = 3
_LOOKED_AT: Final = 8
"""Each challenge costs a reading of its standings, and crowds open this page."""
_RESULT_KEPT: Final = 7 * DAY


class FinishedAttempt(NamedTuple):
    name: str
    score: float
    place: int


class ChallengeNews(NamedTuple):
    challenger: str | None
    """None for the reader's own."""
    own: FinishedAttempt | None
    rivals: list[FinishedAttempt]
    """The others who have finished, the best first."""


class OwnTournament(NamedTuple):
    event: StoredTournament
    challenge: ChallengeNews | None

    @property
    def has_news(self) -> bool:
        return bool(self.challenge and self.challenge.rivals)


def on_home_page(db: Connection, player: str) -> list[OwnTournament]:
    """A friend may play on a challenge's last day, so its result stays for a while after that."""
    column = tournaments.c
    just_ended = (column.name == "") & (column.ends_at > time.time() - _RESULT_KEPT)
    wanted = storage.involves(player), (column.phase != "over") | just_ended
    events = storage.listed(db, *wanted, limit=MOST_UNFINISHED)
    found = [
        OwnTournament(event, None if event.name else _challenge(db, event, player))
        for event in sorted(events, key=lambda each: not each.is_live)[:_LOOKED_AT]
    ]
    found = [each for each in found if each.event.phase != "over" or each.has_news]
    return sorted(found, key=lambda each: (not each.event.is_live, not each.has_news))[:_SHOWN]


def _challenge(db: Connection, event: StoredTournament, player: str) -> ChallengeNews:
    ranking = standings.ranking(db, event)
    finishers = {
        who: FinishedAttempt(ranking.entries[who].name, score, place)
        for who, place in ranking.places.items()
        if (score := ranking.scores[who]) is not None and ranking.entries[who].entry.has_moved
    }
    challenger = None if event.organiser_id == player else reading.challenger(db, event)
    return ChallengeNews(challenger, finishers.pop(player, None), list(finishers.values()))
