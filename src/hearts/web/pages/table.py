"""The page at which a game is played or watched."""

from typing import Final

from fastapi import APIRouter, Request, Response

from hearts.engine.settlement import PAYOUTS
from hearts.web.assets import assets, path_of
from hearts.web.context import TableRoom
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)

_WAITING_ROOM: Final = ("js/waiting/", "js/options/")


@router.get("/tables/{id}")
async def table_page(request: Request, room: TableRoom) -> Response:
    # Named up front, so that the browser fetches them together instead of import by import.
    folders = ("js/table/", *(_WAITING_ROOM if room.table.phase == "waiting" else ()))
    shared = (path.removeprefix(path_of("")) for path in assets())
    modules = [name for name in shared if name.startswith(folders) and "/types." not in name]
    return render(request, "table.html", table_id=room.table.id, payouts=PAYOUTS, modules=modules)
