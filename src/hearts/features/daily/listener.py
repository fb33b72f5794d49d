"""What follows from an attempt's start and end."""

from contextlib import suppress
from datetime import date
from functools import partial

from hearts.coach.daily import SEAT
from hearts.features.daily import attempts, par, scores
from hearts.live.background import spawn
from hearts.live.listeners import Listener
from hearts.store.database import Connection, Work
from hearts.store.errors import StoreUnavailable
from hearts.store.log import Change
from hearts.table.table import Table
from hearts.web.context import Site


class DailyScores(Listener):
    def __init__(self, site: Site) -> None:
        self._site = site

    def store_with(self, change: Change) -> list[Work]:
        day = self._day(change.after) if _has_ended(change) else None
        return [partial(store_score, day=day, table=change.after)] if day else []

    def after_commit(self, change: Change) -> None:
        """Has `master` play the deal while the day's first player does."""
        if (change.after.seq == 1 or _has_ended(change)) and (day := self._day(change.after)):
            spawn(self._ask(day))

    def _day(self, table: Table) -> date | None:
        return attempts.day_of(self._site, table) if table.format is attempts.DAILY else None

    async def _ask(self, day: date) -> None:
        with suppress(StoreUnavailable):  # Whoever first wants it asks again.
            await par.masters_play(self._site, day)


def store_score(db: Connection, day: date, table: Table) -> None:
    scores.add(db, table.people[0], day, table.id, table.deal.scores[SEAT])


def _has_ended(change: Change) -> bool:
    return change.after.stage == "over" and change.before.stage != "over"
