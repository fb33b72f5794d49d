"""Bad input gets a coded refusal: never a 500, and never a changed game."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from hearts.web.refusals import REFUSALS
from support.clients import Player, Socket, first_choice, http_client, refused

MOVE = {"type": "move", "deal": 1, "trick": 0}
BAD_MESSAGES = {
    "malformed": ('{"deal": 1,', "bad_json"),
    "nested": ("[" * 3000, "bad_json"),
    "not text": (b"\xff\xfe\xfd", "bad_json"),
    "oversized": (json.dumps({**MOVE, "cards": ["QS"] * 20_000}), "too_large"),
    "a list": ("[]", "bad_request"),
    "no cards": (json.dumps(MOVE), "bad_request"),
    "cards as text": (json.dumps({**MOVE, "cards": "QS"}), "bad_request"),
    "fractional": (json.dumps({**MOVE, "deal": 1.5, "cards": []}), "bad_request"),
    "no such card": (json.dumps({**MOVE, "cards": ["1X", "QS", "KS"]}), "bad_card"),
    "a card twice": (json.dumps({**MOVE, "cards": ["QS", "qs", "KS"]}), "pass_three_cards"),
    "out of turn": (json.dumps({**MOVE, "trick": 1, "cards": ["2C"]}), "not_your_turn"),
}


@pytest.fixture(scope="module")
def seated(server):
    """A player at a table where only their own pass is awaited."""
    player = Player(server.url)
    table = player.open(bots=3)
    return player, table, player.wait_for(table, lambda state: state["choosing"] == [0])


@pytest.mark.parametrize(("message", "code"), BAD_MESSAGES.values(), ids=BAD_MESSAGES)
def test_a_bad_move_over_http(seated, message, code):
    player, table, before = seated
    answer = player.http.post(f"/api/tables/{table}/moves", content=message)
    assert refused(answer) == (REFUSALS[code][0], code)
    assert player.state(table) == before


@pytest.mark.parametrize(("message", "code"), BAD_MESSAGES.values(), ids=BAD_MESSAGES)
def test_a_bad_move_leaves_the_socket_open(seated, message, code):
    player, table, before = seated
    with player.socket(table) as socket:
        socket.connection.send(message)
        assert socket.next_of("error")["code"] == code
        socket.send(type="ping")
        assert socket.receive()["connected"] == [0]
    assert player.state(table) == before


def test_a_refusal_echoes_its_decision_in_the_readers_language(seated):
    player, table, before = seated
    absent = next(card for card in ("2C", "3C", "4D", "5D", "6H", "7H", "8S", "9S", "AS")
                  if card not in before["hand"])  # fmt: skip
    with Socket(player.url, table, {**player.headers, "Accept-Language": "es-MX"}) as socket:
        socket.send(**MOVE, cards=[absent, *before["hand"][:2]])
        assert socket.next_of("error") == {
            "type": "error",
            "code": "card_not_held",
            "message": "No tienes esa carta.",
            "deal": 1,
            "trick": 0,
        }


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"bots": 4}, "bad_request"),
        ({"bots": True}, "bad_request"),
        ({"level": "genius"}, "bad_request"),
        ({"clock": 7}, "bad_request"),
        ({"bot": 3}, "bad_request"),
        ({"randomness": "a:b"}, "bad_request"),
        ({"rules": {"target": 0}}, "bad_rules"),
        ({"rules": {"trumps": True}}, "bad_rules"),
        ({"stake": -10}, "bad_stake"),
        ({"stake": 10.5}, "bad_stake"),
        ({"stake": 10, "rules": {"target": 50}}, "standard_rules_only"),
        ({"public": True, "rules": {"target": 50}}, "standard_rules_only"),
    ],
)
def test_bad_options_make_no_table(new_player, body, code):
    player = new_player()
    assert player.refusal("POST", "/api/tables", **body) == (422, code)
    assert player.call("GET", "/api/me/tables") == {"tables": []}


@pytest.mark.parametrize("table", ["nope", "a" * 24, "%00", "%F0%9F%82%A1"])
def test_an_unknown_table(seated, table):
    player = seated[0]
    assert player.refusal("GET", f"/api/tables/{table}") == (404, "unknown_table")
    with player.socket(table) as socket:
        assert socket.receive()["code"] == "unknown_table"
        with pytest.raises(ConnectionClosed, match="4404"):
            socket.receive()


def test_a_wrong_or_missing_token(server, seated):
    _, table, before = seated
    wrong = {"Authorization": "Bearer wrong"}
    for headers in (wrong, {}, {"Cookie": "hearts_token=wrong"}):
        http = http_client(server.url, headers=headers)
        answer = http.post(f"/api/tables/{table}/moves", json=first_choice(before))
        assert refused(answer) == (401, "unauthorized")
    with Socket(server.url, table, wrong) as socket:
        assert socket.receive()["code"] == "unauthorized"


def test_unknown_routes_and_methods(seated):
    assert seated[0].refusal("GET", "/api/nothing") == (404, "not_found")
    assert seated[0].refusal("PUT", "/api/guests") == (405, "method_not_allowed")


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=6,
)
nearly_right = st.fixed_dictionaries(
    {"type": st.sampled_from(["move", "chat", "ping"]) | values},
    optional=dict.fromkeys(["deal", "trick", "cards", "phrase", "text"], values),
)
frames = st.binary() | st.text() | values.map(json.dumps) | nearly_right.map(json.dumps)


def test_random_frames_each_get_an_answer_and_drop_nothing(seated):
    player, table, before = seated
    with player.socket(table) as socket:
        socket.receive()

        @settings(max_examples=500)
        @given(frames)
        def send(frame):
            socket.connection.send(frame)
            answer = socket.receive()
            assert answer["type"] in ("pong", "chat") or REFUSALS[answer["code"]][0] < 500

        send()
    assert player.state(table) == before
