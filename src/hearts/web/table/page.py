"""The page at which a game is played or watched."""

from functools import cache
from typing import Final

from fastapi import APIRouter, Request, Response

from hearts.engine.settlement import PAYOUTS
from hearts.table.formats import Format
from hearts.web import spoilers
from hearts.web.assets import assets, path_of, static_url
from hearts.web.base_path import with_base
from hearts.web.context import AttendedTable, Services, Site, Visitor
from hearts.web.i18n import language_of, translate
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)

_WAITING_ROOM: Final = ("js/waiting/", "js/options/")
_COMPANY: Final = ("js/company/",)


@router.get("/tables/{id}")
async def table_page(
    request: Request, site: Services, visitor: Visitor, live: AttendedTable
) -> Response:
    if cover := await spoilers.cover(request, site, live.table, visitor):
        return cover
    is_waiting = live.table.phase == "waiting"
    return render(
        request,
        "table.html",
        table_id=live.table.id,
        payouts=PAYOUTS,
        result_scripts=[
            with_base(static_url(each.result_script))
            for each in site.features.values()
            if each.result_script
        ],
        modules=_modules(is_waiting, is_waiting or len(live.table.people) > 1),
        logged_out=False,  # Its script says so, as the table leaves no room.
        notices=(),  # Its pongs bring them.
        format=_for_browser(live.table.format, language_of(request))
        | {"seeking": _seeking_script(site)},
    )


@cache
def _modules(is_waiting: bool, has_company: bool) -> list[str]:
    """Named up front, so that the browser fetches them together instead of import by import."""
    folders = (
        "js/board/",
        "js/table/",
        *(_WAITING_ROOM if is_waiting else ()),
        *(_COMPANY if has_company else ()),
    )
    shared = (path.removeprefix(path_of("")) for path in assets())
    return [name for name in shared if name.startswith(folders) and "/types." not in name]


def _for_browser(format: Format, language: str) -> dict[str, object]:
    return {
        "name": format.name and translate(language, format.name),
        "shuffled": format.shuffled,
        "single_deal": format.deals == 1,
        "counted": format.counted,
        "public": format.public,
        "matched": format.matched,
        "latecomers": format.latecomers,
        "script": format.script and with_base(static_url(format.script)),
    }


def _seeking_script(site: Site) -> str | None:
    name = next(filter(None, (each.seeking_script for each in site.features.values())), None)
    return with_base(static_url(name)) if name and site.settings.public_tables else None
