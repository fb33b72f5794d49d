"""What relies on uvicorn's private parts. If these fail after an upgrade, read its source."""

import asyncio
import inspect
import re
import socket as sockets
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from hearts.server.uvicorn_internals import (
    HookedServer,
    RequestProtocol,
    SocketProtocol,
    text_frame,
)
from support.clients import eventually, first_choice, play

PARSER_CALLBACKS = (
    "on_message_begin",
    "on_header",
    "on_headers_complete",
    "on_body",
    "on_message_complete",
)


@pytest.mark.parametrize(
    ("ours", "attributes"),
    [
        (HookedServer, ["started", "should_exit", "server_state", "lifespan"]),
        (RequestProtocol, ["transport", "cycle", "parser", "pipeline"]),
        (
            SocketProtocol,
            [
                "transport",
                "scope",
                "conn",
                "queue",
                "read_paused",
                "frames",
                "curr_msg_data_type",
                "close_sent",
            ],
        ),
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
        is_called_from_outside = hasattr(asyncio.Protocol, name) or name in PARSER_CALLBACKS
        assert is_called_from_outside or f"self.{name}" in source, name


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


def test_a_frame_that_comes_in_pieces_is_never_taken_for_a_whole_one(new_player):
    ana = new_player()
    inner = Frame(Opcode.TEXT, b'{"type":"ping"}').serialize(mask=True)
    head = bytes([0x82, 0x80 + len(inner)]) + bytes(4)  # A binary frame, with a zero mask.
    with ana.socket(ana.open()) as socket:
        connection = socket.connection
        connection.recv()
        connection.socket.sendall(inner)
        assert '"pong"' in connection.recv()
        connection.socket.sendall(head)
        ana.call("GET", "/livez")  # By now it has read that much.
        connection.socket.sendall(inner)
        assert '"bad_json"' in connection.recv()
        connection.socket.sendall(inner * 2)
        assert ['"pong"' in connection.recv() for _ in range(2)] == [True, True]


def test_states_are_text_frames_of_utf8(new_player):
    ana = new_player("Añá 🂡")
    with ana.socket(ana.open()) as socket:
        assert '"name":"Añá 🂡"' in socket.connection.recv()
