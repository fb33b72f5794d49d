"""Connections that say nothing, or too little, on a real listener with its patience cut short."""

import asyncio

import pytest
import uvloop

from hearts.server import accepting
from hearts.server.uvicorn_internals import MAX_HEAD_BYTES
from support.listening import REQUEST, SLOW_ANSWER, rest_of, serving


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


@pytest.mark.parametrize("failure", [ConnectionAbortedError(), OSError(22, "gone")])
def test_a_caller_who_left_before_the_accept_costs_nobody_else(failure, monkeypatch):
    """As macOS and Windows report it."""
    failure.winerror = 0 if isinstance(failure, ConnectionError) else 64
    accept, failures = asyncio.SelectorEventLoop.sock_accept, []

    async def failing(loop, listener):
        if failures:
            raise failures.pop()
        return await accept(loop, listener)

    async def scene():
        async with serving() as site:
            idle, again = await site.connect(REQUEST)
            await idle.readuntil(b"ok")
            failures.append(failure)
            for _ in range(2):
                await (await site.connect(REQUEST))[0].readuntil(b"ok")
            again.write(REQUEST)
            assert b"200 OK" in await idle.readuntil(b"ok")
            assert not failures

    monkeypatch.setattr(asyncio.SelectorEventLoop, "sock_accept", failing)
    asyncio.run(scene())


def test_an_endless_head_is_refused():
    async def scene():
        async with serving() as site:
            reader, _ = await site.connect(b"GET / HTTP/1.1\r\nA: ".ljust(MAX_HEAD_BYTES + 1, b"a"))
            return await rest_of(reader)

    assert b"at most 65536 bytes" in uvloop.run(scene())
