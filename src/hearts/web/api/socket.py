"""A table's WebSocket: states out; moves, chat and pings in."""

import time
from typing import Annotated, Any, Literal

import orjson
from fastapi import APIRouter, WebSocket
from pydantic import BaseModel

from hearts.accounts.text import clean_chat
from hearts.hall.room import Room
from hearts.table.refusal import Refusal
from hearts.web.addresses import client_address
from hearts.web.api.models import Move, Tidy
from hearts.web.api.playing import submit_move
from hearts.web.context import identify, site_of
from hearts.web.i18n import language_of
from hearts.web.outbox import Outbox
from hearts.web.refusals import EXPECTED, as_refusal, describe, status_of

router = APIRouter()

Phrase = Literal[
    "hello", "good_luck", "well_played", "ouch", "thanks", "sorry", "one_moment", "good_game"
]


class Chat(BaseModel):
    phrase: Annotated[Phrase, Tidy] | None = None
    text: str = ""


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    site = site_of(socket)
    await socket.accept()
    async with Outbox(socket) as outbox:
        try:
            player = await identify(socket)
            room = await site.hall.room(table_id.strip().lower())
            visit = _Visit(socket, outbox, room, player.id if player else None)
            settings = site.settings
            limit = settings.sockets_per_player if player else settings.spectators_per_address
            with site.throttle.socket(visit.who, limit):
                await visit.attend()
        except EXPECTED as error:
            # A browser cannot read why a handshake failed, but it can read a message.
            refusal = as_refusal(error)
            outbox.send(orjson.dumps(describe(refusal, language_of(socket))).decode())
            await outbox.close(4000 + status_of(refusal))


class _Visit:
    def __init__(self, socket: WebSocket, outbox: Outbox, room: Room, player: str | None) -> None:
        self.player = player
        self.who = player or client_address(socket)
        self._socket = socket
        self._outbox = outbox
        self._room = room
        self._site = site_of(socket)

    def send(self, message: str) -> None:
        self._outbox.send(message)

    async def attend(self) -> None:
        self._room.audience.add(self)
        try:
            self.send(self._room.state(self.player))
            while (frame := await self._socket.receive())["type"] == "websocket.receive":
                await self._answer(frame.get("text") or frame.get("bytes") or "")
        finally:
            self._room.audience.remove(self)

    async def _answer(self, frame: str | bytes) -> None:
        message: dict[str, Any] = {}
        settings = self._site.settings
        try:
            try:
                message = _parse(frame, settings.message_bytes)
            finally:
                await self._site.throttle.check(settings.move_rate, "move", self.who)
            await self._obey(message)
        except EXPECTED as error:
            echo = {key: message[key] for key in ("deal", "trick") if type(message.get(key)) is int}
            self._reply(describe(as_refusal(error), language_of(self._socket)) | echo)

    async def _obey(self, message: dict[str, Any]) -> None:
        room = self._room
        match message.get("type"):
            case "move":
                if not await submit_move(room, self.player, Move.model_validate(message)):
                    self.send(room.state(self.player))
            case "ping":
                now = round(time.time() * 1000)
                self._reply({"type": "pong", "now": now, **room.audience.presence(room.table)})
            case "chat":
                await self._chat(Chat.model_validate(message))
            case _:
                raise Refusal("bad_request", field="type")

    async def _chat(self, chat: Chat) -> None:
        table, settings = self._room.table, self._site.settings
        seat = table.own_seat(self.player)
        if not settings.chat:
            raise Refusal("turned_off")
        if not chat.phrase and table.options.kind != "private":
            raise Refusal("phrases_only")
        said = {"phrase": chat.phrase} if chat.phrase else {"text": clean_chat(chat.text)}
        await self._site.throttle.check(settings.chat_rate, "chat", self.who)
        self._room.audience.tell({"type": "chat", "seat": seat, **said})

    def _reply(self, message: dict[str, Any]) -> None:
        self.send(orjson.dumps(message).decode())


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
