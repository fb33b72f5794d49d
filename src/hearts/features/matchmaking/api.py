"""The lobby, quick match and table codes."""

import contextlib

from fastapi import APIRouter, Request
from pydantic import BaseModel

from hearts.accounts import blocks
from hearts.features.matchmaking.lobby import shown
from hearts.features.matchmaking.quick_match import find_seat
from hearts.live.ids import tidy_code
from hearts.store import tables
from hearts.table.formats import QUICK_MATCH, Kind
from hearts.table.messages import SeatState
from hearts.table.options import Options
from hearts.table.refusal import Refusal
from hearts.table.state import seat_states
from hearts.web.addresses import client_address
from hearts.web.context import Services, Site, WritingCaller, identify
from hearts.web.models import Link, Seated, ShuffleInput, Stake, link_to, seated, table_path

router = APIRouter(prefix="/api", tags=["arriving"])


class QuickMatch(ShuffleInput):
    stake: Stake | None = None


class OpenTable(Link):
    kind: Kind
    stake: int
    clock: int | None
    seats: list[SeatState | None]


class Lobby(BaseModel):
    tables: list[OpenTable]


@router.get("/tables")
async def lobby(request: Request, site: Services) -> Lobby:
    """The public tables that have a free seat, oldest first. Of many, a few of each player's."""
    ids = await shown(site) if site.settings.public_tables else []
    apart = await _apart_from_caller(request, site) if ids else set()
    listed = [
        {
            "id": live.table.id,
            "url": table_path(live.table.id),
            "kind": live.table.options.kind,
            "stake": live.table.options.stake,
            "clock": live.table.options.clock,
            "seats": seat_states(live.table, live.names),
        }
        for live in await site.tables.get_many(ids)
        if live.table.stage == "waiting" and apart.isdisjoint(live.table.people)
    ]
    return Lobby.model_validate({"tables": listed})


@router.post("/quick-match")
async def quick_match(
    caller: WritingCaller, site: Services, body: QuickMatch | None = None
) -> Seated:
    """Sit with whoever is waiting. Bots fill the table after a short wait.

    After `stale_commitment`, a seat is held for the call that brings the refusal's commitment.
    """
    body = body or QuickMatch()
    options = Options(stake=body.stake or 0).with_format(QUICK_MATCH)
    site.settings.check_offered(options)
    return seated(await find_seat(site.tables, body.arrival(caller), options.settled()), caller)


@router.get("/codes/{code}")
async def find_table(code: str, request: Request, site: Services) -> Link:
    """The table that a short code names."""
    limit = (site.settings.code_rate, "code", client_address(request))
    async with site.throttle.guess([limit], wrong=["unknown_code"]):
        table_id = await site.database.read(tables.with_code, tidy_code(code))
        if table_id is None:
            raise Refusal("unknown_code")
    return link_to(table_id)


async def _apart_from_caller(request: Request, site: Site) -> set[str]:
    with contextlib.suppress(Refusal):  # The lobby needs no token, so a wrong one is not refused.
        if caller := await identify(request):
            return await site.database.read(blocks.apart_from, caller.id)
    return set()
