from concurrent.futures import ThreadPoolExecutor

from support.clients import play
from support.controlled import START
from support.reviews import worked_out


def start(player):
    return player.call("POST", "/api/daily", pace="instant")["id"]


def result(player, table):
    return player.call("GET", f"/api/tables/{table}/daily")


def test_everyone_meets_the_same_deal_and_the_first_attempt_counts(new_player):
    one, other = new_player(), new_player()
    with ThreadPoolExecutor(4) as pool:
        (table,) = set(pool.map(start, [one] * 4))
    rival = start(other)
    assert rival != table
    assert result(one, table)["score"] is None
    assert one.refusal("GET", f"/api/tables/{table}/hint") == (403, "hints_not_allowed")
    assert "Go on with today" in one.http.get("/daily").text

    ending = play(table, one)
    assert play(rival, other)["plays"] == ending["plays"]
    worked_out(lambda: result(one, table)["par"])
    scored = result(one, table)
    assert scored == result(other, rival)
    assert scored["score"] == ending["scores"][0][0]
    assert scored["date"] == START.date().isoformat()

    practice = one.state(start(one))
    assert practice["options"]["origin"] == "replay"
    assert practice["options"]["to_beat"] == scored["score"]
    assert one.refusal("GET", f"/api/tables/{practice['id']}/daily") == (404, "not_found")
    page = one.http.get("/daily").text
    assert f"/tables/{table}/review" in page
    assert f"<dd>{scored['score']}</dd>" in page


def test_leaving_does_not_earn_a_second_attempt(new_player):
    player = new_player()
    table = start(player)
    hand = player.state(table)["hand"]
    player.call("DELETE", f"/api/tables/{table}/seats/0")
    again = player.state(start(player))
    assert (again["options"]["origin"], again["hand"]) == ("replay", hand)
    assert result(player, table)["score"] is None
    assert "unfinished" in player.http.get("/daily").text
