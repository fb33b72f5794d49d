"""What an operator relies on: metrics, logs, a graceful stop, and workers."""

import json
import signal
from contextlib import suppress

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from hearts.server.start import CannotStart, read_settings, serve
from support.clients import Player, eventually, first_choice, http_client, play
from support.early_ctrl_c import interrupt_new_workers
from support.server import Server
from support.services import free_port
from support.stored import hearts


def test_metrics_follow_play_and_are_kept_from_callers_behind_a_proxy(server, clock, new_player):
    names = [f"hearts_{kind}_seconds_count" for kind in ("move", "commit", "bot")]
    before, ana = list(map(server.metric, names)), new_player()
    table = ana.open(bots=3)
    with ana.socket(table) as socket:
        socket.send(type="move", **first_choice(socket.receive()))
        socket.until(lambda state: state["phase"] == "playing")
        assert server.metric("hearts_sockets") >= 1
        clock.advance(1)
        assert server.metric("hearts_tables") >= 1
    assert all(server.metric(name) > count for name, count in zip(names, before, strict=True))
    assert ana.http.get("/metrics", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 403


def test_a_second_server_on_one_file_is_refused(server):
    run = hearts("serve", "--port", 0, "--database", server.database)
    assert run.returncode == 1
    assert "another Hearts server is already using it" in run.stderr


def test_a_node_that_is_told_to_stop_plays_on_while_it_drains_and_logs_json(tmp_path):
    settings = {"drain_seconds": 600, "log_format": "JSON", "log_level": "info"}
    broker = f"valkey://:hunter2@127.0.0.1:{free_port()}"
    with Server(tmp_path, **settings, broker=broker, metrics_token="sesame") as server:
        ana = Player(server.url)
        assert ana.http.get("/metrics").status_code == 403
        assert ana.http.get("/metrics", headers={"Authorization": "Bearer sesame"}).is_success
        table = ana.open(bots=3)
        with ana.socket(table) as socket:
            server.process.send_signal(signal.SIGTERM)
            eventually(lambda: ana.http.get("/healthz").status_code == 503)
            assert ana.http.get("/healthz").json() == {"status": "stopping", "broker": "down"}
            socket.send(type="move", **first_choice(socket.receive()))
            socket.until(lambda state: state["passed"])
            server.process.send_signal(signal.SIGINT)
            with pytest.raises(ConnectionClosed, match="1012"):
                socket.until(lambda _: False)
        assert server.process.wait(60) == 0
    assert not list(tmp_path.glob("*-wal"))
    entries = [json.loads(line) for line in server.output.splitlines()]
    assert [entry["level"] for entry in entries[:2]] == ["warning", "info"]
    assert not [word for word in (ana.token, table, "hunter2") if word in server.output]


def test_workers_share_a_port_pool_their_metrics_and_are_replaced(tmp_path, postgres, valkey):
    def workers():
        return [child for child in parent.children() if "--multiprocessing-fork" in child.cmdline()]

    def answers():
        with suppress(httpx.TransportError), http_client(server.url) as http:
            return http.get("/healthz").is_success

    with Server(tmp_path, database=postgres.new_database(), broker=valkey.url, workers=2) as server:
        parent = psutil.Process(server.process.pid)
        first, second = workers()
        second.suspend()
        ana = Player(server.url)
        table = ana.open(bots=3, rules={"target": 1})
        ana.move(table, **first_choice(ana.state(table)))
        second.resume()
        first.kill()
        first.wait(30)  # Until it is gone, Ana's connection to it looks open.
        eventually(answers)
        assert server.metric("hearts_move_seconds_count") == 1
        assert play(table, ana)["phase"] == "over"
        eventually(lambda: len(workers()) == 2 and first not in workers())
        running = workers()
    assert not [worker for worker in running if worker.is_running()]


def test_a_worker_that_is_still_starting_leaves_ctrl_c_to_the_server(
    tmp_path, monkeypatch, postgres, valkey
):
    interrupted = interrupt_new_workers(tmp_path, monkeypatch)
    with Server(tmp_path, database=postgres.new_database(), broker=valkey.url, workers=2) as server:
        assert interrupted() == 2
    assert (server.process.returncode, "ERROR" in server.output) == (0, False)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"workers": 4}, "several workers need PostgreSQL and a broker"),
        ({"workers": 4, "database": "postgresql://127.0.0.1/site"}, "and a broker"),
        ({"workers": 0}, "HEARTS_WORKERS"),
        ({"broker": "amqp://ana:hunter2@127.0.0.1"}, "like redis://"),
        ({"broker": "redis://ana:hunter2@127.0.0.1:port"}, "HEARTS_BROKER"),
    ],
)
def test_what_cannot_work_is_explained_before_anything_starts(tmp_path, flags, cause):
    with pytest.raises(CannotStart, match=cause) as refused:
        serve(read_settings(**{"port": 0, "database": str(tmp_path / "hearts.db"), **flags}))
    assert "hunter2" not in str(refused.value)
    assert not list(tmp_path.iterdir())
