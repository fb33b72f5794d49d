"""The lesson's front page, and the challenge to play a deal of a finished game."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from hearts.features.practice.api import finished_deal
from hearts.web.context import TableInPath
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/learn")
async def learn(request: Request) -> Response:
    return render(request, "practice/learn.html")


@router.get("/tables/{id}/deals/{deal}")
async def challenge(
    request: Request, live: TableInPath, deal: int, seat: Annotated[int, Query(ge=0, le=3)] = 0
) -> Response:
    """Shows the score to beat, and not one card."""
    table = live.table
    return render(
        request,
        "practice/challenge.html",
        table_id=table.id,
        score=finished_deal(table, deal).scores[seat],
        name=live.names.get(table.seats[seat].player or ""),
        replay={"deal": deal, "seat": seat},
    )
