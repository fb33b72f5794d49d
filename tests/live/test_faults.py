"""No game is lost to a crash, a locked database or a full disk."""

import asyncio
import resource
import sqlite3
import sys
import time
from contextlib import closing, contextmanager

import pytest

from support.clients import Player, first_choice, http_client, play
from support.crashes import play_through_kills
from support.forked import ForkedServer
from support.stored import sql


def test_a_kill_in_the_middle_of_a_trick_loses_nothing_and_renews_the_clock(tmp_path):
    with ForkedServer(tmp_path) as server:
        ana, *friends = people = [Player(server.url) for _ in range(4)]
        table = ana.open(clock=15, rules={"target": 1})
        for friend in friends:
            friend.sit(table)
        play(table, *people, until=lambda state: len(state["plays"]) > 4)
        before = [person.state(table) for person in people]
        server.kill()
        server.start()
        restarted = time.time()
        for person, old in zip(people, before, strict=True):
            state = person.state(table)
            assert state["clock"]["ends"] >= (restarted + 15) * 1000 - 1
            assert state == {**old, "clock": state["clock"]}
        assert play(table, *people)["phase"] == "over"


def test_kills_at_random_moments_lose_and_double_no_move(tmp_path):
    with ForkedServer(tmp_path) as server:
        run = play_through_kills(server, tables=12, kills=3, target=27)
        counts = asyncio.run(asyncio.wait_for(run, 300))
    assert (counts["games ended"], counts["kills"]) == (12, 3)
    assert counts["moves sent again"] > 0


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.database, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def disk_full(server):
    """The kernel refuses the server's every write to a file."""
    if sys.platform != "linux":
        pytest.skip("limiting another process's writes needs Linux")
    pid = server.process.pid
    normal = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, normal[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, normal)


@pytest.mark.parametrize("fault", [locked, disk_full])
def test_a_store_fault_refuses_moves_shows_nothing_and_then_clears(tmp_path, fault):
    with ForkedServer(tmp_path) as server:
        ana = Player(server.url)
        table = ana.open(bots=3, rules={"target": 1})
        before = ana.wait_for(table, lambda state: state["choosing"] == [0])
        move = first_choice(before)
        bots_turn = ana.open(bots=3, pace="slow")
        with ana.socket(table) as socket:
            socket.receive()
            with fault(server):
                assert ana.refusal("POST", f"/api/tables/{table}/moves", **move)[1] == "unavailable"
                socket.send(type="move", **move)
                assert socket.receive()["code"] == "unavailable"
                assert ana.state(table) == before
                answer = ana.http.get("/healthz")
                assert (answer.status_code, answer.json()) == (503, {"status": "cannot_store"})
                time.sleep(2.5)
            socket.send(type="move", **move)
            assert socket.receive()["seq"] == before["seq"] + 1
        assert ana.wait_for(bots_turn, lambda state: state["choosing"] == [0])
        assert play(table, ana)["phase"] == "over"


def test_a_node_with_no_traffic_finds_that_its_disk_is_full_and_that_there_is_room_again(
    controlled_server,
):
    server = controlled_server
    with http_client(server.url) as http:
        assert http.get("/healthz").status_code == 200
        server.clock.advance(2)
        with disk_full(server):
            assert [http.get("/healthz").status_code for _ in range(2)] == [503, 503]
            assert http.get("/livez").status_code == 200
        assert http.get("/healthz").status_code == 200
    assert sql(server.settings["database"], "SELECT count(*) FROM table_log") == [(0,)]
