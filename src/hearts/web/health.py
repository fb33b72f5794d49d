"""What an operator's tools ask: whether the server is alive and ready, and its metrics."""

import hmac
from ipaddress import ip_address
from typing import Final

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.responses import JSONResponse, PlainTextResponse

from hearts import fair_share, metrics
from hearts.web.context import Services
from hearts.web.settings import SiteSettings

_SET_BY_PROXIES: Final = ("x-forwarded-for", "x-forwarded-proto", "x-real-ip", "forwarded")

router = APIRouter(tags=["hosting"])


@router.get("/healthz", responses={503: {"description": "Not ready", "model": dict[str, str]}})
async def health(request: Request, site: Services) -> JSONResponse:
    """200 while the server can serve games: it can store moves, and is not stopping."""
    fair_share.step_aside()
    if not site.tables.housekeeping.reaches_the_store:
        status = "database_down"
    else:
        status = "ok" if await site.database.can_store() else "cannot_store"
    body = {"status": "stopping" if request.app.state.is_stopping else status}
    if site.peers.is_refused_by_broker:
        body["broker"] = "refused"
    elif site.peers.broker_is_up is not None:
        body["broker"] = "ok" if site.peers.broker_is_up else "down"
    return JSONResponse(body, 200 if body["status"] == "ok" else 503)


@router.get("/livez")
async def alive() -> dict[str, str]:
    """200 while the process answers. Restarting it would not bring a database back."""
    return {"status": "ok"}


@router.get("/metrics", include_in_schema=False)
async def measurements(request: Request, site: Services) -> Response:
    if not _may_read_metrics(request, site.settings):
        return PlainTextResponse("Set HEARTS_METRICS_TOKEN, and send it as a bearer token.\n", 403)
    return Response(metrics.exposition(), media_type=CONTENT_TYPE_LATEST)


def _may_read_metrics(request: Request, settings: SiteSettings) -> bool:
    if token := settings.metrics_token:
        given = request.headers.get("authorization", "").partition(" ")[2].strip()
        return hmac.compare_digest(given.encode(), token.encode())
    # Behind a proxy or a published port, every caller would seem to be on the private network.
    is_proxied = any(name in request.headers for name in _SET_BY_PROXIES)
    if is_proxied or settings.container or not request.client:
        return False
    return ip_address(request.client.host).is_private
