"""The review of a finished game, as far as it has been worked out."""

from contextlib import suppress
from copy import deepcopy
from typing import Annotated, Any, Final

import orjson
from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import BaseModel

from hearts.coach.review import costliest
from hearts.coach.skill import whole_game, with_skill_and_luck
from hearts.engine.rules import MOST_PLAYERS
from hearts.features.review.counting import count_if_pending
from hearts.features.review.job import review_subject, review_tasks
from hearts.jobs.queue import JobFailed, QueueFull
from hearts.store.errors import StoreUnavailable
from hearts.table.refusal import Refusal
from hearts.web.addresses import client_address
from hearts.web.context import Services, Site, TableInPath, identify, limit_address
from hearts.web.explaining import player_names, put_into_words
from hearts.web.i18n import language_of

router = APIRouter(prefix="/api", tags=["coach"])

NEW_REVIEW_RATE: Final = "10/minute"
STRANGERS_REVIEW_RATE: Final = "60/minute"


class Review(BaseModel):
    done: int
    total: int
    deals: list[dict[str, Any]]
    costliest: list[dict[str, Any]] | None
    given_away: float | None
    luck: float | None


@router.get("/tables/{id}/review/{seat}", response_model=Review)
async def review(
    request: Request,
    site: Services,
    live: TableInPath,
    seat: Annotated[int, Path(ge=0, le=MOST_PLAYERS - 1)],
    after: Annotated[int, Query(ge=0, description="Leave out this many deals")] = 0,
) -> Response:
    """The deals reviewed so far. The first call queues the work: ask until `done` is `total`."""
    table = live.table
    if seat not in table.options.rules.seats:
        raise Refusal("bad_request", field="seat")
    total = len(table.finished_deals())

    async def tasks() -> list[str]:
        await _limit_new_reviews(request, site)
        return review_tasks(table.game, seat)

    try:
        subject = review_subject(table.id, seat)
        ready = await site.jobs.results(subject, tasks, asker=client_address(request))
    except QueueFull:
        raise Refusal("coach_busy") from None
    except JobFailed:
        raise Refusal("coach_failed") from None
    stored = [orjson.loads(deal) for deal in ready]
    reviews = list(map(with_skill_and_luck, stored, table.game.scores))
    whole: dict[str, Any] = dict.fromkeys(["costliest", "given_away", "luck"])
    if len(ready) == total:
        whole = {"costliest": deepcopy(costliest(reviews)), **whole_game(reviews)}
        with suppress(StoreUnavailable):  # The game stays pending.
            await count_if_pending(site.database, table.id, seat, stored)
    deals, language = reviews[after:], language_of(request)
    names = player_names(language, table.players(live.names))
    for decisions in [*(deal["decisions"] for deal in deals), whole["costliest"] or ()]:
        for decision in decisions:
            put_into_words(decision, language, names)
    answer = {"done": len(ready), "total": total, "deals": deals, **whole}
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
