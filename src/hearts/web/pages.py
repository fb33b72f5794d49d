"""The home page, the rules, and static files."""

import time
from collections.abc import Mapping

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from hearts.engine.rules import house_rules
from hearts.live.ids import is_table_id
from hearts.store.database import Connection
from hearts.web import assets
from hearts.web.context import Services, Visitor
from hearts.web.feature import Feature
from hearts.web.figures import Formats
from hearts.web.house_rules import PRESETS
from hearts.web.i18n import language_of
from hearts.web.own_games import own_games
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/")
async def home(request: Request, site: Services, visitor: Visitor) -> Response:
    # Rendered here and not fetched, so that no button moves under a finger.
    now = time.time()
    games = await own_games(site, visitor.id, now) if visitor else []
    own = await site.database.read(_own, site.features, visitor.id) if visitor else {}
    player, features = visitor.id if visitor else None, site.features.items()
    live = {key: await each.home_live(site, player) for key, each in features if each.home_live}
    name, show = visitor and visitor.name, Formats(language_of(request))
    return render(
        request, "home.html", name=name, games=games, own=own, live=live, show=show, now=now
    )


def _own(db: Connection, features: Mapping[str, Feature], player: str) -> dict[str, object]:
    return {name: each.home(db, player) for name, each in features.items() if each.home}


@router.get("/rules")
async def rules(request: Request, table: str = "") -> Response:
    """With a way back to the table that the link names, or else that it was followed from."""
    came_from = request.headers.get("referer", "").partition("?")[0].partition("/tables/")[2]
    if not table and is_table_id(came_from):
        # In the address, it outlasts a change of language.
        return RedirectResponse(f"?{request.url.include_query_params(table=came_from).query}", 303)
    back_to = table if is_table_id(table) else None
    return render(request, "rules.html", house_rules=house_rules(), presets=PRESETS, table=back_to)


@router.api_route("/static/{version}/{name:path}", methods=["GET", "HEAD"])
async def static_file(request: Request, version: str, name: str) -> Response:
    asset = assets.assets().get(name) or assets.assets().get(assets.path_of(name))
    if asset is None:
        raise HTTPException(404)
    # A page left open across an upgrade still gets its files, but must not keep them.
    current = version == assets.version()
    return asset.response(request, "public, max-age=31536000, immutable" if current else "no-store")
