"""The home page, the rules, and static files."""

from fastapi import APIRouter, HTTPException, Request, Response

from hearts.engine.rules import house_rules
from hearts.web import assets
from hearts.web.context import Services, Visitor
from hearts.web.models import link_to
from hearts.web.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/")
async def home(request: Request, site: Services, visitor: Visitor) -> Response:
    # Rendered here and not fetched, so that no button moves under a finger.
    games = (
        [link_to(table.id) for table in await site.tables.of_player(visitor.id)] if visitor else []
    )
    return render(request, "home.html", name=visitor and visitor.name, games=games)


@router.get("/rules")
async def rules(request: Request) -> Response:
    return render(request, "rules.html", house_rules=house_rules())


@router.api_route("/static/{version}/{name:path}", methods=["GET", "HEAD"])
async def static_file(request: Request, version: str, name: str) -> Response:
    asset = assets.assets().get(name) or assets.assets().get(assets.path_of(name))
    if asset is None:
        raise HTTPException(404)
    # A page left open across an upgrade still gets its files, but must not keep them.
    current = version == assets.version()
    return asset.response(request, "public, max-age=31536000, immutable" if current else "no-store")
