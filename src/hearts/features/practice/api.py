"""Take-backs, replays and the lesson."""

from dataclasses import replace
from typing import Final

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, StrictInt

from hearts import fair_share
from hearts.coach import lesson
from hearts.engine.deal import Deal
from hearts.features.practice.advice import hint_for
from hearts.features.practice.lesson_text import step_words
from hearts.live import opening
from hearts.table.formats import SET_DEAL
from hearts.table.options import Options
from hearts.table.refusal import Refusal
from hearts.table.table import Table
from hearts.web.addresses import client_address
from hearts.web.context import Caller, Services, TableInPath, WritingCaller, check_unsealed
from hearts.web.i18n import N_, language_of
from hearts.web.models import Paced, Seated, SeatNumber, seated

router = APIRouter(prefix="/api", tags=["coach"])
playing_router = APIRouter(prefix="/api", tags=["playing"])

LESSON: Final = replace(SET_DEAL, origin="lesson", name=N_("Lesson"), script="practice/lesson.js")


class LessonStep(BaseModel):
    step: str
    title: str
    text: str
    cards: list[str]


class Replay(Paced):
    deal: StrictInt = Field(ge=1)
    seat: SeatNumber
    trick: StrictInt = Field(0, ge=0)


@playing_router.post("/tables/{id}/take-back")
async def take_back(caller: WritingCaller, site: Services, live: TableInPath) -> Seated:
    """Alone against bots, go on at a new table from your last choice of this deal."""
    return seated(await opening.take_back(site.tables, live, caller.id), caller)


@router.post("/tables/{id}/replays")
async def replay(body: Replay, caller: WritingCaller, site: Services, live: TableInPath) -> Seated:
    """Play one deal of a finished game against bots, from a seat's decision at `trick`."""
    await check_unsealed(site, live.table, None)  # Anyone could watch the new table.
    deal = finished_deal(live.table, body.deal)
    if body.trick > deal.rules.tricks:
        raise Refusal("bad_request", field="trick")
    level = next((seat.bot for seat in live.table.seats if seat.bot), "strong")
    compared = against_first_play(live.table, body.deal, body.seat, caller.id)
    options = replace(compared, level=level, pace=body.pace)
    again = await opening.open_set_deal(
        site.tables, caller.id, deal, options, seat=body.seat, trick=body.trick
    )
    return seated(again, caller)


@router.post("/lesson")
async def start_lesson(caller: WritingCaller, site: Services, body: Paced | None = None) -> Seated:
    """Sit down to the guided deal."""
    options = Options(level=lesson.OPPONENTS, pace=(body or Paced()).pace)
    live = await opening.open_set_deal(
        site.tables,
        caller.id,
        lesson.lesson_deal(),
        options.with_format(LESSON),
        seat=lesson.SEAT,
    )
    return seated(live, caller)


@router.get("/tables/{id}/lesson")
async def lesson_step(
    request: Request, caller: Caller, site: Services, live: TableInPath
) -> LessonStep:
    """What the guide says now, and the cards that it suggests."""
    table = live.table
    seat = table.own_seat(caller.id)
    if table.format is not LESSON:
        raise Refusal("not_found")
    await site.throttle.check(site.settings.move_rate, "lesson", caller.id)
    view, hinted = table.deal.view(seat), None
    if lesson.needs_hint(view):
        hinted = (await hint_for(site, client_address(request), view))[0].cards
    step = await fair_share.aside(lesson.step, view, hinted)
    title, text = step_words(language_of(request), step)
    return LessonStep(step=step.code, title=title, text=text, cards=list(step.cards))


def against_first_play(table: Table, number: int, seat: int, player: str | None) -> Options:
    """The options of a replay: the seat's score to beat, and nothing that leads to `table`."""
    if seat not in table.options.rules.seats:
        raise Refusal("bad_request", field="seat")
    score, is_own = finished_deal(table, number).scores[seat], table.seat_of(player) == seat
    if is_own and table.options.second_try and table.options.to_beat is not None:
        score = table.options.to_beat  # A third try is still compared with the first.
    return Options(to_beat=score, second_try=is_own).with_format(SET_DEAL)


def finished_deal(table: Table, number: int) -> Deal:
    deals = table.finished_deals()
    if not 1 <= number <= len(deals):
        raise Refusal("bad_request", field="deal")
    return deals[number - 1]
