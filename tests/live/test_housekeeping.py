"""What a node does unasked: sleeping, waking, and saying that it is full."""

import asyncio
import itertools
import time
from contextlib import closing
from types import SimpleNamespace

from hearts.live.capacity import Capacity, Limits
from hearts.store.database import Database
from hearts.table.refusal import Refusal
from hearts.table.table import Table
from support.clients import Player, eventually, play
from support.forked import ForkedServer
from support.stored import add_people, simulated, sql, store


def test_a_full_node_refuses_new_tables_while_games_go_on_and_deserted_ones_sleep(tmp_path):
    with ForkedServer(tmp_path, max_tables=2, sleep_after=1) as server:
        ana, ben = Player(server.url), Player(server.url)
        game = ana.open(bots=3, rules={"target": 1})
        with ana.socket(game), ana.socket(waiting := ana.open()):
            assert ben.refusal("POST", "/api/tables") == (503, "server_full")
            assert ben.refusal("POST", "/api/quick-match") == (503, "server_full")
            assert server.metric("hearts_tables_refused_total") == 2
            assert server.output.count("refusing new tables, for HEARTS_MAX_TABLES=2") == 1
            assert ben.sit(waiting) == 1
            play(game, ana)
            ben.open()
        eventually(lambda: server.metric("hearts_tables") == 0)
        assert ben.state(waiting)["seat"] == 1


def in_play(count):
    return [SimpleNamespace(used_at=time.monotonic(), table=Table("t"))] * count


def measured(capacity, awake, lags):
    for lag in lags:
        time.sleep(0.01)
        capacity.measure(lag, awake)
    return capacity


def has_room(capacity, awake, continues_a_game=False):
    try:
        capacity.make_room(awake, continues_a_game)
    except Refusal:
        return False
    return True


def test_a_node_that_keeps_lagging_is_full_until_it_recovers_unless_it_has_few_tables():
    capacity, awake = Capacity(Limits(), writer_seconds=lambda: 0), in_play(300)
    assert has_room(measured(capacity, awake, [0.5, 0.5]), awake)
    assert not has_room(measured(capacity, awake, [0.5]), awake)
    assert has_room(capacity, awake, continues_a_game=True)
    assert has_room(measured(capacity, awake[:199], [0.5]), awake[:199])
    assert not has_room(capacity, awake[:200])
    assert has_room(measured(capacity, awake, [0] * 5), awake)


def test_a_node_whose_writer_is_busy_is_full_though_its_event_loop_is_idle():
    capacity, awake = Capacity(Limits(), writer_seconds=itertools.count().__next__), in_play(2000)
    assert not has_room(measured(capacity, awake, [0]), awake)


def test_a_crowd_that_comes_between_two_measurements_is_counted_as_it_comes():
    capacity = Capacity(Limits(max_load=0.5), writer_seconds=lambda: 0)
    assert sum(has_room(capacity, []) for _ in range(2000)) == 1250


def test_one_damaged_log_stops_no_other_table_nor_the_lobby(tmp_path):
    url = f"sqlite:///{tmp_path / 'hearts.db'}"
    with closing(Database(url)) as database:
        asyncio.run(database.write(add_people))
        damaged, overdue = (store(database, simulated(kind="public")) for _ in range(2))
    sql(url, "UPDATE table_log SET events = 'nonsense' WHERE table_id = :id", id=damaged)
    with ForkedServer(tmp_path) as server:
        stage = "SELECT stage FROM tables WHERE id = :id"
        eventually(lambda: sql(url, stage, id=overdue) == [("closed",)])
        ana = Player(server.url)
        assert ana.refusal("GET", f"/api/tables/{damaged}") == (503, "unavailable")
        listed = ana.open(public=True)
        assert [table["id"] for table in ana.call("GET", "/api/tables")["tables"]] == [listed]
        assert ana.call("GET", "/healthz") == {"status": "ok"}
    assert server.output.count(f"Row 1 of table {damaged} is damaged") == 1
