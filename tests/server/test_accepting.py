"""Connections that say nothing, or too little, on a real listener with its patience cut short."""

import asyncio
import socket
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
import uvicorn
import uvloop

from hearts.server import accepting
from hearts.server.uvicorn_internals import MAX_HEAD_BYTES, HookedServer

REQUEST = b"GET / HTTP/1.1\r\nHost: a\r\n\r\n"
SLOW_ANSWER = REQUEST.replace(b"/", b"/slow", 1)
PATIENCE = 30


@asynccontextmanager
async def serving(room=1000):
    may_answer, started = asyncio.Event(), asyncio.Event()
    asked = asyncio.Queue()

    async def app(scope, receive, send):
        while (await receive()).get("more_body"):
            pass
        if scope["path"] == "/slow":
            asked.put_nowait(None)
            await may_answer.wait()
        headers = [(b"content-length", b"2")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": b"ok"})

    async def connect(sent=b""):
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writers.append(writer)
        writer.write(sent)
        return reader, writer

    listener, writers = socket.create_server(("127.0.0.1", 0)), []
    hooks = SimpleNamespace(started=started.set, tick=lambda _: False)
    config = uvicorn.Config(app, lifespan="off", log_config=None, access_log=False)
    server = HookedServer(config, hooks, listener, accepting._FILES_SET_ASIDE + room)
    running = asyncio.create_task(server.serve([]))
    await started.wait()
    try:
        async with asyncio.timeout(PATIENCE):
            yield SimpleNamespace(connect=connect, may_answer=may_answer, asked=asked)
    finally:
        for writer in writers:
            writer.close()
        may_answer.set()
        server.should_exit = True
        await running


async def rest_of(reader):
    """All that comes until the server hangs up."""
    try:
        return await reader.read()
    except ConnectionResetError:
        return b""


@pytest.mark.parametrize("run", [uvloop.run, asyncio.run])
def test_silent_and_half_sent_connections_are_closed_and_logged_but_not_a_slow_answer(
    run, monkeypatch, caplog
):
    monkeypatch.setattr(accepting, "REQUEST_SECONDS", 0.5)
    monkeypatch.setattr(accepting, "_REPORT_SECONDS", 0)
    caplog.set_level("INFO", "hearts")

    async def dribble(writer):
        while not writer.is_closing():
            writer.write(b"x")
            await asyncio.sleep(0.05)

    async def scene():
        async with serving() as site:
            waiting, _ = await site.connect(SLOW_ANSWER)
            idle, again = await site.connect(REQUEST)
            await idle.readuntil(b"ok")
            half_body = b"POST / HTTP/1.1\r\nContent-Length: 9999\r\n\r\n{"
            stalled = [await site.connect(sent) for sent in (b"", b"GET /", half_body, b"GET /")]
            stalled.append(await site.connect(REQUEST + half_body))
            dribbling = [asyncio.create_task(dribble(writer)) for _, writer in stalled[2:4]]
            answers = [await rest_of(reader) for reader, _ in stalled]
            assert [answer.count(b"200 OK") for answer in answers] == [0, 0, 0, 0, 1]
            for task in dribbling:
                task.cancel()
            site.may_answer.set()
            again.write(REQUEST)
            for reader in (waiting, idle):
                assert b"200 OK" in await reader.readuntil(b"ok")

    run(scene())
    assert "silent or too slow" in caplog.text


def test_with_no_file_to_spare_the_longest_silent_goes_or_else_the_newcomer_is_told(caplog):
    async def scene():
        async with serving(room=3) as site:
            silent = [(await site.connect())[0] for _ in range(3)]
            for reader in silent:
                await site.connect(SLOW_ANSWER)
                await site.asked.get()
                assert await rest_of(reader) == b""
            turned_away, _ = await site.connect()
            answer = await rest_of(turned_away)
            assert answer.startswith(b"HTTP/1.1 503")
            assert b'"server_full"' in answer

    uvloop.run(scene())


def test_an_endless_head_is_refused():
    async def scene():
        async with serving() as site:
            reader, _ = await site.connect(b"GET / HTTP/1.1\r\nA: ".ljust(MAX_HEAD_BYTES + 1, b"a"))
            return await rest_of(reader)

    assert b"at most 65536 bytes" in uvloop.run(scene())
