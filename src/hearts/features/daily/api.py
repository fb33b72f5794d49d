"""The daily deal's routes."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel

from hearts.features.daily import attempts, par
from hearts.features.daily.standing import DailyStanding, history, standing_on
from hearts.table.refusal import Refusal
from hearts.web import days
from hearts.web.context import Caller, Services, TableInPath, WritingCaller
from hearts.web.models import Paced, Seated, seated

router = APIRouter(prefix="/api", tags=["coach"])

DayInQuery = Annotated[date | None, Query(alias="date", description="Today, if left out")]


class DailyResult(BaseModel):
    date: date
    score: int | None
    par: int | None


@router.post("/daily")
async def start_daily(caller: WritingCaller, site: Services, body: Paced | None = None) -> Seated:
    """Start or resume today's attempt. Once it has ended, this opens the deal for practice."""
    live = await attempts.open_attempt(site, caller.id, days.today(), (body or Paced()).pace)
    return seated(live, caller)


@router.get("/daily")
async def daily_standing(caller: Caller, site: Services, day: DayInQuery = None) -> DailyStanding:
    """The caller's streak and, once their attempt has ended, how everyone and `master` did."""
    return await standing_on(site, caller.id, day or days.today(), await history(site, caller.id))


@router.get("/tables/{id}/daily")
async def daily_result(site: Services, live: TableInPath) -> DailyResult:
    """An attempt's score and what `master` made of the seat, each null until it is known."""
    table = live.table
    if (day := attempts.day_of(site, table)) is None:
        raise Refusal("not_found")
    return DailyResult(date=day, score=attempts.score_at(table), par=await par.par_on(site, day))
