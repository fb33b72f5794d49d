"""A table's WebSocket: states out; moves, chat and pings in."""

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from typing import Any, Final

import orjson
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from starlette.requests import HTTPConnection

from hearts import fair_share
from hearts.accounts.players import token_hash
from hearts.live.table import LiveTable
from hearts.live.timing import timed
from hearts.metrics import SOCKETS
from hearts.store.errors import StoreUnavailable
from hearts.table.messages import ChatMessage, Pong
from hearts.table.refusal import Refusal
from hearts.web.addresses import client_address
from hearts.web.context import identify, site_of, table_to_attend, token_of
from hearts.web.i18n import language_of
from hearts.web.models import MoveRequest
from hearts.web.refusals import EXPECTED, as_refusal, describe, status_of
from hearts.web.table import chat

router = APIRouter()

SEND_NOW: Final = "hearts.send_now"
"""The server's ASGI extension that sends a message with no wait."""
_LONGEST_MOVE: Final = 125
"""A longer message may cost more than its share allows for, and so is timed."""


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str, chat_after: int | None = None) -> None:
    site = site_of(socket)
    with contextlib.suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            player = await identify(socket)
            live = await table_to_attend(site, table_id, player.id if player else None)
            client = _Client(socket, live, player.id if player else None, chat_after)
            async with counted_as_socket(socket, client.player):
                with SOCKETS.track_inprogress():
                    # A task of its own, or every message would climb through all the middleware.
                    await asyncio.create_task(client.listen())
        except EXPECTED as error:
            await _close(socket, as_refusal(error))


def counted_as_socket(
    connection: HTTPConnection, player: str | None
) -> contextlib.AbstractAsyncContextManager[None]:
    site = site_of(connection)
    limit = site.settings.sockets_per_player if player else site.settings.spectators_per_address
    return site.throttle.socket(player or client_address(connection), limit)


def pong(connection: HTTPConnection, live: LiveTable, token_hash: str) -> Pong:
    answer = live.attendance.pong(live.table)
    if notices := site_of(connection).notices.unread(connection, token_hash, at_table=True):
        answer["notices"] = notices
    return answer


def _sender(socket: WebSocket) -> Callable[[bytes], None]:
    """Sends UTF-8 as a text message on an accepted socket, or nothing once it has closed."""
    send: Callable[[bytes], None] = socket.scope["extensions"][SEND_NOW]
    return send


async def _close(socket: WebSocket, refusal: Refusal) -> None:
    # A browser cannot read why a handshake failed, but it can read a message.
    with contextlib.suppress(KeyError, RuntimeError, WebSocketDisconnect):  # It has closed already.
        _sender(socket)(orjson.dumps(describe(refusal, language_of(socket))))
        await socket.close(4000 + status_of(refusal))


class _Client:
    def __init__(
        self, socket: WebSocket, live: LiveTable, player: str | None, chat_after: int | None
    ) -> None:
        self.player = player
        self.token_hash = token_hash(token_of(socket))
        self.who = player or client_address(socket)
        self.send = _sender(socket)
        self._socket = socket
        self._live = live
        self._site = site_of(socket)
        self._share = fair_share.current()
        self._chat_after = chat_after
        self._is_hidden = False
        self._hiding = contextlib.ExitStack()

    async def listen(self) -> None:
        live = self._live
        live.note_there(self.player)
        with live.attendance.connected(self.player), self._hiding:
            await live.take_attendance()
            with live.subscribers.including(self):
                self.send(live.state(self.player))
                for message in chat.missed_by(live, self.player, self._chat_after):
                    self.hear(message)
                while (frame := await self._socket.receive())["type"] == "websocket.receive":
                    await self._take(frame.get("text") or frame.get("bytes") or "")
            if not self._is_hidden:
                live.note_there(self.player)

    def hear(self, message: ChatMessage) -> None:
        """A line's time and speaker go only to those who asked for missed chat."""
        left_out = ("at", "player", "proof") if self._chat_after is None else ()
        self._reply({key: value for key, value in message.items() if key not in left_out})

    async def check_login(self) -> None:
        with contextlib.suppress(StoreUnavailable):
            try:
                if not await identify(self._socket):
                    raise Refusal("unauthorized")
            except Refusal as refusal:
                self.player = None  # For whatever it has sent that is yet to be read.
                await _close(self._socket, refusal)

    async def _take(self, frame: str | bytes) -> None:
        if self._share and (turn := self._share.spend(self.who, len(self._live.subscribers.here))):
            await turn
        if self._share and len(frame) > _LONGEST_MOVE:
            await timed(self._answer(frame), self._share.charge)
        else:
            await self._answer(frame)

    async def _answer(self, frame: str | bytes) -> None:
        message: dict[str, Any] = {}
        settings = self._site.settings
        try:
            try:
                message = _parse(frame, settings.message_bytes)
            finally:
                await self._site.throttle.check(settings.move_rate, "move", self.who)
            await self._carry_out(message)
        except EXPECTED as error:
            echo = {key: message[key] for key in ("deal", "trick") if type(message.get(key)) is int}
            self._reply(describe(as_refusal(error), language_of(self._socket)) | echo)

    async def _carry_out(self, message: dict[str, Any]) -> None:
        live = self._live
        match message.get("type"):
            case "move":
                move = MoveRequest.model_validate(message)
                if not await live.move(self.player, move.deal, move.trick, move.cards):
                    self.send(live.state(self.player))
            case "ping":
                self._set_hidden(message.get("hidden") is True)
                await live.take_attendance()
                self._reply(pong(self._socket, live, self.token_hash))
            case "chat":
                await chat.say(self._site, live, self.player, chat.Chat.model_validate(message))
            case _:
                raise Refusal("bad_request", field="type")

    def _set_hidden(self, is_hidden: bool) -> None:
        if is_hidden:
            self._live.note_there(self.player)
        if is_hidden != self._is_hidden:
            self._is_hidden = is_hidden
            self._hiding.close()
            if is_hidden:
                self._hiding.enter_context(self._live.attendance.hidden(self.player))

    def _reply(self, message: Mapping[str, object]) -> None:
        self.send(orjson.dumps(message))


def _parse(frame: str | bytes, limit: int) -> dict[str, Any]:
    raw = frame.encode() if isinstance(frame, str) else frame
    if len(raw) > limit:
        raise Refusal("too_large", limit=limit)
    try:
        message = orjson.loads(raw.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError:
        raise Refusal("bad_json") from None
    if not isinstance(message, dict):
        raise Refusal("bad_request", field="type")
    return message
