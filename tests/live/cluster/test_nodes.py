"""Two nodes on one PostgreSQL and one broker behave as one site."""

import asyncio
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from copy import copy

import pytest
from websockets.exceptions import ConnectionClosed

from hearts.accounts import players
from hearts.store.database import Database
from support.clients import Player, eventually, first_choice, http_client, play
from support.failover import cluster
from support.seekers import block, seat_a_crowd, seek
from support.services import Valkey, stopped
from support.stored import sql

ONE_DEAL = {"target": 1}


@pytest.fixture(scope="module")
def broker():
    with Valkey() as own:
        yield own


@pytest.fixture(scope="module")
def nodes(tmp_path_factory, postgres, broker):
    limits = {"rate_limits": True, "sockets_per_player": 2, "code_rate": "4/hour"}
    folder = tmp_path_factory.mktemp("nodes")
    with cluster(folder, postgres.new_database(), broker.url, 2, **limits) as running:
        yield running


@pytest.fixture
def pair(nodes):
    """Two players, each on a node of their own."""
    for node in nodes:
        eventually(lambda node=node: health(node) == {"status": "ok", "broker": "ok"})
    return [Player(node.url) for node in nodes]


def health(node):
    with http_client(node.url) as http:
        return http.get("/healthz").json()


def via(player, node):
    twin = copy(player)
    twin.url, twin.http = node.url, http_client(node.url, headers=player.headers)
    return twin


def presence(socket):
    socket.send(type="ping")
    pong = socket.next_of("pong")
    return pong["connected"], pong["spectators"]


def test_a_socket_gets_every_state_in_order_whichever_node_stored_it(pair):
    ana, ben = pair
    table = ana.open(bots=2, rules=ONE_DEAL)
    with ben.socket(table) as socket:
        states = [socket.receive()]
        ben.sit(table)
        play(table, ana, ben)
        while states[-1]["phase"] != "over":
            states.append(socket.receive())
    assert [state["seq"] for state in states] == list(range(1, len(states) + 1))
    assert sum(event["type"] == "played" for state in states for event in state["events"]) == 52


def test_a_node_hears_nothing_of_a_table_until_it_has_it(nodes, pair):
    ana, ben = pair
    before = nodes[1].metric("hearts_news_heard_total")
    table = ana.open(bots=3, level="random", rules=ONE_DEAL)
    play(table, ana, until=lambda state: state["trick"] > 3)
    assert nodes[1].metric("hearts_news_heard_total") == before
    with ben.socket(table) as socket:
        socket.receive()
        play(table, ana)
        eventually(lambda: nodes[1].metric("hearts_news_heard_total") > before)


def test_a_database_that_takes_no_more_rows_makes_a_node_unready(nodes, pair):
    database = nodes[0].settings["database"]
    refuse = "BEGIN RAISE 'no space left on device' USING ERRCODE = 'disk_full'; END"
    sql(database, f"CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS $${refuse}$$")
    sql(database, "CREATE TRIGGER fill BEFORE INSERT ON table_log EXECUTE FUNCTION fill()")
    try:
        assert pair[0].refusal("POST", "/api/tables") == (503, "unavailable")
        assert health(nodes[0])["status"] == "cannot_store"
    finally:
        sql(database, "DROP FUNCTION fill CASCADE")
    assert health(nodes[0])["status"] == "ok"


def test_without_the_broker_play_goes_on_and_no_node_answers_from_a_stale_table(
    nodes, broker, pair
):
    ana, ben = pair
    with stopped(broker):
        eventually(lambda: health(nodes[0]) == {"status": "ok", "broker": "down"})
        table = ana.open(bots=2, rules=ONE_DEAL)
        with ben.socket(table) as socket:
            socket.receive()
            via(ben, nodes[0]).sit(table)
            socket.send(type="move", **first_choice(via(ben, nodes[0]).state(table)))
            answer = socket.until(lambda message: message["type"] == "error" or message["passed"])
            assert answer["type"] == "state"

            move = first_choice(ana.state(table))
            stored = ana.move(table, **move)
            repeated = via(ana, nodes[1]).move(table, **move)
            assert (repeated["passed"], repeated["events"]) == (stored["passed"], [])
            assert ben.state(table)["seq"] >= stored["seq"]
            play(table, ana, ben)
            socket.until(lambda state: state["phase"] == "over")


def test_chat_and_presence_cross_nodes_and_outlive_a_restart_of_the_broker(broker, pair):
    ana, ben = pair
    ben.sit(table := ana.open())
    with ana.socket(table) as anas:
        with ben.socket(table) as bens, Player(ben.url).socket(table):
            eventually(lambda: presence(anas) == ([0, 1], 1))
            bens.send(type="chat", text="¡Hola!")
            assert anas.next_of("chat") == {"type": "chat", "seat": 1, "text": "¡Hola!"}
            with stopped(broker):
                eventually(lambda: presence(anas) == ([0], 0))
            eventually(lambda: presence(anas) == ([0, 1], 1))
        eventually(lambda: presence(anas) == ([0], 0))


def test_a_request_or_a_hidden_page_on_one_node_is_known_on_the_other(pair):
    ana, ben = pair
    ben.sit(table := ana.open())
    with ana.socket(table) as anas:

        def missing():
            anas.send(type="ping")
            pong = anas.next_of("pong")
            return {each["seat"]: each["since"] for each in pong["missing"]}, pong["now"]

        _, before = missing()
        eventually(lambda: ben.state(table) and missing()[0][1] > before)
        with ben.socket(table) as bens:
            eventually(lambda: not missing()[0])
            bens.send(type="ping", hidden=True)
            eventually(lambda: 1 in missing()[0])


def test_limits_count_over_all_nodes(nodes, pair):
    ana, ben = pair
    code = ana.state(ana.open())["code"]
    for _ in range(5):
        ana.call("GET", f"/api/codes/{code}")  # A right one does not count.
    answers = [caller.refusal("GET", "/api/codes/CCCCCC")[1] for caller in [ana, ben] * 3]
    assert answers == ["unknown_code"] * 4 + ["rate_limited"] * 2

    table = ana.open()
    with ExitStack() as sockets:
        for _ in range(2):
            sockets.enter_context(ana.socket(table)).next_of("state")
        with via(ana, nodes[1]).socket(table) as third:
            assert third.receive()["code"] == "too_many_sockets"


def test_people_who_arrive_together_on_different_nodes_sit_together(nodes):
    people = [Player(node.url) for node in nodes * 8]
    elsewhere = list(map(via, people, nodes[::-1] * 8))
    seats = [seat for _, seat in seat_a_crowd(people, second_calls=elsewhere)]
    assert len({seat["id"] for seat in seats}) == 4
    assert len({(seat["id"], seat["seat"]) for seat in seats}) == 16


def test_the_lobby_is_current_on_every_node(pair):
    ana, ben = pair

    def seats_listed():
        listed = {table["id"]: table for table in ben.call("GET", "/api/tables")["tables"]}
        return table in listed and sum(map(bool, listed[table]["seats"]))

    table = ana.open(public=True)
    assert seats_listed() == 1
    Player(ana.url).sit(table)
    assert seats_listed() == 2
    ana.call("POST", f"/api/tables/{table}/start")
    assert not seats_listed()


def test_a_rename_a_log_out_and_a_ban_reach_sockets_on_another_node(nodes, pair):
    ana, ben = pair
    ana.call("POST", "/api/account", username="ana", password="correct horse battery")
    ben.sit(table := ana.open())
    with ana.socket(table) as anas, ben.socket(table) as bens:
        ana.call("PATCH", "/api/me", name="Anabel")
        bens.until(lambda state: state["seats"][0]["name"] == "Anabel")
        assert via(ana, nodes[1]).http.post("/api/logout").status_code == 204
        with closing(Database(nodes[0].settings["database"])) as database:
            asyncio.run(database.write(players.set_banned, ben.id, True))
        for socket in (anas, bens):
            assert socket.next_of("error")["code"] == "unauthorized"
            with pytest.raises(ConnectionClosed, match="4401"):
                socket.receive()


def test_nodes_show_one_clock_and_agree_on_its_renewal_after_an_outage(nodes, pair):
    ana, ben = pair
    table = ana.open(bots=3, clock=60)
    running = ana.wait_for(table, lambda state: state["choosing"] == [0])["clock"]
    assert ben.state(table)["clock"] == running

    # Only a node's rounds read this SQL table, so both see an outage that ends at a known time.
    database = nodes[0].settings["database"]
    sql(database, "ALTER TABLE notices RENAME TO out_of_reach")
    eventually(lambda: {health(node)["status"] for node in nodes} == {"database_down"})
    assert ana.http.get("/healthz").status_code == 503
    assert ana.call("GET", "/livez") == {"status": "ok"}
    back = time.time()
    sql(database, "ALTER TABLE out_of_reach RENAME TO notices")
    ana.wait_for(table, lambda state: state["clock"]["ends"] >= (back + 120) * 1000)
    eventually(lambda: ana.state(table)["clock"] == ben.state(table)["clock"])


def test_a_review_asked_of_both_nodes_is_queued_once(nodes, pair):
    ana, _ = pair
    play(table := ana.open(bots=3, rules=ONE_DEAL), ana)
    path = f"/api/tables/{table}/review/0"
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda node: via(ana, node).call("GET", path), nodes))
    query = "SELECT result IS NOT NULL FROM analyses"
    eventually(lambda: sql(nodes[0].settings["database"], query) == [(True,)], 600)
    assert ana.call("GET", path) == via(ana, nodes[1]).call("GET", path)


def test_only_one_node_thinks_for_the_bots_until_it_freezes(nodes, pair):
    ana, ben = pair

    def thoughts():
        with http_client(nodes[1].url) as http:
            lines = http.get("/metrics").text.splitlines()
        name = 'hearts_bot_seconds_count{level="easy"}'
        return [line for line in lines if line.startswith(name) and line != f"{name} 0.0"]

    table = ana.open(bots=3, level="easy", rules=ONE_DEAL)
    with ben.socket(table):
        play(table, ana)
    assert thoughts() == []

    table = ana.open(bots=3, level="easy", pace="normal")
    nodes[0].process.send_signal(signal.SIGSTOP)
    try:
        ben.wait_for(table, lambda state: state["choosing"] == [0])
    finally:
        nodes[0].process.send_signal(signal.SIGCONT)
    assert thoughts()


def test_no_node_analyses_a_hand_that_is_in_play_on_another(pair, nodes):
    ana, ben = pair
    table = ana.open(bots=2)
    ben.sit(table)
    line = f"PASS 2 right {','.join(ana.wait_for_turn(table)['hand'])}"
    assert via(ana, nodes[1]).refusal("POST", "/api/analysis", position=line)[1] == "hand_in_play"


def test_people_on_two_nodes_are_counted_offered_a_game_and_kept_apart(nodes, pair):
    (ana, ben), cai = pair, Player(nodes[1].url)
    with ana.socket(ana.open(bots=3)):
        eventually(lambda: ben.call("GET", "/api/people")["playing"] == 1)
    block(cai, ana)
    eventually(lambda: seek(ana) == "waiting")  # Until earlier tests' quick matches have started.
    assert [seek(ben), seek(ana, True), seek(ben, True)] == ["offered", "accepted", "ready"]
    assert seek(ana) == "ready"
    tables = [each.call("POST", "/api/quick-match")["id"] for each in (ana, ben, cai)]
    assert tables[0] == tables[1] != tables[2]
    ana.call("DELETE", f"/api/tables/{tables[0]}/seats/0")
    ben.call("DELETE", f"/api/tables/{tables[0]}/seats/1")
