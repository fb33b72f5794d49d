"""The page at which a game is played or watched."""

from fastapi import APIRouter, Request, Response

from hearts.engine.settlement import PAYOUTS
from hearts.web.assets import assets
from hearts.web.context import TableRoom
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/tables/{id}")
async def table_page(request: Request, room: TableRoom) -> Response:
    # Named up front, so that the browser fetches them together instead of import by import.
    modules = [
        name for name in assets() if name.startswith("js/table/") and not name.endswith("/types.js")
    ]
    return render(request, "table.html", table_id=room.table.id, payouts=PAYOUTS, modules=modules)
