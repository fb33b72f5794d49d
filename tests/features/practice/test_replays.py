import html
import json
import re
from contextlib import closing

import pytest

from hearts.engine.cards import DECK
from hearts.engine.settlement import places
from support.clients import Player, http_client, play


@pytest.fixture(scope="module")
def finished(server):
    """A game of several deals with the jack of diamonds, and its record."""
    player = Player(server.url, "<b>Ana</b>")
    table = player.open(bots=3, level="easy", rules={"target": 27, "jack_of_diamonds": True})
    play(table, player)
    with closing(player.http):
        return table, player.call("GET", f"/api/tables/{table}/record")


def page(server, path):
    with http_client(server.url) as stranger:
        return stranger.get(path)


def test_a_friend_plays_the_same_cards_from_any_seat(finished, new_player):
    table, record = finished
    friend = new_player()
    again = friend.call("POST", f"/api/tables/{table}/replays", deal=2, seat=3, pace="instant")
    state = friend.wait_for_turn(again["id"])
    assert (state["seat"], state["phase"], state["direction"]) == (3, "passing", "right")
    assert state["hand"] == record["deals"][1]["hands"][3]
    assert state["totals"] == record["deals"][0]["scores"]
    assert state["options"]["origin"] == "replay"
    assert state["options"]["rules"] == record["rules"]
    assert [seat["bot"] for seat in state["seats"]] == ["easy", "easy", "easy", None]
    assert len(play(again["id"], friend)["scores"]) == 1


@pytest.mark.parametrize("trick", [1, 2, 3])
def test_a_replay_stops_at_the_decision_asked_for(finished, new_player, trick):
    table, record = finished
    friend, deal = new_player(), record["deals"][0]
    again = friend.call("POST", f"/api/tables/{table}/replays", deal=1, seat=2, trick=trick)
    state = friend.state(again["id"])
    played = [each["card"] for each in state["plays"]]
    assert (state["trick"], state["turn"], state["passed"]) == (trick, 2, deal["passes"][2])
    assert played == deal["plays"][: len(played)]
    assert deal["plays"][len(played)] in state["legal"]


@pytest.mark.parametrize("wrong", [{"deal": 0}, {"deal": 999}, {"seat": 4}, {"trick": 14}])
def test_a_decision_that_never_was_is_refused(finished, new_player, wrong):
    path, body = f"/api/tables/{finished[0]}/replays", {"deal": 1, "seat": 0, **wrong}
    assert new_player().refusal("POST", path, **body) == (422, "bad_request")


def test_an_unfinished_game_gives_away_nothing(server, new_player):
    player = new_player()
    table = player.open(bots=3, level="easy")
    play(table, player, until=lambda state: state["deal"] == 2)
    refusal = player.refusal("POST", f"/api/tables/{table}/replays", deal=2, seat=1)
    assert refusal == (409, "not_over")
    for path in ("review", "deals/2"):
        refused = page(server, f"/tables/{table}/{path}")
        assert refused.status_code == 409
        assert f'href="/tables/{table}"' in refused.text


def test_the_challenge_shows_the_score_and_no_card(server, finished):
    table, record = finished
    text = page(server, f"/tables/{table}/deals/2?seat=0").text
    assert "&lt;b&gt;Ana&lt;/b&gt;" in text
    assert f"<dd>{record['deals'][1]['scores'][0]}</dd>" in text
    assert not re.findall(rf"[\"#]({'|'.join(DECK)})\"", text)
    assert page(server, f"/tables/{table}/deals/0").status_code == 422


def test_the_review_page_carries_each_deal_card_by_card(server, finished):
    table, record = finished
    text = page(server, f"/tables/{table}/review").text
    assert "<b>Ana" not in text
    game = json.loads(html.unescape(re.search("data-game='(.*?)'", text)[1]))
    for shown, deal in zip(game["deals"], record["deals"], strict=True):
        plays = shown["plays"]
        assert [each["card"] for each in plays] == deal["plays"]
        assert [each["winning"] for each in plays[3:-1:4]] == [each["seat"] for each in plays[4::4]]
        assert sum(plays[-1]["points"]) == 16
        assert shown["moon"] is not None or plays[-1]["points"] == deal["scores"]


def replay(player, table, deal, seat=0):
    path = f"/api/tables/{table}/replays"
    return player.call("POST", path, deal=deal, seat=seat, pace="instant")["id"]


def test_a_replay_is_judged_by_its_own_deal_and_the_profile_agrees(finished, new_player):
    table, record = finished
    friend, last = new_player(), len(record["deals"])
    again = replay(friend, table, last)
    state = play(again, friend)
    (scores,), to_beat = state["scores"], record["deals"][-1]["scores"][0]
    assert state["totals"] != scores
    assert state["result"]["places"] == list(places(scores))
    assert (state["options"]["to_beat"], "second_try" in state["options"]) == (to_beat, False)
    (game,) = friend.call("GET", "/api/me/games")["games"]
    assert [seat["total"] for seat in game["seats"]] == scores
    assert [seat["place"] for seat in game["seats"]] == state["result"]["places"]
    assert f"To beat: {to_beat}".replace("-", "−") in friend.http.get("/profile").text
    for path in (f"/tables/{again}", f"/api/tables/{again}", f"/api/tables/{again}/record"):
        assert table not in friend.http.get(path).text

    rematch = friend.call("POST", f"/api/tables/{again}/rematch")["id"]
    assert "to_beat" not in friend.state(rematch)["options"]


def test_every_later_try_is_compared_with_the_first(new_player):
    me = new_player()
    table = me.open(bots=3, level="easy", rules={"target": 1})
    first = play(table, me)["scores"][0][0]
    second = replay(me, table, 1)
    play(second, me, until=lambda state: state["trick"] == 2 and state["legal"])
    second = me.call("POST", f"/api/tables/{second}/take-back")["id"]
    play(second, me)
    for each in (second, replay(me, second, 1)):
        options = me.state(each)["options"]
        assert (options["to_beat"], options["second_try"]) == (first, True)
