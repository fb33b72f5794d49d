"""Someone is not there. The server's time moves only when a test says so."""

import pytest

from support.clients import Player, first_choice, play
from support.controlled import ControlledServer

TWO_DEALS_OR_MORE = {"target": 50}


@pytest.fixture
def server(tmp_path):
    with ControlledServer(tmp_path) as running:
        yield running


@pytest.fixture
def friends(server):
    return [Player(server.url, name) for name in ("Ana", "Ben", "Cai")]


def seated(host, guest, **options):
    table = host.open(**{"bots": 2, "rules": TWO_DEALS_OR_MORE} | options)
    guest.sit(table)
    return table


def stand_in(table, seat):
    return "POST", f"/api/tables/{table}/seats/{seat}/stand-in"


def pong(socket, **ping):
    socket.send(type="ping", **ping)
    return socket.next_of("pong")


def test_a_bot_plays_for_one_gone_for_20_s_until_they_return(server, friends):
    ana, ben, cai = friends
    table, left_at = seated(ana, ben), server.clock.now
    server.clock.advance(19)
    assert ana.refusal(*stand_in(table, 1)) == (409, "not_idle")
    server.clock.advance(1)
    with ana.socket(table) as socket:
        seen = pong(socket)
    assert (seen["missing"], seen["stand_in"]) == ([{"seat": 1, "since": left_at}], [1])
    assert cai.refusal(*stand_in(table, 1)) == (403, "not_seated")
    assert ana.refusal(*stand_in(table, 2)) == (409, "not_idle")

    assert ana.call(*stand_in(table, 1))["seats"][1]["away"]
    assert play(table, ana, until=lambda state: state["trick"] == 3)["stood_in"] == [[1]]
    assert not ben.call("POST", f"/api/tables/{table}/back")["seats"][1]["away"]
    assert ana.refusal(*stand_in(table, 1)) == (409, "not_idle")


@pytest.mark.parametrize("sign", ["socket", "state", "page", "site"])
def test_one_who_is_there_has_60_s_to_move(server, friends, sign):
    ana, ben, _ = friends
    table = seated(ana, ben)
    path = {"state": f"/api/tables/{table}", "page": f"/tables/{table}", "site": "/api/me"}
    with ben.socket(table if sign == "socket" else ben.open()) as socket:
        socket.next_of("state")
        for seconds in (15, 15, 15, 14):
            server.clock.advance(seconds)
            assert ana.refusal(*stand_in(table, 1)) == (409, "not_idle")
            assert sign == "socket" or ben.http.get(path[sign]).status_code == 200
        server.clock.advance(1)
        assert ana.call(*stand_in(table, 1))["seats"][1]["away"]


def test_a_phone_in_a_pocket_is_gone_though_its_socket_stays_open(server, friends):
    ana, ben, _ = friends
    table = seated(ana, ben)
    with ana.socket(table) as hers, ben.socket(table) as his:
        pong(his, hidden=True)
        server.clock.advance(20)
        assert (pong(hers)["connected"], pong(hers)["stand_in"]) == ([0, 1], [1])
        pong(his)
        assert pong(hers)["missing"] == []


def test_the_server_s_own_downtime_counts_against_nobody(server, friends):
    ana, ben, _ = friends
    table = seated(ana, ben)
    server.kill()
    server.clock.advance(600)
    server.start()
    assert ben.refusal(*stand_in(table, 0)) == (409, "not_idle")
    assert ben.state(table)["host"] == 0


def test_the_host_adds_a_clock_which_starts_from_then(server, friends):
    ana, ben, _ = friends
    table, staked = seated(ana, ben), seated(ana, ben, stake=10, rules={})
    assert ana.refusal("PATCH", f"/api/tables/{staked}", clock=15) == (409, "already_started")
    server.clock.advance(50)
    assert ben.refusal("PATCH", f"/api/tables/{table}", clock=15) == (403, "not_host")
    now = server.clock.now
    running = ana.call("PATCH", f"/api/tables/{table}", clock=15)["clock"]
    assert running == {"starts": now, "ends": now + 30_000}
    server.clock.advance(25)
    assert ana.refusal(*stand_in(table, 1)) == (409, "not_idle")


def test_the_next_person_acts_as_host_until_the_host_returns(server, friends):
    ana, ben, _ = friends
    table = seated(ana, ben, bots=0)
    with ben.socket(table) as socket:
        socket.next_of("state")
        server.clock.advance(119)
        assert ben.refusal("POST", f"/api/tables/{table}/start") == (403, "not_host")
        server.clock.advance(2)
        assert socket.until(lambda state: state["host"] == 1)["absent_host"] == 0
        assert ben.refusal("DELETE", f"/api/tables/{table}/seats/0") == (403, "host_stays")
        assert ben.call("PUT", f"/api/tables/{table}/seats/2", level="easy")["seats"][2]["bot"]
        assert ana.state(table)["host"] == 0
        assert socket.until(lambda state: state["host"] == 0)["absent_host"] is None
        assert ben.refusal("POST", f"/api/tables/{table}/start") == (403, "not_host")


def test_a_table_that_slept_knows_how_long_its_host_has_been_gone(server, friends):
    ana, ben, _ = friends
    table = ana.open()
    server.clock.advance(125)
    assert server.metric("hearts_tables") == 0
    ben.sit(table)
    assert ben.call("POST", f"/api/tables/{table}/start")["phase"] == "passing"


@pytest.mark.parametrize("how", ["lost the browser", "left"])
def test_a_seat_is_given_from_the_next_deal_and_the_hand_in_play_is_never_shown(
    server, friends, how
):
    ana, ben, cai = friends
    table = seated(ana, ben)
    assert cai.refusal("POST", f"/api/tables/{table}/seats", seat=1) == (409, "seat_taken")
    if how == "left":
        ben.call("DELETE", f"/api/tables/{table}/seats/1")
    else:
        server.clock.advance(20)
    assert cai.sit(table, seat=1) is None
    assert ana.state(table)["seats"][1]["asker"] == {"id": cai.id, "name": "Cai"}
    answer = "POST", f"/api/tables/{table}/seats/1/answer"
    assert cai.refusal(*answer, asker=cai.id, agree=True) == (403, "not_host")
    assert ana.refusal(*answer, asker=ben.id, agree=True) == (409, "not_asked")
    with cai.socket(table) as socket:
        ana.call(*answer, asker=cai.id, agree=True)
        play(table, ana, until=lambda state: state["deal"] == 2)
        state = socket.until(lambda state: state["hand"])
    assert (state["deal"], state["seat"], state["seats"][1]["name"]) == (2, 1, "Cai")
    assert (ben.state(table)["hand"], ben.state(table)["former_seat"]) == (
        [],
        None if how == "left" else 1,
    )


def test_coming_back_ends_a_request_and_a_host_who_lost_their_seat_claims_it_back(server, friends):
    ana, ben, cai = friends
    table = seated(ana, ben, rules={})
    server.clock.advance(120)
    cai.sit(table, seat=0)
    ana.move(table, **first_choice(ana.state(table)))
    assert cai.state(table)["asking"] is None

    server.clock.advance(120)
    cai.sit(table, seat=0)
    ben.call("POST", f"/api/tables/{table}/seats/0/answer", asker=cai.id, agree=True)
    play(table, ben, until=lambda state: state["deal"] == 2)
    assert ana.sit(table, seat=0) == 0
    state = play(table, ben, cai, until=lambda state: state["deal"] == 3)
    assert (state["seats"][0]["name"], state["host"]) == ("Ana", 0)


def test_a_stake_seat_is_never_given_away(server, friends):
    ana, ben, cai = friends
    table = seated(ana, ben, stake=10, rules={})
    ben.call("DELETE", f"/api/tables/{table}/seats/1")
    assert cai.refusal("POST", f"/api/tables/{table}/seats", seat=1) == (409, "table_full")


def test_a_claim_on_the_last_deal_can_be_withdrawn_or_carries_to_the_rematch(friends):
    ana, ben, cai = friends
    table = ana.open(bots=3, rules={"target": 1})
    assert (ben.sit(table, seat=1), cai.sit(table, seat=2)) == (1, 2)
    play(table, ana)
    assert cai.call("DELETE", f"/api/tables/{table}/seats/2")["joining"] is None
    following = ana.call("POST", f"/api/tables/{table}/rematch")["id"]
    seats = ana.state(following)["seats"]
    assert [(seat["name"], seat["held"]) for seat in seats[1:3]] == [("Ben", True), (None, False)]
    assert ben.call("POST", f"/api/tables/{table}/rematch")["seat"] == 1
    assert ben.state(following)["phase"] == "passing"


def test_one_who_is_removed_is_told_at_once(friends):
    ana, ben, _ = friends
    table = seated(ana, ben, bots=0)
    with ben.socket(table) as socket:
        assert not socket.next_of("state")["removed"]
        ana.call("DELETE", f"/api/tables/{table}/seats/1")
        assert socket.next_of("state")["removed"]
