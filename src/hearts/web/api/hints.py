"""Hints, and the guided lesson."""

import asyncio
from functools import lru_cache

from fastapi import APIRouter, Request
from pydantic import BaseModel

from hearts.coach import hints, lesson
from hearts.hall.set_deals import open_deal
from hearts.table.options import Options
from hearts.table.permissions import allows_hints
from hearts.table.refusal import Refusal
from hearts.web.api.models import Seated, seated
from hearts.web.api.replays import Paced
from hearts.web.coaching.lesson import step_words
from hearts.web.coaching.reasons import reason_text
from hearts.web.context import Caller, Services, TableRoom, Writer
from hearts.web.i18n import language_of

router = APIRouter(prefix="/api", tags=["coach"])

# A player who taps again and again sets off one search.
_hint_for = lru_cache(maxsize=64)(hints.hint)


class Hint(BaseModel):
    cards: list[str]
    reason: str
    code: str


class LessonStep(BaseModel):
    step: str
    title: str
    text: str
    cards: list[str]


@router.get("/tables/{id}/hint")
async def hint(request: Request, caller: Caller, site: Services, room: TableRoom) -> Hint:
    """What `master` would do from the caller's own view, and one reason for it."""
    table = room.table
    seat = table.own_seat(caller.id)
    if not allows_hints(table):
        raise Refusal("hints_not_allowed")
    view = table.deal.view(seat)
    if not view.legal:
        raise Refusal("not_your_turn")
    await site.throttle.check(site.settings.write_rate, "hint", caller.id)
    cards, reason = await site.hall.thinkers.search(lambda: _hint_for(view))
    return Hint(
        cards=list(cards), reason=reason_text(language_of(request), reason), code=reason.code
    )


@router.post("/lesson")
async def start_lesson(caller: Writer, site: Services, body: Paced | None = None) -> Seated:
    """Sit down to the guided deal."""
    options = Options(origin="lesson", level=lesson.OPPONENTS, pace=(body or Paced()).pace)
    room = await open_deal(site.hall, caller.id, lesson.lesson_deal(), options, seat=lesson.SEAT)
    return seated(room, caller)


@router.get("/tables/{id}/lesson")
async def lesson_step(
    request: Request, caller: Caller, site: Services, room: TableRoom
) -> LessonStep:
    """What the guide says now, and the cards that it suggests."""
    table = room.table
    seat = table.own_seat(caller.id)
    if table.options.origin != "lesson":
        raise Refusal("not_found")
    await site.throttle.check(site.settings.move_rate, "lesson", caller.id)
    step = await asyncio.to_thread(lesson.step, table.deal.view(seat))
    title, text = step_words(language_of(request), step)
    return LessonStep(step=step.code, title=title, text=text, cards=list(step.cards))
