"""A visitor who sends far more than any page does, to a real listener."""

import asyncio
from socket import create_connection

import pytest
import uvloop
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from hearts import fair_share
from hearts.server import uvicorn_internals as limits
from hearts.web.sharing import Sharing
from support.clients import Player
from support.listening import REQUEST, SLOW_ANSWER, rest_of, serving

LARGEST = 64 * 1024
HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
    b"X-Forwarded-For: %b\r\n\r\n"
)
CHUNKED = b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"


def frame(data, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


class Sockets:
    """Answers the message "?" with "!", and keeps the rest."""

    def __init__(self):
        self.heard, self.most_waiting = [], 0
        self._app = Sharing(self._listen, part_of_a_core=1)

    def serving(self):
        options = {"ws": limits.SocketProtocol, "ws_max_size": LARGEST, "interface": "asgi3"}
        return serving(app=self._app, **options)

    async def open(self, site, address=b"192.0.2.1"):
        reader, writer = await site.connect(HANDSHAKE % address)
        await reader.readuntil(b"\r\n\r\n")
        return reader, writer

    async def _listen(self, _scope, receive, send):
        await receive()
        self.share = fair_share.current()
        await send({"type": "websocket.accept"})
        while (message := await receive())["type"] == "websocket.receive":
            self.most_waiting = max(self.most_waiting, receive.__self__.queue.qsize())
            if message["text"] == "?":
                await send({"type": "websocket.send", "text": "!"})
            else:
                self.heard.append(message["text"])


async def is_answered(socket, sent=b""):
    reader, writer = socket
    writer.write(sent + frame(b"?"))
    try:
        return bool(await reader.readuntil(b"!"))
    except (ConnectionError, asyncio.IncompleteReadError):
        return False


@pytest.mark.parametrize(
    ("most", "make"),
    [
        (limits.MAX_PARTS, lambda n: b"GET / HTTP/1.1\r\n" + b"a:\r\n" * n + b"\r\n"),
        (limits.MAX_PARTS, lambda n: CHUNKED + b"1\r\na\r\n" * (n - 1) + b"0\r\n\r\n"),
        (limits.MAX_PIPELINED, lambda n: SLOW_ANSWER + REQUEST * n),
    ],
    ids=["headers", "chunks", "requests"],
)
def test_too_many_small_parts_are_refused_and_the_answer_says_why(most, make):
    async def scene():
        async with serving() as site:
            site.may_answer.set()
            reader, _ = await site.connect(make(most))
            assert b"200 OK" in await reader.readuntil(b"ok")
            reader, _ = await site.connect(make(most + 1))
            assert b"t most %d " % most in await rest_of(reader)

    uvloop.run(scene())


def test_a_burst_of_frames_is_parsed_only_as_fast_as_it_is_answered():
    async def scene():
        async with (sockets := Sockets()).serving() as site:
            texts = [str(number) for number in range(5000)]
            burst = b"".join(frame(text.encode()) for text in texts)
            assert await is_answered(socket := await sockets.open(site), burst)
            assert sockets.heard == texts
            assert sockets.most_waiting < 300
            assert await is_answered(socket)

    uvloop.run(scene())


def test_frames_that_no_route_sees_are_charged_and_wait_for_their_own_address_only(monkeypatch):
    async def scene():
        async with (sockets := Sockets()).serving() as site:
            other, flooding = await sockets.open(site, b"192.0.2.2"), await sockets.open(site)
            pings, charges = frame(b"", Opcode.PING) * 2000, []
            monkeypatch.setattr(sockets.share, "charge", charges.append)
            async with sockets.share.in_turn():
                flood = asyncio.create_task(is_answered(flooding, pings))
                assert await is_answered(other, pings)
                assert (flood.done(), charges) == (False, [])
            assert await flood
            assert len(charges) > 5

    uvloop.run(scene())


def test_only_a_few_sockets_of_an_address_may_hold_a_large_message():
    large = frame(b"x" * (limits.BULKY_BYTES + 1))

    async def scene():
        async with (sockets := Sockets()).serving() as site:
            few = [await sockets.open(site) for _ in range(limits.MAX_BULKY_SOCKETS)]
            assert all([await is_answered(socket, large) for socket in few])
            assert not await is_answered(await sockets.open(site), large)
            classmate, share = await sockets.open(site), sockets.share
            for _ in range(20):
                assert await is_answered(classmate, frame(b"x" * 4096))
            assert await is_answered(await sockets.open(site, b"192.0.2.2"), large)
            assert not await is_answered(few[0], frame(b"", fin=False) + endless)
            assert share.bulky_sockets == len(few) - 1

    endless = frame(b"", Opcode.CONT, fin=False) * LARGEST + frame(b"", Opcode.CONT)
    uvloop.run(scene())


def test_malformed_requests_and_frames_are_logged_once_in_a_while(controlled_server):
    server = controlled_server
    ana = Player(server.url)
    table = ana.open()

    def send_rubbish():
        with create_connection(("127.0.0.1", server.settings["port"])) as connection:
            connection.sendall(b"\0")
            assert b" 400 " in connection.recv(999)
        with ana.socket(table) as socket:
            socket.connection.send(b"\xff", text=True)
            with pytest.raises(ConnectionClosed):
                socket.next_of("pong")
        return [server.output.count(f"Invalid {what}") for what in ("HTTP", "UTF-8")]

    assert [send_rubbish() for _ in range(3)] == [[1, 1]] * 3
    server.clock.advance(10)
    assert send_rubbish() == [2, 2]
