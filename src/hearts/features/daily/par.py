"""What `master` made of a day's deal. Once stored, par never changes, even if `master` does."""

import json
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from hearts.coach.daily import daily_deal
from hearts.engine.deal import Deal
from hearts.features.daily.attempts import secret_of
from hearts.jobs.queue import JobFailed
from hearts.web.context import Site


class MastersPlay(NamedTuple):
    par: int | None = None
    deal: Deal | None = None
    """It always scores par."""
    is_pending: bool = False
    """If not, and there is no deal, today's bots cannot repeat the par that earlier ones set."""


async def par_on(site: Site, day: date) -> int | None:
    """None until `master` has played the deal."""
    result = await _result(site, day, do="par")
    return None if result is None else int(result)


async def masters_play(site: Site, day: date) -> MastersPlay:
    par = await par_on(site, day)
    if par is None or (result := await _result(site, day, do="par_play", par=par)) is None:
        return MastersPlay(par, is_pending=True)
    moves = json.loads(result)
    return MastersPlay(par, moves and _replayed(daily_deal(day, secret_of(site)), moves))


async def _result(site: Site, day: date, **task: object) -> str | None:
    async def tasks() -> list[str]:
        return [json.dumps({**task, "day": day.isoformat(), "secret": secret_of(site)})]

    # The deal can be played and scored even while the worker is failing.
    with suppress(JobFailed):
        for result in await site.jobs.results(f"{task['do']} {day}", tasks, unlimited=True):
            return result
    return None


def _replayed(deal: Deal, moves: dict[str, Any]) -> Deal:
    for seat, cards in enumerate(moves["passes"]):
        if cards:
            deal.pass_cards(seat, cards)
    for seat, card in moves["plays"]:
        deal.play(seat, card)
    return deal
