"""The lesson's front page, and the challenge to play a deal of a finished game."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from hearts.features.practice.api import LESSON, against_first_play
from hearts.web import spoilers
from hearts.web.context import Services, TableInPath, Visitor
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/learn")
async def learn(request: Request, site: Services, visitor: Visitor) -> Response:
    tables = await site.tables.of_player(visitor.id) if visitor else []
    begun = next((table.id for table in tables if table.format is LESSON), None)
    return render(request, "practice/learn.html", begun=begun)


@router.get("/tables/{id}/deals/{deal}")
async def challenge(
    request: Request,
    site: Services,
    visitor: Visitor,
    live: TableInPath,
    deal: int,
    seat: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    """Shows the score to beat, and not one card."""
    table = live.table
    if cover := await spoilers.cover(request, site, table, visitor):
        return cover
    return render(
        request,
        "practice/challenge.html",
        table_id=table.id,
        score=against_first_play(table, deal, seat, visitor.id if visitor else None).to_beat,
        name=live.names.get(table.seats[seat].player or ""),
        replay={"deal": deal, "seat": seat},
    )
