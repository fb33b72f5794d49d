"""Blocking someone, and keeping the two from one table among strangers."""

import time
from functools import partial

from fastapi import APIRouter
from pydantic import BaseModel

from hearts.accounts import blocks
from hearts.live.listeners import Listener
from hearts.store.database import Connection, Work
from hearts.store.log import Change
from hearts.table.formats import PUBLIC, QUICK_MATCH
from hearts.table.messages import millis
from hearts.table.refusal import Refusal
from hearts.table.table import Table
from hearts.web.context import Caller, Services, WritingCaller

router = APIRouter(prefix="/api/me/blocks", tags=["players"])


class Blocked(BaseModel):
    id: str
    name: str
    at: int


class Blocks(BaseModel):
    blocks: list[Blocked]


@router.get("")
async def own_blocks(caller: Caller, site: Services) -> Blocks:
    """Those whom the caller has blocked, the latest first."""
    return Blocks(blocks=await site.database.read(listed, caller.id))


@router.put("/{player}", status_code=204)
async def block(player: str, caller: WritingCaller, site: Services) -> None:
    """Never be matched with someone again. They are not told."""
    await site.database.write(blocks.add, caller.id, player.strip().lower(), time.time())


@router.delete("/{player}", status_code=204)
async def unblock(player: str, caller: WritingCaller, site: Services) -> None:
    """Lift a block, if there is one."""
    await site.database.write(blocks.remove, caller.id, player.strip().lower())


def listed(db: Connection, player: str) -> list[Blocked]:
    return [
        Blocked(id=id_, name=name, at=millis(at)) for id_, name, at in blocks.made_by(db, player)
    ]


class KeepsApart(Listener):
    """Checked in the transaction that seats someone, so that it holds on every path and node."""

    def store_with(self, change: Change) -> list[Work]:
        if change.after.format not in (PUBLIC, QUICK_MATCH):
            return []
        everyone = _expected(change.after)
        new = (everyone - _expected(change.before)) | change.newcomers
        return [partial(_check, new, everyone)] if new and len(everyone) > 1 else []


def _expected(table: Table) -> set[str]:
    """A rematch holds a seat for everyone unasked, so there only those who sit count."""
    held = (seat.held_for for seat in table.seats if seat.held_for and table.format.matched)
    return {*table.people, *held}


def _check(new: set[str], everyone: set[str], db: Connection) -> None:
    if blocks.among(db, everyone) & new:
        raise Refusal("kept_apart")
