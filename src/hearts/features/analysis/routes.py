"""The analysis board's page, and the routes that it and programs call."""

import random
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any, Final

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, StrictBool

from hearts.accounts.players import Identity
from hearts.engine.cards import Cards, in_order
from hearts.engine.legality import PASS_SIZE
from hearts.engine.rules import MOST_PLAYERS, STANDARD, Rules
from hearts.features.analysis import records
from hearts.features.analysis.analyst import ANALYST
from hearts.features.analysis.continuing import play_for_the_others
from hearts.features.analysis.hands_in_play import is_in_play
from hearts.features.analysis.moment import Moment, moment_of
from hearts.features.analysis.position import (
    BadPosition,
    KnownDeal,
    decision_in,
    deduce,
)
from hearts.features.analysis.reading import read_card, read_position
from hearts.features.analysis.valuing import Valuation, in_words
from hearts.features.analysis.wording import problem_text
from hearts.lab.arena.protocol import write_request
from hearts.table.refusal import Refusal
from hearts.web.addresses import client_address
from hearts.web.context import Services, Site, Visitor
from hearts.web.explaining import places_around, seat_names
from hearts.web.i18n import language_of
from hearts.web.models import Body
from hearts.web.rendering import render

router = APIRouter(tags=["coach"])

RECORD_PATH: Final = "/api/analysis/record"
_FEWEST_PLAYERS: Final = 3
_PLAYERS_AN_ADDRESS: Final = 10
_FILE: Final = {"requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}}}

# What the page, which knows no rules, must know of each way to sit at a table.
_TABLES: Final[dict[str, dict[str, Any]]] = {
    "partners" if rules.partners else str(rules.players): {
        "hand": rules.tricks,
        "deck": rules.deck,
        "places": places_around(rules),
        "directions": rules.directions,
        "pairs": rules.sides if rules.partners else None,
    }
    for rules in (
        *(Rules(players=players) for players in range(_FEWEST_PLAYERS, MOST_PLAYERS + 1)),
        Rules(partners=True),
    )
}

SeatName = Annotated[str, Field(max_length=records.LONGEST_NAME)]


class NamedPosition(Body):
    position: str
    names: list[SeatName] | None = Field(None, min_length=_FEWEST_PLAYERS, max_length=MOST_PLAYERS)


class AnalysisRequest(NamedPosition):
    cards: list[str] = Field([], max_length=PASS_SIZE)


class MomentRequest(NamedPosition):
    play_on: StrictBool = False


class RecordPositions(BaseModel):
    names: list[str]
    seat: int
    deals: list[list[str]]


@router.get("/analysis", include_in_schema=False)
async def page(request: Request, _visitor: Visitor) -> Response:
    sizes = {"seats": STANDARD.players, "pass": PASS_SIZE, "file": records.MOST_BYTES}
    is_shared = "position" in request.query_params
    return render(request, "analysis/analysis.html", sizes=sizes, tables=_TABLES, noindex=is_shared)


@router.post("/api/analysis")
async def analysis(
    request: Request, body: AnalysisRequest, visitor: Visitor, site: Services
) -> Valuation:
    """Every legal card, or the likelier passes and `cards`, valued and explained, best first."""
    await _limit(request, site, visitor, site.settings.analysis_rate, "analysis")
    with _reading(request, body) as (deal, names):
        view = decision_in(deal)
        also = _checked_pass(deal, body.cards) if view.is_passing else ()
    if visitor and await is_in_play(site, visitor.id, view):
        raise Refusal("hand_in_play")
    task = {"do": "value", "line": write_request(view), "also": also}
    moves = await ANALYST.ask(site, client_address(request), task)
    return in_words(moves, language_of(request), names)


@router.post("/api/analysis/board")
async def board(request: Request, body: MomentRequest, visitor: Visitor, site: Services) -> Moment:
    """Check a position at any seat's turn, and say what the board shows. It values nothing."""
    await _limit(request, site, visitor, site.settings.move_rate, "board")
    with _reading(request, body) as (deal, names):
        if body.play_on:
            deal = play_for_the_others(deal, random.Random(random.getrandbits(64)))
        return moment_of(deal, language_of(request), names)


@router.post(RECORD_PATH, openapi_extra=_FILE)
async def record(request: Request, visitor: Visitor, site: Services) -> RecordPositions:
    """The body is a game record. Each deal becomes a line for each seat, with all its plays."""
    await _limit(request, site, visitor, site.settings.analysis_rate, "analysis")
    task = {"do": "record", "file": b64encode(await request.body()).decode()}
    found = await ANALYST.ask(site, client_address(request), task, keep=False)
    if "cause" in found:
        raise Refusal("bad_record", cause=found["cause"])
    return RecordPositions(**found)


async def _limit(
    request: Request, site: Site, visitor: Identity | None, rate: str, action: str
) -> None:
    address = client_address(request)
    await site.throttle.check(rate, action, visitor.id if visitor else address)
    await site.throttle.check(rate, f"{action}-address", address, times=_PLAYERS_AN_ADDRESS)


@contextmanager
def _reading(request: Request, body: NamedPosition) -> Iterator[tuple[KnownDeal, list[str]]]:
    """The position and its seats' names. A fault in it, here or within, becomes a refusal."""
    language, names, deal = language_of(request), [""], None
    try:
        deal = read_position(body.position)
        usual = seat_names(language, deal.seat, deal.rules)
        if body.names and len(body.names) != len(usual):
            raise Refusal("bad_request", field="names")
        names = [name.strip() or usual[seat] for seat, name in enumerate(body.names or usual)]
        yield deal, names
    except BadPosition as bad:
        details = {"why": problem_text(language, bad, names), "rule": bad.rule}
        if "card" in bad.facts:
            details["card"] = bad.facts["card"]
        if deal and bad.possible_plays is not None:
            before = replace(deal, plays=deal.plays[: bad.possible_plays])
            details["before"] = write_request(before.view())
        raise Refusal("bad_position", **details) from None


def _checked_pass(deal: KnownDeal, cards: list[str]) -> Cards:
    chosen = in_order(map(read_card, cards))
    deduce(replace(deal, passed=chosen))
    return chosen
