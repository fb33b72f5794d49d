"""The review of a finished game, as far as it has been worked out."""

from contextlib import suppress
from typing import Annotated, Any, Final

import orjson
from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import BaseModel

from hearts.coach.reasons import Reason
from hearts.coach.review import VERSION, costliest
from hearts.engine.cards import Card
from hearts.features.review.job import review_tasks
from hearts.jobs.queue import JobFailed, QueueFull
from hearts.table.refusal import Refusal
from hearts.web.addresses import client_address
from hearts.web.context import Services, Site, TableInPath, identify, limit_address
from hearts.web.i18n import language_of
from hearts.web.wording import reason_text

router = APIRouter(prefix="/api", tags=["coach"])

NEW_REVIEW_RATE: Final = "10/minute"
STRANGERS_REVIEW_RATE: Final = "60/minute"


class Review(BaseModel):
    done: int
    total: int
    deals: list[dict[str, Any]]
    costliest: list[dict[str, Any]] | None


@router.get("/tables/{id}/review/{seat}", response_model=Review)
async def review(
    request: Request,
    site: Services,
    live: TableInPath,
    seat: Annotated[int, Path(ge=0, le=3)],
    after: Annotated[int, Query(ge=0, description="Leave out this many deals")] = 0,
) -> Response:
    """The deals reviewed so far. The first call queues the work: ask until `done` is `total`."""
    table = live.table
    total = len(table.finished_deals())

    async def tasks() -> list[str]:
        await _limit_new_reviews(request, site)
        return review_tasks(table.game, seat)

    try:
        subject = f"review {VERSION} {table.id} {seat}"
        ready = await site.jobs.results(subject, tasks, asker=client_address(request))
    except QueueFull:
        raise Refusal("coach_busy") from None
    except JobFailed:
        raise Refusal("coach_failed") from None
    deals = [_worded(orjson.loads(deal), language_of(request)) for deal in ready[after:]]
    worst = costliest(map(orjson.loads, ready)) if len(ready) == total else None
    answer = {"done": len(ready), "total": total, "deals": deals, "costliest": worst}
    return Response(orjson.dumps(answer), media_type="application/json")


async def _limit_new_reviews(request: Request, site: Site) -> None:
    """Anyone may ask, so a token that no longer works is as good as none."""
    player = None
    with suppress(Refusal):
        player = await identify(request)
    if player:
        await site.throttle.check(NEW_REVIEW_RATE, "review", player.id)
    else:
        await limit_address(request, STRANGERS_REVIEW_RATE, "review")


def _worded(deal: dict[str, Any], language: str) -> dict[str, Any]:
    for decision in deal["decisions"]:
        stored = decision["reason"]
        card = stored["card"] and Card.parse(stored["card"])
        stored["text"] = reason_text(language, Reason(stored["code"], card, stored["suit"]))
    return deal
