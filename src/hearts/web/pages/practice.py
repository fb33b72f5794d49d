"""The front pages of the lesson and of the daily deal."""

from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Final

from babel.dates import format_date
from fastapi import APIRouter, Request, Response

from hearts.web.coaching.context import TheDaily
from hearts.web.context import Visitor
from hearts.web.i18n import language_of
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)

DAYS_SHOWN: Final = 14


@router.get("/learn")
async def learn(request: Request) -> Response:
    return render(request, "practice/learn.html")


@router.get("/daily")
async def daily_deal(request: Request, visitor: Visitor, daily: TheDaily) -> Response:
    now = datetime.now(UTC)
    days = [now.date() - timedelta(days=ago) for ago in range(DAYS_SHOWN + 1)]
    attempt, *earlier = [
        await daily.attempt_on(visitor.id, day) if visitor else None for day in days
    ]
    return render(
        request,
        "daily/daily.html",
        today=now.date(),
        hours_left=24 - now.hour,
        attempt=attempt,
        earlier=[past for past in earlier if past and past.score is not None],
        long_date=partial(format_date, format="long", locale=language_of(request)),
    )
