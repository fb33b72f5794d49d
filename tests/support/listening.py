"""The real listener and protocols in the test's own process, in front of a small app."""

import asyncio
import socket
from contextlib import asynccontextmanager
from types import SimpleNamespace

import uvicorn

from hearts.server import accepting
from hearts.server.uvicorn_internals import HookedServer

REQUEST = b"GET / HTTP/1.1\r\nHost: a\r\n\r\n"
SLOW_ANSWER = REQUEST.replace(b"/", b"/slow", 1)
PATIENCE = 30


@asynccontextmanager
async def serving(room=1000, app=None, **options):
    may_answer, started = asyncio.Event(), asyncio.Event()
    asked = asyncio.Queue()

    async def answer(scope, receive, send):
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
    config = uvicorn.Config(
        app or answer, lifespan="off", log_config=None, access_log=False, **options
    )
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
