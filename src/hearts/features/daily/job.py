"""Par, and the play that makes it, as work for the job queue."""

import json
from datetime import date
from functools import lru_cache
from typing import Any, Final

from hearts.coach.daily import SEAT, SEED, par

MOST_TRIES: Final = 8

# The second job usually finds here the very deal that the first one scored.
_played: Final = lru_cache(MOST_TRIES)(par)


def par_job(task: dict[str, Any]) -> str:
    return str(_played(date.fromisoformat(task["day"]), task["secret"], SEED).scores[SEAT])


def play_job(task: dict[str, Any]) -> str:
    """A play by `master` that scores the par that was announced, or null.

    The first seed's does, unless par was set by the bots of another release.
    """
    for seed in range(SEED, SEED + MOST_TRIES):
        deal = _played(date.fromisoformat(task["day"]), task["secret"], seed)
        if deal.scores[SEAT] == task["par"]:
            return json.dumps({"passes": deal.passes, "plays": deal.plays})
    return "null"
