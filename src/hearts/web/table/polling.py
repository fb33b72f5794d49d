"""What a socket would send, over plain HTTP, for networks that let no socket through."""

import asyncio
import contextlib
from typing import Annotated, Final

import orjson
from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from hearts.accounts.players import token_hash
from hearts.table.messages import ChatMessage, Pong, State
from hearts.web.context import AttendedTable, Visitor, token_of
from hearts.web.table.chat import missed_by
from hearts.web.table.socket import counted_as_socket, pong

router = APIRouter(prefix="/api/tables/{id}", tags=["playing"])

WAIT_SECONDS: Final = 3
"""Short enough for any proxy, and for a page to notice soon that the server has gone."""


class Messages(BaseModel):
    messages: list[State | ChatMessage | Pong]


class _Waiter:
    """Stands among the table's sockets only to learn that there is news."""

    def __init__(self, player: str | None, token: str) -> None:
        self.player = player
        self.token_hash = token_hash(token)
        self.news = asyncio.Event()

    def send(self, _message: object) -> None:
        self.news.set()

    hear = send

    async def check_login(self) -> None:
        self.news.set()  # Its next request is checked like any other.

    async def wait(self, request: Request) -> None:
        """A page that has hung up must stop counting as there, so that ends the wait too."""
        hanging_up = asyncio.create_task(self._until_hung_up(request))
        try:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.news.wait(), WAIT_SECONDS)
        finally:
            hanging_up.cancel()

    async def _until_hung_up(self, request: Request) -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        self.news.set()


@router.get("/messages", response_model=Messages)
async def messages(
    request: Request,
    visitor: Visitor,
    live: AttendedTable,
    after: Annotated[int, Query(ge=0, description="The `seq` of the last state read")] = 0,
    chat_after: Annotated[int | None, Query(ge=0, description="The last chat's `at`")] = None,
) -> Response:
    """The states and chat since those, then a pong. With no news it first waits up to 3 s."""
    player = visitor.id if visitor else None
    live.states_after(player, live.table.seq)  # From now on it keeps them.
    waiter = _Waiter(player, token_of(request))
    async with counted_as_socket(request, player):
        live.note_there(player)
        with live.subscribers.including(waiter), live.attendance.connected(player):
            if after >= live.table.seq and not missed_by(live, player, chat_after):
                await waiter.wait(request)
            await live.take_attendance()
    live.note_there(player)
    states = (after and live.states_after(player, after)) or [live.state(player)]
    others = [*missed_by(live, player, chat_after), pong(request, live, waiter.token_hash)]
    body = orjson.dumps({"messages": [*map(orjson.Fragment, states), *others]})
    return Response(body, media_type="application/json")
