"""A table's WebSocket: states out; moves, chat and pings in."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Final, Literal, NotRequired

import orjson
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel
from typing_extensions import TypedDict

from hearts.accounts.text import clean_chat
from hearts.live.table import LiveTable
from hearts.metrics import SOCKETS
from hearts.store.errors import StoreUnavailable
from hearts.table.messages import millis
from hearts.table.refusal import Refusal
from hearts.web.addresses import client_address
from hearts.web.context import identify, site_of
from hearts.web.i18n import language_of
from hearts.web.models import MoveRequest, Tidy
from hearts.web.refusals import EXPECTED, as_refusal, describe, status_of

router = APIRouter()

SEND_NOW: Final = "hearts.send_now"
"""The server's ASGI extension that sends a message with no wait."""

Phrase = Literal[
    "hello", "good_luck", "well_played", "ouch", "thanks", "sorry", "one_moment", "good_game"
]


class Chat(BaseModel):
    phrase: Annotated[Phrase, Tidy] | None = None
    text: str = ""


class ChatMessage(TypedDict):
    type: Literal["chat"]
    seat: int
    phrase: NotRequired[Phrase]
    text: NotRequired[str]


class Pong(TypedDict):
    type: Literal["pong"]
    now: int
    connected: list[int]
    spectators: int


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    site = site_of(socket)
    with contextlib.suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            player = await identify(socket)
            live = await site.tables.get(table_id.strip().lower())
            client = _Client(socket, live, player.id if player else None)
            settings = site.settings
            limit = settings.sockets_per_player if player else settings.spectators_per_address
            async with site.throttle.socket(client.who, limit):
                with SOCKETS.track_inprogress():
                    # A task of its own, or every message would climb through all the middleware.
                    await asyncio.create_task(client.listen())
        except EXPECTED as error:
            await _close(socket, as_refusal(error))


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
    def __init__(self, socket: WebSocket, live: LiveTable, player: str | None) -> None:
        self.player = player
        self.who = player or client_address(socket)
        self.send = _sender(socket)
        self._socket = socket
        self._live = live
        self._site = site_of(socket)

    async def listen(self) -> None:
        with self._live.subscribers.including(self):
            self.send(self._live.state(self.player))
            while (frame := await self._socket.receive())["type"] == "websocket.receive":
                await self._answer(frame.get("text") or frame.get("bytes") or "")

    async def check_login(self) -> None:
        with contextlib.suppress(StoreUnavailable):
            try:
                if not await identify(self._socket):
                    raise Refusal("unauthorized")
            except Refusal as refusal:
                self.player = None  # For whatever it has sent that is yet to be read.
                await _close(self._socket, refusal)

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
                connected, spectators = await live.subscribers.presence(live.table)
                now = millis(time.time())
                self._reply(Pong(type="pong", now=now, connected=connected, spectators=spectators))
            case "chat":
                await self._chat(Chat.model_validate(message))
            case _:
                raise Refusal("bad_request", field="type")

    async def _chat(self, chat: Chat) -> None:
        table, settings = self._live.table, self._site.settings
        seat = table.own_seat(self.player)
        if not settings.chat:
            raise Refusal("turned_off")
        if not chat.phrase and table.format.public:
            raise Refusal("phrases_only")
        said = ChatMessage(type="chat", seat=seat)
        if chat.phrase:
            said["phrase"] = chat.phrase
        else:
            said["text"] = clean_chat(chat.text)
        await self._site.throttle.check(settings.chat_rate, "chat", self.who)
        self._live.subscribers.tell(said)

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
