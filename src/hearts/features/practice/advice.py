"""The coach at the table: a hint with its explanation, and a deal's costliest decision."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Annotated, Any, Final, Literal, TypeVar

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from hearts import fair_share
from hearts.coach import hints
from hearts.coach.explanations import Explanation, no_choice
from hearts.coach.review import decisions_of, review_if_time
from hearts.engine.cards import Cards, parse_cards
from hearts.engine.view import View
from hearts.live.background import spawn
from hearts.live.table import LiveTable
from hearts.live.thinking.process import BotsFailed
from hearts.table.permissions import allows_hints
from hearts.table.refusal import Refusal
from hearts.table.table import Table
from hearts.web.addresses import client_address
from hearts.web.context import AttendedTable, Caller, Services, Site, TableInPath
from hearts.web.explaining import explanation_text, player_names, theme_name
from hearts.web.i18n import N_, language_of, translate
from hearts.web.models import published_as
from hearts.web.wording import reason_text

T = TypeVar("T")

router = APIRouter(prefix="/api", tags=["coach"])

_ANSWERS_KEPT: Final = 400
_QUIET_LOAD: Final = 0.2
"""Above this, the cores that a deal's coaching would take are wanted for hints and `master`."""
_WORTH_TELLING: Final = 1.0
# A reason describes the card alone, which misleads when the point of it is a moon.
_PLANS: Final = {
    "shoot_moon": N_("It gives you a better chance to shoot the moon."),
    "stop_moon": N_("It makes it harder for someone else to shoot the moon."),
}
_PLANS_OF_PAIRS: Final = {
    "shoot_moon": N_("It gives your side a better chance to shoot the moon."),
    "stop_moon": N_("It makes it harder for the other side to shoot the moon."),
}
_PLANS_FOR_SUN: Final = {
    "own_sun": N_("It gives a better chance of taking every trick, which doubles a moon."),
    "rival_sun": N_("It gives a better chance of winning a trick, which stops the sun."),
}

# A player who taps again and again sets off one search, and gets one answer.
_answers: Final[dict[Hashable, asyncio.Task[Any]]] = {}

MoveInQuery = Annotated[
    str | None, Query(max_length=40, description="A card, or the three of a pass")
]


@published_as("Hint")
class HintAnswer(BaseModel):
    cards: list[str]
    reason: str
    code: str
    explanation: str | None = None
    instead: list[str] | None = None
    mentioned: list[str] = []


class CostliestDecision(BaseModel):
    trick: int
    position: str
    hand: list[str]
    on_table: list[str]
    cards: list[str]
    best: list[str]
    given_away: float
    theme: str
    explanation: str
    mentioned: list[str]


class Coaching(BaseModel):
    status: Literal["ready", "playing", "busy"]
    costliest: CostliestDecision | None = None


@router.get("/tables/{id}/hint")
async def hint(
    request: Request,
    caller: Caller,
    site: Services,
    live: AttendedTable,
    instead: MoveInQuery = None,
    suggested: MoveInQuery = None,
) -> HintAnswer:
    """What `master` would do from the caller's own view, and why."""
    table, language = live.table, language_of(request)
    seat = table.own_seat(caller.id)
    if not allows_hints(table):
        raise Refusal("hints_not_allowed")
    view = table.deal.view(seat)
    if not view.legal:
        raise Refusal("not_your_turn")
    moves = _legal(view, instead, "instead"), _legal(view, suggested, "suggested")
    await site.throttle.check(site.settings.write_rate, "hint", caller.id)
    (cards, reason), why = await hint_for(site, client_address(request), view, *moves)
    for feature in site.features.values():
        if feature.on_hint:
            await feature.on_hint(site, table, caller.id)
    answer = HintAnswer(cards=list(cards), reason=reason_text(language, reason), code=reason.code)
    if why:
        if (plan := _plan(view, why)) and not ("moon" in reason.code or "sun" in reason.code):
            answer.reason = translate(language, plan)
        answer.explanation = _words(language, live, why)
        answer.instead, answer.mentioned = why["other"], why["cards"]
    return answer


@router.get("/tables/{id}/coaching/{deal}")
async def coaching(
    request: Request,
    caller: Caller,
    site: Services,
    live: TableInPath,
    deal: int,
    unasked: Annotated[bool, Query(description="Only if the site has time to spare")] = False,
) -> Coaching:
    """The caller's costliest decision of a deal. Asking during the deal gets the work started."""
    table, language = live.table, language_of(request)
    seat = table.own_seat(caller.id)
    if not (allows_hints(table) or table.stage == "over"):
        if unasked:  # The page may be yet to hear that a friend has sat down.
            return Coaching(status="busy")
        raise Refusal("hints_not_allowed")
    if not 1 <= deal <= table.deal_number:
        raise Refusal("bad_request", field="deal")
    await site.throttle.check(site.settings.write_rate, "hint", caller.id)
    is_spare = site.settings.compile_at_start and site.tables.capacity.load < _QUIET_LOAD
    if unasked and not is_spare:
        return Coaching(status="busy")
    is_over = table.game.deals[deal - 1].is_over
    judged = []
    for view, move in _choices_made(table, deal, seat):
        asker = client_address(request)
        decision = await _search(site, asker, review_if_time, view, move, all_or_none=True)
        if not decision:
            return Coaching(status="busy")
        judged.append((decision["given_away"], view, decision))
    if not is_over:
        return Coaching(status="playing")
    costly = [each for each in judged if each[0] >= _WORTH_TELLING]
    if not costly:
        return Coaching(status="ready")
    points, view, decision = max(costly, key=lambda each: each[0])
    why = decision["why"]
    costliest = CostliestDecision(
        trick=decision["trick"],
        position=decision["position"],
        hand=list(view.hand),
        on_table=[play.card for play in view.trick],
        cards=decision["cards"],
        best=why["best"],
        given_away=points,
        theme=theme_name(language, why["theme"]),
        explanation=_words(language, live, why),
        mentioned=why["cards"],
    )
    return Coaching(status="ready", costliest=costliest)


async def hint_for(
    site: Site, asker: str, view: View, *moves: Cards | None
) -> tuple[hints.Hint, Explanation | None]:
    if len(view.legal) == 1:
        return hints.hint(view), no_choice(view.legal)
    hint, why = await _search(site, asker, hints.explained_hint, view, *moves)
    if not why:  # There may be time for a search when they ask again.
        _answers.pop((hints.explained_hint, view, moves), None)
    return hint, why


async def _search(
    site: Site,
    asker: str,
    function: Callable[..., T],
    view: View,
    *moves: Cards | None,
    all_or_none: bool = False,
) -> T:
    key = (function, view, moves)
    if key not in _answers:
        bots = site.tables.bots
        search = bots.search("hint", asker, function, view, *moves, all_or_none=all_or_none)
        _answers[key] = spawn(search)
    answering = _answers[key]
    fair_share.step_aside()
    if len(_answers) > _ANSWERS_KEPT:
        del _answers[next(iter(_answers))]
    try:
        answer: T = await asyncio.shield(answering)
    except BotsFailed:
        _answers.pop(key, None)
        raise Refusal("no_hint") from None
    if answer is None:
        _answers.pop(key, None)
    return answer


def _plan(view: View, why: Explanation) -> str | None:
    if why["is_close"]:
        return None
    if (result := why["consequence"]) and result["code"] in _PLANS_FOR_SUN:
        return _PLANS_FOR_SUN[result["code"]]
    return (_PLANS_OF_PAIRS if view.rules.partners else _PLANS).get(why["theme"])


def _choices_made(table: Table, number: int, seat: int) -> list[tuple[View, Cards]]:
    deal = table.game.deals[number - 1]
    made = () if deal.is_passing else decisions_of(deal, seat)
    return [(view, move) for view, move in made if len(view.legal) > 1]


def _legal(view: View, text: str | None, field: str) -> Cards | None:
    if text is None:
        return None
    try:
        move = parse_cards(text)
    except ValueError:
        raise Refusal("bad_request", field=field) from None
    size = 3 if view.is_passing else 1
    if len(move) != size or len(set(move).intersection(view.legal)) != size:
        raise Refusal("bad_request", field=field)
    return move


def _words(language: str, live: LiveTable, why: Explanation) -> str:
    return explanation_text(language, why, player_names(language, live.table.players(live.names)))
