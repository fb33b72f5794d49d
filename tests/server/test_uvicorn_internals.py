"""What relies on uvicorn's private parts. If these fail after an upgrade, read its source."""

import inspect
import re
import socket as sockets
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from hearts.server.uvicorn_internals import HookedServer, SocketProtocol, text_frame
from support.clients import eventually, first_choice, play


@pytest.mark.parametrize(
    ("ours", "attributes"),
    [
        (HookedServer, ["started", "should_exit"]),
        (SocketProtocol, ["transport", "scope", "conn", "queue", "read_paused"]),
    ],
)
def test_uvicorn_still_has_and_calls_what_is_overridden(ours, attributes):
    source = inspect.getsource(theirs := ours.__base__)
    for name in attributes:
        assert re.search(rf"self\.{name}\b[^=\n]* = ", source), name
    for name in [name for name in vars(ours) if not name.startswith("_")]:
        own, original = getattr(ours, name), vars(theirs)[name]
        assert [*inspect.signature(own).parameters] == [*inspect.signature(original).parameters]
        assert inspect.iscoroutinefunction(own) == inspect.iscoroutinefunction(original)
        assert name == "pause_writing" or f"self.{name}" in source, name  # asyncio calls that one.


def test_a_reader_that_never_reads_is_dropped_and_the_table_plays_on(server, new_player):
    ana, dropped = new_player(), server.metric("hearts_readers_dropped_total")
    table = ana.open(bots=3, rules={"target": 1})
    pipe = sockets.socket()
    pipe.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
    pipe.connect(("127.0.0.1", server.settings["port"]))
    repeat = first_choice(ana.state(table))
    with ana.socket(table, sock=pipe, max_queue=1) as slow, ana.socket(table) as quick:
        # Each repeat is answered with a whole state, far more than the network will hold.
        with suppress(ConnectionClosed):
            for _ in range(8000):
                slow.send(type="move", **repeat)
        eventually(lambda: server.metric("hearts_readers_dropped_total") == dropped + 1)
        play(table, ana)
        quick.until(lambda state: state["phase"] == "over")
        with pytest.raises(ConnectionClosed):
            slow.until(lambda state: state["phase"] == "over")


@pytest.mark.parametrize("size", [0, 125, 126, 65535, 65536])
def test_frames_are_those_of_the_websockets_library(size):
    assert text_frame(b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)


def test_states_are_text_frames_of_utf8(new_player):
    ana = new_player("Añá 🂡")
    with ana.socket(ana.open()) as socket:
        assert '"name":"Añá 🂡"' in socket.connection.recv()
