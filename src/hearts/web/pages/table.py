"""The page at which a game is played or watched."""

from typing import Final

from fastapi import APIRouter, Request, Response

from hearts.engine.settlement import PAYOUTS
from hearts.web.assets import assets, path_of, static_url
from hearts.web.context import TableRoom
from hearts.web.i18n import N_, language_of, translate
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)

_WAITING_ROOM: Final = ("js/waiting/", "js/options/")
_NAMES: Final = {
    "take_back": N_("Move taken back"),
    "replay": N_("Set deal"),
    "daily": N_("Daily deal"),
    "lesson": N_("Lesson"),
}
_SCRIPTS: Final = {"daily": "daily/table.js", "lesson": "practice/lesson.js"}


@router.get("/tables/{id}")
async def table_page(request: Request, room: TableRoom) -> Response:
    # Named up front, so that the browser fetches them together instead of import by import.
    folders = ("js/table/", *(_WAITING_ROOM if room.table.phase == "waiting" else ()))
    shared = (path.removeprefix(path_of("")) for path in assets())
    modules = [name for name in shared if name.startswith(folders) and "/types." not in name]
    kind, origin = room.table.options.kind, room.table.options.origin
    described = {
        "name": translate(language_of(request), _NAMES[origin]) if origin in _NAMES else None,
        "shuffled": origin == "shuffle",
        "single_deal": origin in ("replay", "daily", "lesson"),
        "public": kind != "private",
        "matched": kind == "quick",
        "script": static_url(_SCRIPTS[origin]) if origin in _SCRIPTS else None,
    }
    return render(
        request,
        "table.html",
        table_id=room.table.id,
        format=described,
        payouts=PAYOUTS,
        modules=modules,
    )
