"""How many people are playing, and how many are waiting for others. No bot or program counts."""

import asyncio
import time
from typing import Final, NamedTuple

from pydantic import BaseModel

from hearts.features.matchmaking import seekers
from hearts.web.context import Site

_FRESH_SECONDS: Final = 2
_SHARE_EVERY_SECONDS: Final = 3
_GROUP: Final = "people"


class People(BaseModel):
    playing: int
    waiting: int


class _Ids(NamedTuple):
    playing: set[str]
    waiting: set[str]


_latest: tuple[float, asyncio.Task[_Ids]] | None = None


async def count(site: Site, but: str | None) -> People:
    """On all nodes, each person once. A crowd shares one answer, which is up to 2 s old."""
    global _latest
    if _latest is None or time.monotonic() >= _latest[0] + _FRESH_SECONDS:
        _latest = time.monotonic(), asyncio.create_task(_everywhere(site))
    playing, waiting = await asyncio.shield(_latest[1])
    return People(playing=len(playing) - (but in playing), waiting=len(waiting) - (but in waiting))


async def share(site: Site) -> None:
    """Tell the other nodes who is here."""
    while site.peers.broker_is_up is not None:
        with site.peers.joined(_GROUP, "/".join(map(" ".join, _here(site)))):
            await asyncio.sleep(_SHARE_EVERY_SECONDS)


async def _everywhere(site: Site) -> _Ids:
    playing, waiting = _here(site)
    for node in await site.peers.members(_GROUP):
        there, _, waiting_there = node.partition("/")
        playing.update(there.split())
        waiting.update(waiting_there.split())
    waiting |= await site.database.read(seekers.waiting, time.time())
    return _Ids(playing - waiting, waiting)


def _here(site: Site) -> _Ids:
    """Those who have their table open on this node."""
    found = _Ids(set(), set())
    for live in site.tables.awake_tables:
        table = live.table
        if table.stage == "started" or (table.stage == "waiting" and table.format.public):
            there = {each.player for each in live.subscribers.here} - table.programs
            group = found.playing if table.stage == "started" else found.waiting
            group.update(each for each in table.staying if each in there)
    return found
