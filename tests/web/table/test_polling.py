"""A table over HTTP alone."""

import json

from websockets.sync.client import connect

from support.clients import first_choice


def poll(player, table, **query):
    answer = player.http.get(f"/api/tables/{table}/messages", params=query)
    *messages, pong = answer.json()["messages"]
    assert pong["type"] == "pong"
    return messages


def test_polls_bring_the_very_states_that_a_socket_gets(new_player):
    ana = new_player()
    table = ana.open(bots=3, rules={"target": 1})
    ana.wait_for(table, lambda state: state["choosing"] == [0])
    with ana.socket(table) as socket:
        (state,) = poll(ana, table)
        assert state == socket.receive()
        while state["trick"] < 5:
            if state["legal"]:
                ana.move(table, **first_choice(state))
            for following in poll(ana, table, after=state["seq"]):
                if following["seq"] > state["seq"]:
                    state = following
                    assert state == socket.receive()


def test_a_poll_brings_chat_and_shows_a_spectator_no_hand(new_player):
    ana, watcher = new_player(), new_player()
    table = ana.open(bots=3)
    poll(ana, table)
    seq = ana.wait_for(table, lambda state: state["choosing"] == [0])["seq"]
    assert ana.http.post(f"/api/tables/{table}/chat", json={"text": "Hola"}).status_code == 204
    *states, line = poll(watcher, table, after=1, chat_after=0)
    assert {(state["seat"], *state["hand"]) for state in states} == {(None,)}
    assert (states[-1]["seq"], line["text"], line["player"]) == (seq, "Hola", ana.id)
    assert watcher.refusal("POST", f"/api/tables/{table}/chat", text="Hi") == (403, "not_seated")


def test_a_socket_that_asks_gets_the_chat_that_it_missed(server, new_player):
    ana = new_player()
    table = ana.open()
    for text in ("uno", "dos"):
        ana.http.post(f"/api/tables/{table}/chat", json={"text": text})
    _, first, second = poll(ana, table, chat_after=0)
    address = (
        f"{server.url.replace('http', 'ws')}/api/tables/{table}/socket?chat_after={first['at']}"
    )
    with connect(address, additional_headers=ana.headers, proxy=None) as socket:
        assert [json.loads(socket.recv(60)) for _ in range(2)][1] == second
