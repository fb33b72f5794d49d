"""The page that steps through a finished game."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Request, Response

from hearts.coach.chances import chances_by_deal
from hearts.engine.deal import Deal
from hearts.engine.tricks import is_sun, moon_shooter, points_taken, winning_play
from hearts.engine.view import position_line
from hearts.web import spoilers
from hearts.web.context import Services, TableInPath, Visitor
from hearts.web.rendering import render

router = APIRouter(prefix="/tables/{id}", include_in_schema=False)


@router.get("/review")
async def review(request: Request, site: Services, visitor: Visitor, live: TableInPath) -> Response:
    table = live.table
    deals = table.finished_deals()
    if cover := await spoilers.cover(request, site, table, visitor):
        return cover
    own = table.seat_of(visitor.id if visitor else None)
    rules = table.options.rules
    first_person = next((seat for seat in rules.seats if table.seats[seat].player), 0)
    game = {
        "seat": first_person if own is None else own,
        "players": [asdict(player) for player in table.record(live.names).players],
        "sides": rules.sides,
        "deals": [_steps(deal) for deal in deals],
        "chances": [[round(each, 3) for each in row] for row in chances_by_deal(table.game)],
    }
    return render(
        request,
        "review/review.html",
        table_id=table.id,
        game=game,
        secret=spoilers.secret_at(site, table),
        has_board="analysis" in site.features,
    )


def _steps(deal: Deal) -> dict[str, Any]:
    """All that a browser, which knows no rules, needs to show the deal card by card."""
    seats = deal.rules.seats
    return {
        "direction": deal.direction,
        "dealt": deal.dealt,
        "passes": deal.passes,
        "received": [deal.received(seat) for seat in seats],
        "context": [word for word in position_line(deal.view(0)).split() if "=" in word],
        "hands": [[card for player, card in deal.plays if player == seat] for seat in seats],
        "plays": list(_plays(deal)),
        "scores": deal.scores,
        "moon": moon_shooter(deal.taken, deal.rules),
        "sun": is_sun(deal.taken, deal.rules),
    }


def _plays(deal: Deal) -> Iterator[dict[str, Any]]:
    size = deal.rules.players
    points = [0] * size
    for index, (seat, card) in enumerate(deal.plays):
        trick = deal.plays[index - index % size : index + 1]
        winning = winning_play(trick).seat
        if len(trick) == size:
            for each in deal.rules.side(winning):
                points[each] += points_taken((play.card for play in trick), deal.rules)
        yield {"seat": seat, "card": card, "winning": winning, "points": tuple(points)}
