"""The daily deal."""

from datetime import UTC, date, datetime

from fastapi import APIRouter
from pydantic import BaseModel

from hearts.web.api.models import Seated, seated
from hearts.web.api.replays import Paced
from hearts.web.coaching.context import TheDaily
from hearts.web.context import TableRoom, Writer

router = APIRouter(prefix="/api", tags=["coach"])


class DailyResult(BaseModel):
    date: date
    score: int | None
    par: int | None


@router.post("/daily")
async def start_daily(caller: Writer, daily: TheDaily, body: Paced | None = None) -> Seated:
    """Start or resume today's attempt. Once it has ended, this opens the deal for practice."""
    room = await daily.open(caller.id, datetime.now(UTC).date(), (body or Paced()).pace)
    return seated(room, caller)


@router.get("/tables/{id}/daily")
async def daily_result(daily: TheDaily, room: TableRoom) -> DailyResult:
    """An attempt's score and what `master` made of the seat, each null until it is known."""
    attempt = await daily.attempt_at(room.table)
    return DailyResult(date=attempt.day, score=attempt.score, par=attempt.par)
