"""Whole games and the public routes, against a real server."""

import pytest
from pydantic import TypeAdapter

from hearts import Record
from hearts.engine.shuffle import commitment, shuffled_hands
from hearts.table.messages import State
from support.clients import first_choice, http_client, play, refused

ONE_DEAL = {"target": 1}
STATE = TypeAdapter(State)


def test_a_whole_game_over_a_socket_replays_from_its_record(new_player):
    ana = new_player("Ana")
    table = ana.open(bots=3)
    with ana.socket(table) as socket:
        state, answered = socket.receive(), None
        while state["phase"] != "over":
            if state["legal"] and answered != (answered := (state["deal"], state["trick"])):
                socket.send(type="move", **first_choice(state))
            previous, state = state, socket.receive()
            assert state["seq"] == previous["seq"] + 1
            assert set(state) == State.__required_keys__
            STATE.validate_python(state)
    record = Record.from_dict(ana.call("GET", f"/api/tables/{table}/record"))
    assert [list(row) for row in record.game.scores] == state["scores"]
    assert max(state["totals"]) >= 100
    assert [player.name or player.bot for player in record.players] == ["Ana", *["casual"] * 3]


def test_four_people_play_over_http(new_player):
    host, *friends = people = [new_player() for _ in range(4)]
    table = host.open(rules=ONE_DEAL)
    assert host.state(table)["phase"] == "waiting"
    assert [friend.sit(table) for friend in [*friends, friends[0], host]] == [1, 2, 3, 1, 0]
    assert sum(play(table, *people)["totals"]) in (26, 78)


def test_ordinary_variations_are_accepted(new_player):
    ana = new_player()
    table = ana.open(bots=3, level=" Easy ", pace="INSTANT", rules={"passing": "Left"})
    cards = [f" {card.lower().replace('t', '10')} " for card in ana.state(table)["hand"][:3]]
    body = '\ufeff{"deal": 1,\r\n "trick": 0, "cards": ["' + '", "'.join(cards) + '"]}\r\n'
    answer = ana.http.post(f"/api/tables/{table.upper()}/moves", content=body.encode())
    assert len(answer.json()["passed"]) == 3


def test_a_spectator_sees_no_hand_and_cannot_move(server, new_player):
    ana, eve = new_player(), new_player()
    table = ana.open(bots=3)
    for state in (eve.state(table), http_client(server.url).get(f"/api/tables/{table}").json()):
        assert (state["seat"], state["hand"], state["legal"], state["code"]) == (None, [], [], None)
    move = first_choice(ana.state(table))
    assert eve.refusal("POST", f"/api/tables/{table}/moves", **move) == (403, "not_seated")


def test_a_code_finds_its_table_however_it_is_typed(new_player):
    ana = new_player()
    table = ana.open()
    code = ana.state(table)["code"]
    assert ana.call("GET", f"/api/codes/{code[:3].lower()} - {code[3:]}")["id"] == table
    assert ana.refusal("GET", "/api/codes/AAAAAA") == (404, "unknown_code")
    assert ana.http.get(f"/api/tables/{table}/qr.svg").headers["content-type"] == "image/svg+xml"


def test_only_public_tables_with_a_free_seat_are_listed(new_player):
    ana = new_player()
    private, public = ana.open(), ana.open(public=True)

    def listed():
        return {table["id"] for table in ana.call("GET", "/api/tables")["tables"]}

    assert listed() & {private, public} == {public}
    assert ana.state(public)["options"]["clock"] == 30
    ana.call("POST", f"/api/tables/{public}/start")
    assert public not in listed()


def test_unfinished_games_can_be_resumed_until_they_are_left(clock, new_player):
    ana = new_player()
    first = ana.open(bots=3)
    clock.advance(1)
    second = ana.open(bots=3)
    assert [table["id"] for table in ana.call("GET", "/api/me/tables")["tables"]] == [second, first]
    assert ana.call("DELETE", f"/api/tables/{second}/seats/0")["phase"] == "closed"
    assert [table["id"] for table in ana.call("GET", "/api/me/tables")["tables"]] == [first]


def test_a_rematch_keeps_the_table_together(new_player):
    ana, ben = new_player(), new_player()
    table = ana.open(bots=2, rules=ONE_DEAL)
    ben.sit(table)
    assert ben.refusal("POST", f"/api/tables/{table}/rematch") == (409, "not_over")
    play(table, ana, ben)
    assert new_player().refusal("POST", f"/api/tables/{table}/rematch") == (403, "not_seated")
    rematch = ben.call("POST", f"/api/tables/{table}/rematch")
    assert ana.state(table)["next"] == rematch["id"]
    assert ana.call("POST", f"/api/tables/{table}/rematch") == {**rematch, "seat": 0}
    assert ana.state(rematch["id"])["phase"] == "passing"


def test_a_rematch_that_was_given_up_can_be_offered_again(new_player):
    ana, ben = new_player(), new_player()
    table = ana.open(bots=2, rules=ONE_DEAL)
    ben.sit(table)
    play(table, ana, ben)
    first = ben.call("POST", f"/api/tables/{table}/rematch")["id"]
    ben.call("DELETE", f"/api/tables/{first}/seats/1")
    second = ana.call("POST", f"/api/tables/{table}/rematch")["id"]
    assert ben.state(table)["next"] == second != first


def test_a_take_back_sent_twice_makes_one_table(new_player):
    ana = new_player()
    table = ana.open(bots=3)
    state = ana.state(table)
    ana.move(table, **first_choice(state))
    again = [ana.call("POST", f"/api/tables/{table}/take-back")["id"] for _ in range(2)]
    assert again == [ana.state(table)["next"]] * 2
    assert ana.state(again[0])["legal"] == state["hand"]


def test_the_deals_follow_from_the_committed_secret_and_the_ticket_is_one_use(new_player):
    ana = new_player()
    promised = ana.call("POST", "/api/commitments")
    table = ana.open(bots=3, rules=ONE_DEAL, randomness="abc123", **promised)
    assert ana.refusal("POST", "/api/tables", **promised) == (409, "bad_ticket")
    assert ana.refusal("POST", "/api/tables", ticket="1." + "0" * 64) == (409, "bad_ticket")
    play(table, ana)
    record = Record.from_dict(ana.call("GET", f"/api/tables/{table}/record"))
    secret = record.shuffle.secret
    assert commitment(secret) == promised["commitment"]
    assert record.game.deals[0].dealt == shuffled_hands(secret, ["abc123", "", "", ""], 1)


@pytest.mark.parametrize(
    "name", ["María José", "李小龙", "می\u200cخواهم", "👩\u200d🚀", "<b>'; DROP--%s{{7}}", "x" * 20]
)
def test_a_name_in_any_script_stays_text(new_player, name):
    player = new_player(f"  {name}\r\n")
    assert player.state(player.open())["seats"][0]["name"] == name


@pytest.mark.parametrize("name", ["x" * 21, "a\x00b", "\u200b", "\u3164", "\\ud800", "\u0301"])
def test_a_name_that_is_not_plain_text_is_refused(server, name):
    body = '{"name": "' + name.replace("\x00", "\\u0000") + '"}'
    status, code = refused(http_client(server.url).post("/api/guests", content=body.encode()))
    assert (status, code in ("bad_name", "bad_request")) == (422, True)


def test_a_new_name_reaches_the_table(new_player):
    ana = new_player("Ana")
    with ana.socket(ana.open()) as socket:
        socket.receive()
        ana.call("PATCH", "/api/me", name="Anita")
        assert socket.receive()["seats"][0]["name"] == "Anita"
