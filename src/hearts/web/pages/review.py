"""The review of a finished game, and the challenge to play one of its deals."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from hearts.engine.deal import Deal
from hearts.engine.rules import SEATS
from hearts.engine.tricks import JACK_BONUS, moon_shooter, scores_points, winning_play
from hearts.hall.set_deals import finished_deal, finished_deals
from hearts.table.record import record_of
from hearts.web.context import TableRoom, Visitor
from hearts.web.rendering import render

router = APIRouter(prefix="/tables/{id}", include_in_schema=False)


@router.get("/review")
async def review(request: Request, visitor: Visitor, room: TableRoom) -> Response:
    table = room.table
    deals = finished_deals(table)
    own = table.seat_of(visitor.id if visitor else None)
    first_person = next((seat for seat in SEATS if table.seats[seat].player), 0)
    game = {
        "seat": first_person if own is None else own,
        "players": [asdict(player) for player in record_of(table, room.names).players],
        "deals": [_steps(deal) for deal in deals],
    }
    return render(request, "review/review.html", table_id=table.id, game=game)


@router.get("/deals/{deal}")
async def challenge(
    request: Request, room: TableRoom, deal: int, seat: Annotated[int, Query(ge=0, le=3)] = 0
) -> Response:
    """Shows the score to beat, and not one card."""
    table = room.table
    return render(
        request,
        "practice/challenge.html",
        table_id=table.id,
        score=finished_deal(table, deal).scores[seat],
        name=room.names.get(table.seats[seat].player or ""),
        replay={"deal": deal, "seat": seat},
    )


def _steps(deal: Deal) -> dict[str, Any]:
    """All that a browser, which knows no rules, needs to show the deal card by card."""
    return {
        "direction": deal.direction,
        "dealt": deal.dealt,
        "passes": deal.passes,
        "hands": [[card for player, card in deal.plays if player == seat] for seat in SEATS],
        "plays": list(_plays(deal)),
        "scores": deal.scores,
        "moon": moon_shooter(deal.taken),
    }


def _plays(deal: Deal) -> Iterator[dict[str, Any]]:
    points = [0] * 4
    for index, (seat, card) in enumerate(deal.plays):
        trick = deal.plays[index - index % 4 : index + 1]
        winning = winning_play(trick).seat
        if len(trick) == 4:
            scoring = [play.card for play in trick if scores_points(play.card, deal.rules)]
            points[winning] += sum(each.points or JACK_BONUS for each in scoring)
        yield {"seat": seat, "card": card, "winning": winning, "points": tuple(points)}
