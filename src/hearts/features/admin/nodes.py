"""Who is online and what is in play. Each node knows only its own part, so all are asked."""

import asyncio
import os
import secrets
import socket
import time
from contextlib import suppress
from typing import Any, Final, TypedDict

from hearts.web.context import Site

ONLINE_MINUTES: Final = 5

_GROUP: Final = "nodes that answer"
_PATIENCE_SECONDS: Final = 1

_asked: Final[dict[str, asyncio.Queue["NodeStatus"]]] = {}


class NodeStatus(TypedDict):
    name: str
    load: float
    """The share of a core."""
    players: list[str]
    tables: list[str]
    """The unfinished ones in its memory."""


async def answer(site: Site) -> None:
    """Answer the other nodes for as long as this one runs."""
    peers = site.peers
    peers.listeners["status?"] = lambda asker: peers.tell("status", [asker, _own(site)])
    peers.listeners["status"] = _heard
    with peers.joined(_GROUP):
        await asyncio.Event().wait()


async def ask_all(site: Site) -> list[NodeStatus]:
    """This node first. One that does not answer in time is left out."""
    found, expected = [_own(site)], len(await site.peers.members(_GROUP))
    answers = _asked[asker := secrets.token_hex(8)] = asyncio.Queue()
    try:
        site.peers.tell("status?", asker)
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while len(found) < expected:
                    found.append(await answers.get())
    finally:
        del _asked[asker]
    return found


def _own(site: Site) -> NodeStatus:
    awake = site.tables.awake_tables
    seated = {each.player for live in awake for each in live.subscribers.here if each.player}
    return {
        "name": f"{socket.gethostname()} ({os.getpid()})",
        "load": site.tables.capacity.load,
        "players": list(seated | site.tables.last_seen.since(time.time() - 60 * ONLINE_MINUTES)),
        "tables": [live.table.id for live in awake if not live.table.is_finished],
    }


def _heard(news: list[Any]) -> None:
    asker, status = news
    if answers := _asked.get(asker):
        answers.put_nowait(status)
