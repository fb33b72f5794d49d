"""Style sheets, scripts and pictures."""

from fastapi import APIRouter, HTTPException, Request, Response

from hearts.web import assets

router = APIRouter(include_in_schema=False)


@router.api_route("/static/{version}/{name:path}", methods=["GET", "HEAD"])
async def static_file(request: Request, version: str, name: str) -> Response:
    asset = assets.assets().get(name) or assets.assets().get(assets.path_of(name))
    if asset is None:
        raise HTTPException(404)
    # A page left open across an upgrade still gets its files, but must not keep them.
    current = version == assets.version()
    return asset.response(request, "public, max-age=31536000, immutable" if current else "no-store")
