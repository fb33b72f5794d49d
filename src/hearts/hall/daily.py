"""The daily deal. A player's counted table has an id derived from the day, so there is just one."""

import hmac
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from hearts.coach.daily import OPPONENTS, SEAT, daily_deal
from hearts.hall.hall import Hall
from hearts.hall.ids import derived_table_id
from hearts.hall.room import Room
from hearts.hall.set_deals import open_deal
from hearts.hall.study.queue import Study
from hearts.hall.study.tasks import par_task
from hearts.table.options import Options, Pace
from hearts.table.refusal import Refusal
from hearts.table.table import Table


class Attempt(NamedTuple):
    day: date
    table_id: str
    in_play: bool
    score: int | None
    """None unless it was played to the end."""
    par: int | None
    """None until `master` has played the deal."""


class Daily:
    def __init__(self, hall: Hall, study: Study) -> None:
        self._hall = hall
        self._study = study
        self._site_key = hall.database.site_key
        self._secret = hmac.digest(self._site_key.encode(), b"daily", "sha256").hex()

    async def open(self, player: str, day: date, pace: Pace) -> Room:
        """The player's attempt, new or under way; once that has ended, a practice table."""
        table_id, deal = self._table_id(player, day), daily_deal(day, self._secret)
        earlier = await self._hall.peek(table_id)
        if earlier.is_finished:
            practice = Options(origin="replay", level=OPPONENTS, pace=pace)
            return await open_deal(self._hall, player, deal, practice, seat=SEAT)
        if earlier.seq:
            return await self._hall.room(table_id)
        await self._par(day)
        counted = Options(origin="daily", level=OPPONENTS, pace=pace)
        return await open_deal(self._hall, player, deal, counted, seat=SEAT, table_id=table_id)

    async def attempt_on(self, player: str, day: date) -> Attempt | None:
        table = await self._hall.peek(self._table_id(player, day))
        return await self._attempt(table, day) if table.seq else None

    async def attempt_at(self, table: Table) -> Attempt:
        opened = datetime.fromtimestamp(table.opened_at, UTC).date()
        # One that was asked for just before midnight may have opened just after it.
        for day in (opened, opened - timedelta(days=1)):
            if table.id == self._table_id(table.seats[SEAT].player or "", day):
                return await self._attempt(table, day)
        raise Refusal("not_found")

    async def _attempt(self, table: Table, day: date) -> Attempt:
        score = table.deal.scores[SEAT] if table.stage == "over" else None
        return Attempt(day, table.id, not table.is_finished, score, await self._par(day))

    async def _par(self, day: date) -> int | None:
        async def tasks() -> list[str]:
            return [par_task(day, self._secret)]

        # The deal can be played and scored even while the worker is failing.
        with suppress(Refusal):
            for par in await self._study.results(f"par {day}", tasks, always_room=True):
                return int(par)
        return None

    def _table_id(self, player: str, day: date) -> str:
        return derived_table_id(self._site_key, f"daily {day} {player}")
