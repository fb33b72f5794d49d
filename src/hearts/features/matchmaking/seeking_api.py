"""Who is about, and asking to be offered a game with them."""

import time

from fastapi import APIRouter
from pydantic import BaseModel, StrictBool

from hearts.features.matchmaking import people, seekers
from hearts.table.refusal import Refusal
from hearts.web.context import Services, Visitor, WritingCaller
from hearts.web.models import Body

router = APIRouter(prefix="/api", tags=["arriving"])


class Seek(Body):
    accept: StrictBool = False


class OtherSeeker(BaseModel):
    id: str
    name: str


class Seeking(people.People):
    status: seekers.SeekingStatus
    others: list[OtherSeeker]
    seconds: float | None
    """Until the offer ends."""


@router.get("/people")
async def count_people(visitor: Visitor, site: Services) -> people.People:
    """How many people besides the caller are playing, and how many are waiting for others."""
    return await people.count(site, but=visitor.id if visitor else None)


@router.put("/seeking")
async def seek(caller: WritingCaller, site: Services, body: Seek | None = None) -> Seeking:
    """Ask for an offer of a rated game, or accept one. Repeat it every 2 or 3 s."""
    if not site.settings.public_tables:
        raise Refusal("turned_off")
    accept, now = bool(body and body.accept), time.time()
    prospect = await site.database.read(seekers.prospect_of, caller.id, accept, now)
    if prospect.must_store:
        await site.database.write(seekers.store, caller.id, prospect.row)
    expires = prospect.row.expires if prospect.row else None
    return Seeking(
        status=prospect.status,
        others=[OtherSeeker(id=each.id, name=each.name) for each in prospect.others],
        seconds=expires and round(expires - now, 1),
        **dict(await people.count(site, but=caller.id)),
    )


@router.delete("/seeking", status_code=204)
async def stop_seeking(caller: WritingCaller, site: Services) -> None:
    """Stop looking for people, and turn down any offer."""
    await site.database.write(seekers.store, caller.id, None)
