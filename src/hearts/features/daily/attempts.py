"""Players' attempts. The one that counts has an id derived from the day, so there is just one."""

import hmac
import json
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import Final, NamedTuple

from hearts.coach.daily import OPPONENTS, SEAT, SEED, daily_deal
from hearts.jobs.queue import JobFailed
from hearts.live.background import spawn
from hearts.live.ids import derived_table_id
from hearts.live.listeners import Listener
from hearts.live.opening import open_set_deal
from hearts.live.table import LiveTable
from hearts.store.errors import StoreUnavailable
from hearts.store.log import Change
from hearts.table.formats import SET_DEAL
from hearts.table.options import Options, Pace
from hearts.table.refusal import Refusal
from hearts.table.table import Table
from hearts.web.context import Site
from hearts.web.i18n import N_

DAILY: Final = replace(
    SET_DEAL,
    origin="daily",
    name=N_("Daily deal"),
    script="daily/table.js",
    bot_seed=SEED,
    hints=False,
    take_backs=False,
)


class Attempt(NamedTuple):
    day: date
    table_id: str
    in_play: bool
    score: int | None
    """None unless it was played to the end."""
    par: int | None
    """None until `master` has played the deal."""


class StartsPar(Listener):
    """Has par worked out while the player plays."""

    def __init__(self, site: Site) -> None:
        self._site = site

    def after_commit(self, change: Change) -> None:
        if change.after.seq == 1 and change.after.format is DAILY:
            spawn(self._ask(change.after))

    async def _ask(self, table: Table) -> None:
        with suppress(StoreUnavailable):  # Whoever first wants it asks again.
            await attempt_at(self._site, table)


async def open_attempt(site: Site, player: str, day: date, pace: Pace) -> LiveTable:
    """The player's attempt, new or under way; once that has ended, a practice table."""
    table_id, deal = _table_id(site, player, day), daily_deal(day, _secret(site))
    earlier, options = await site.tables.peek(table_id), Options(level=OPPONENTS, pace=pace)
    if earlier.is_finished:
        practice = options.with_format(SET_DEAL)
        if earlier.stage == "over":
            practice = replace(practice, to_beat=earlier.deal.scores[SEAT], second_try=True)
        return await open_set_deal(site.tables, player, deal, practice, seat=SEAT)
    if earlier.seq:
        return await site.tables.get(table_id)
    counted = options.with_format(DAILY)
    return await open_set_deal(site.tables, player, deal, counted, seat=SEAT, table_id=table_id)


async def attempt_on(site: Site, player: str, day: date) -> Attempt | None:
    table = await site.tables.peek(_table_id(site, player, day))
    return await _attempt(site, table, day) if table.seq else None


async def attempt_at(site: Site, table: Table) -> Attempt:
    opened = datetime.fromtimestamp(table.opened_at, UTC).date()
    # One that was asked for just before midnight may have opened just after it.
    for day in (opened, opened - timedelta(days=1)):
        if table.id == _table_id(site, table.seats[SEAT].player or "", day):
            return await _attempt(site, table, day)
    raise Refusal("not_found")


async def _attempt(site: Site, table: Table, day: date) -> Attempt:
    score = table.deal.scores[SEAT] if table.stage == "over" else None
    return Attempt(day, table.id, not table.is_finished, score, await _par(site, day))


async def _par(site: Site, day: date) -> int | None:
    async def tasks() -> list[str]:
        return [json.dumps({"do": "par", "day": day.isoformat(), "secret": _secret(site)})]

    # The deal can be played and scored even while the worker is failing.
    with suppress(JobFailed):
        for par in await site.jobs.results(f"par {day}", tasks, unlimited=True):
            return int(par)
    return None


def _secret(site: Site) -> str:
    return hmac.digest(site.database.site_key.encode(), b"daily", "sha256").hex()


def _table_id(site: Site, player: str, day: date) -> str:
    return derived_table_id(site.database.site_key, f"daily {day} {player}")
