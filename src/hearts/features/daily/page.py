"""The daily deal's page, and its part of the home page."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Final, NamedTuple

from babel.dates import format_date
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from hearts.coach.daily import SEAT
from hearts.features.daily import par, scores
from hearts.features.daily.api import DayInQuery
from hearts.features.daily.standing import (
    RECENT_DAYS,
    DailyCount,
    DailyStanding,
    history,
    standing_on,
)
from hearts.store.database import Connection
from hearts.web import days
from hearts.web.context import Services, Visitor
from hearts.web.figures import Formats
from hearts.web.i18n import language_of, locale_of
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)

# A clean deal, some hearts, the queen with few or many, and another's moon.
_BANDS: Final = ((0, 0), (1, 3), (4, 7), (8, 12), (13, 16), (17, 25), (26, 26))


class Band(NamedTuple):
    low: int
    high: int
    players: int


class AttemptProgress(NamedTuple):
    streak: int
    score: int | None
    """Today's."""


@router.get("/daily")
async def daily_deal(
    request: Request, visitor: Visitor, site: Services, day: DayInQuery = None
) -> Response:
    today, language = days.today(), language_of(request)
    day = day or today
    known = await history(site, visitor.id) if visitor else []
    standing = (
        await standing_on(site, visitor.id, day, known) if visitor else DailyStanding(date=day)
    )
    if day != today and standing.score is None:
        return RedirectResponse(f"/daily?{request.url.remove_query_params('date').query}", 303)
    recent = [each for each in known if today - each.day <= timedelta(days=RECENT_DAYS)]
    return render(
        request,
        "daily/daily.html",
        standing=standing,
        is_today=day == today,
        hours_left=days.hours_left(),
        bands=_in_bands(standing.others or ()),
        earlier=[(each, await par.par_on(site, each.day)) for each in recent if each.day != day],
        seat=SEAT,
        show=Formats(language),
        long_date=partial(format_date, format="long", locale=locale_of(language)),
    )


def on_home_page(db: Connection, player: str) -> AttemptProgress:
    today, last = days.today(), scores.latest(db, player)
    score = last.score if last and last.day == today else None
    return AttemptProgress(scores.streak_on(today, last), score)


def _in_bands(counts: Sequence[DailyCount]) -> list[Band]:
    return [
        Band(low, high, sum(each.players for each in counts if low <= each.score <= high))
        for low, high in _BANDS
    ]
