"""Three, five and partners, against a real server."""

import pytest

from hearts import Record
from hearts.engine.verification import verify
from support.clients import play


@pytest.mark.parametrize(
    ("rules", "seats", "more"),
    [
        ({"players": 3}, 3, {"tricks": 17, "opening_card": "2C"}),
        ({"players": 5}, 5, {"tricks": 10, "opening_card": "3C"}),
        ({"partners": True}, 4, {"pairs": [[0, 2], [1, 3]]}),
    ],
)
def test_a_game_is_played_checked_kept_replayed_and_played_again(new_player, rules, seats, more):
    ana = new_player()
    table = ana.open(bots=seats - 1, level="random", rules={"target": 1, **rules})
    state = play(table, ana)
    assert more.items() <= state.items()
    assert state["result"]["chips"] == [0] * seats
    assert verify(Record.from_dict(ana.call("GET", f"/api/tables/{table}/record")))
    [past] = ana.call("GET", "/api/me/games")["games"]
    assert [seat["place"] for seat in past["seats"]] == state["result"]["places"]
    for page in "/", "/profile", f"/tables/{table}", f"/tables/{table}/deals/1?seat={seats - 1}":
        assert ana.http.get(page, follow_redirects=True).status_code == 200, page

    replays, last = f"/api/tables/{table}/replays", state["trick"]
    again = ana.call("POST", replays, deal=1, seat=seats - 1, trick=last)
    assert len(ana.state(again["id"])["seats"]) == seats
    assert ana.refusal("POST", replays, deal=1, seat=0, trick=last + 1) == (422, "bad_request")
    assert ana.refusal("POST", replays, deal=1, seat=seats) == (422, "bad_request")
    rematch = ana.state(ana.call("POST", f"/api/tables/{table}/rematch")["id"])
    assert (rematch["phase"], len(rematch["seats"])) == ("passing", seats)


def test_rules_that_cannot_go_together_are_refused_with_the_cause(new_player):
    ana = new_player()
    answer = ana.http.post("/api/tables", json={"rules": {"partners": True, "players": 5}})
    assert (answer.status_code, answer.json()["code"]) == (422, "bad_rules")
    assert answer.json()["message"] == "Playing as partners needs four players."
    for rules in (
        {"players": 3},
        {"partners": True},
        {"shoot_the_sun": True},
        {"passing": "no_hold"},
    ):
        for table in {"stake": 10}, {"public": True}:
            refusal = ana.refusal("POST", "/api/tables", rules=rules, **table)
            assert refusal == (422, "standard_rules_only")


@pytest.mark.parametrize("seats", [3, 4])
def test_a_seat_that_the_table_lacks_is_refused(new_player, seats):
    ana, rules = new_player(), {"players": seats}
    table = f"/api/tables/{ana.open(rules=rules)}"
    for method, path, body in [
        ("POST", "/api/tables", {"bots": seats, "rules": rules}),
        ("POST", f"{table}/seats", {"seat": seats}),
        ("PUT", f"{table}/seats/{seats}", {"level": "easy"}),
        ("DELETE", f"{table}/seats/{seats}", {}),
        ("POST", f"{table}/seats/{seats}/stand-in", {}),
        ("POST", f"{table}/seats/{seats}/answer", {"asker": "x", "agree": True}),
        ("POST", f"{table}/swaps", {"seats": [0, seats]}),
    ]:
        assert ana.refusal(method, path, **body) == (422, "bad_request"), path


def test_friends_who_find_the_table_full_are_given_seats(new_player):
    ana, ben, cai, dee, eli = (new_player(name) for name in ("Ana", "Ben", "Cai", "Dee", "Eli"))
    first = ana.open(rules={"players": 3, "target": 50})
    assert dee.refusal("POST", f"/api/tables/{first}/extra-seat") == (409, "seat_free")
    assert [ben.sit(first), cai.sit(first)] == [1, 2]

    # The game has begun, so the fourth friend's seat is at a new table.
    extra = f"/api/tables/{first}/extra-seat"
    assert ana.refusal("PUT", extra, asker=dee.id) == (409, "not_asked")
    assert dee.call("POST", extra)["extra_asker"] == {"id": dee.id, "name": "Dee"}
    assert ben.refusal("PUT", extra, asker=dee.id) == (403, "not_host")
    second = ana.call("PUT", extra, asker=dee.id)["id"]
    assert ana.call("PUT", extra, asker=dee.id)["id"] == second
    assert (dee.state(first)["phase"], dee.state(first)["next"]) == ("closed", second)

    # That one is a waiting room with every seat held, and it grows in place.
    extra = f"/api/tables/{second}/extra-seat"
    eli.call("POST", extra)
    assert [ana.call("PUT", extra, asker=eli.id)["id"] for _ in "ab"] == [second, second]
    assert [each.sit(second) for each in (eli, dee, cai, ben)] == [4, 3, 2, 1]
    state = eli.state(second)
    assert (len(state["hand"]), state["options"]["rules"]["target"]) == (10, 50)
    assert "extra_asker" not in state
