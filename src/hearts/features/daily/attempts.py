"""Players' attempts. The one that counts has an id derived from the day, so there is just one."""

import hmac
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from typing import Final

from hearts.coach.daily import OPPONENTS, SEAT, SEED, daily_deal
from hearts.engine.cards import Cards
from hearts.features.daily import scores
from hearts.live.ids import derived_table_id
from hearts.live.opening import open_set_deal
from hearts.live.table import LiveTable
from hearts.table.formats import SET_DEAL
from hearts.table.options import Options, Pace
from hearts.table.table import Table
from hearts.web import days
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


async def open_attempt(site: Site, player: str, day: date, pace: Pace) -> LiveTable:
    """The player's attempt, new or under way; once that has ended, a practice table."""
    earlier, deal = await attempt_on(site, player, day), daily_deal(day, secret_of(site))
    options = Options(level=OPPONENTS, pace=pace)
    if earlier.is_finished:
        practice = options.with_format(SET_DEAL)
        if earlier.stage == "over":
            practice = replace(practice, to_beat=score_at(earlier), second_try=True)
        return await open_set_deal(site.tables, player, deal, practice, seat=SEAT)
    if earlier.seq:
        return await site.tables.get(earlier.id)
    counted = options.with_format(DAILY)
    return await open_set_deal(site.tables, player, deal, counted, seat=SEAT, table_id=earlier.id)


async def attempt_on(site: Site, player: str, day: date) -> Table:
    """One that was never begun has `seq` 0."""
    return await site.tables.peek(table_id(site, player, day))


def day_of(site: Site, table: Table) -> date | None:
    """None unless the table is an attempt."""
    opened, player = days.day_at(table.opened_at), table.seats[SEAT].player or ""
    # It may have opened just after midnight, or under another calendar than today's.
    near = (opened + timedelta(days=later) for later in (0, -1, 1))
    return next((day for day in near if table.id == table_id(site, player, day)), None)


def score_at(table: Table) -> int | None:
    """None unless it was played to the end."""
    return table.deal.scores[SEAT] if table.stage == "over" else None


def has_todays_cards(site: Site, table: Table) -> bool:
    """Asked of the cards and not the format, as a replay has them too."""
    if table.format.shuffled or not table.deal_number:
        return False
    return table.game.deals[0].dealt == _dealt(days.today(), secret_of(site))


async def has_played_today(site: Site, player: str) -> bool:
    return (await attempt_on(site, player, days.today())).is_finished


async def keep_the_day(site: Site) -> None:
    """A change of time zone must not bring back a deal whose cards have been shown to all."""
    if day := await site.database.read(scores.latest_day):
        days.never_before(day)


def secret_of(site: Site) -> str:
    return hmac.digest(site.database.site_key.encode(), b"daily", "sha256").hex()


def table_id(site: Site, player: str, day: date) -> str:
    return derived_table_id(site.database.site_key, f"daily {day} {player}")


@lru_cache(1)
def _dealt(day: date, secret: str) -> tuple[Cards, ...]:
    return daily_deal(day, secret).dealt
