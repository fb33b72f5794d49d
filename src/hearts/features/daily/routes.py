"""The daily deal's routes and its page."""

from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import Final

from babel.dates import format_date
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from hearts.features.daily import attempts
from hearts.web.context import Services, TableInPath, Visitor, WritingCaller
from hearts.web.i18n import language_of
from hearts.web.models import Paced, Seated, seated
from hearts.web.rendering import render

router = APIRouter(tags=["coach"])

DAYS_SHOWN: Final = 14


class DailyResult(BaseModel):
    date: date
    score: int | None
    par: int | None


@router.post("/api/daily")
async def start_daily(caller: WritingCaller, site: Services, body: Paced | None = None) -> Seated:
    """Start or resume today's attempt. Once it has ended, this opens the deal for practice."""
    live = await attempts.open_attempt(
        site, caller.id, datetime.now(UTC).date(), (body or Paced()).pace
    )
    return seated(live, caller)


@router.get("/api/tables/{id}/daily")
async def daily_result(site: Services, live: TableInPath) -> DailyResult:
    """An attempt's score and what `master` made of the seat, each null until it is known."""
    attempt = await attempts.attempt_at(site, live.table)
    return DailyResult(date=attempt.day, score=attempt.score, par=attempt.par)


@router.get("/daily", include_in_schema=False)
async def daily_deal(request: Request, visitor: Visitor, site: Services) -> Response:
    now = datetime.now(UTC)
    days = [now.date() - timedelta(days=ago) for ago in range(DAYS_SHOWN + 1)]
    attempt, *earlier = [
        await attempts.attempt_on(site, visitor.id, day) if visitor else None for day in days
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
