import json
import os
import sys

import pytest

from hearts.coach.review import review_deal
from hearts.engine.record import Record
from hearts.jobs.worker import NICENESS
from support.clients import Player, eventually, http_client, play, refused
from support.forked import ForkedServer
from support.reviews import children, status_of, whole_review


def test_a_stranger_gets_the_review_that_the_command_would_print(server, new_player):
    player = new_player()
    table = player.open(bots=3, level="easy", rules={"target": 27})
    play(table, player)
    record = Record.from_dict(player.call("GET", f"/api/tables/{table}/record"))
    with http_client(server.url) as stranger:
        first = stranger.get(f"/api/tables/{table}/review/0").json()
        unknown = dict.fromkeys(["costliest", "given_away", "luck"])
        assert first == {"done": 0, "total": len(record.game.deals), "deals": [], **unknown}
        review = whole_review(stranger, table, 0)
        later = whole_review(stranger, table, 0, after=1, lang="es")
        assert refused(stranger.get(f"/api/tables/{table}/review/4")) == (422, "bad_request")

    assert [deal["deal"] for deal in review["deals"]] == list(range(1, review["total"] + 1))
    progress = player.call("GET", "/api/me/progress")
    assert (progress["deals"], progress["waiting"]) == (review["total"], 0)
    mistakes = player.call("GET", "/api/me/export")["progress"]["mistakes"]
    worst = max(mistakes, key=lambda mistake: mistake["cost"])
    decisions = review["deals"][worst["deal"] - 1]["decisions"]
    (made,) = [each for each in decisions if each["trick"] == worst["trick"]]
    assert (worst["position"], worst["cost"]) == (made["position"], made["given_away"])
    for figure in ("given_away", "luck"):
        assert review[figure] == later[figure]
        assert review[figure] == pytest.approx(sum(deal[figure] for deal in review["deals"]))
    assert [each["cost"] for each in later["costliest"]] == [
        each["cost"] for each in review["costliest"]
    ]
    second, in_spanish = review["deals"][1], later["deals"][0]
    for english, spanish in zip(second["decisions"], in_spanish["decisions"], strict=True):
        assert english["reason"].pop("text") != spanish["reason"].pop("text")
        if "why" in english:
            assert english.pop("explanation") != spanish.pop("explanation")
    # The second deal, so that the totals before it have had to travel too.
    assert second == in_spanish == json.loads(json.dumps(review_deal(record, 2, 0)))


def test_a_game_in_play_is_not_reviewed(new_player):
    player = new_player()
    table = player.open(bots=3, level="easy")
    play(table, player, until=lambda state: state["deal"] == 2)
    assert player.refusal("GET", f"/api/tables/{table}/review/1") == (409, "not_over")
    player.call("DELETE", f"/api/tables/{table}/seats/0")
    assert player.refusal("GET", f"/api/tables/{table}/review/1") == (409, "table_closed")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_worker_starts_on_demand_gives_way_and_ends_with_a_killed_server(tmp_path):
    with ForkedServer(tmp_path) as server:
        player = Player(server.url)
        table = player.open(bots=3, level="easy", rules={"target": 1})
        play(table, player)
        assert not children(server)
        review = whole_review(player.http, table, 0)
        (worker,) = children(server)
        assert os.getpriority(os.PRIO_PROCESS, worker) == min(os.nice(0) + NICENESS, 19)

        server.kill()
        eventually(lambda: status_of(worker)[:1] in ([], ["Z"]))
        server.start()
        assert player.call("GET", f"/api/tables/{table}/review/0") == review
        assert not children(server)
