import pytest

from hearts.coach import lesson
from support.clients import Player, http_client, play, refused
from support.deals import SHAPES
from support.forked import ForkedServer
from support.reviews import whole_review

NOT_ALLOWED = (403, "hints_not_allowed")


def hint_path(table):
    return f"/api/tables/{table}/hint"


def test_hints_against_bots_are_legal_repeatable_and_in_the_callers_language(new_player):
    player = new_player()
    table = player.open(bots=3)
    for size in (3, 1, 1):
        state = player.wait_for_turn(table)
        hint = player.call("GET", hint_path(table))
        spanish = player.http.get(hint_path(table), headers={"Accept-Language": "es"}).json()
        assert len(hint["cards"]) == size
        assert (spanish["cards"], spanish["code"]) == (hint["cards"], hint["code"])
        assert spanish["reason"] != hint["reason"]
        player.move(table, deal=1, trick=state["trick"], cards=hint["cards"])
    taken = player.call("GET", "/api/me/export")["progress"]["hints"]
    assert taken == [{"table": table, "deal": 1, "trick": trick} for trick in range(3)]


def test_hints_and_coaching_at_every_table(new_player):
    for shape in ("three", "five", "partners"):
        player, rules = new_player(), {"target": 1, **SHAPES[shape]}
        table = player.open(bots=rules.get("players", 4) - 1, level="easy", rules=rules)
        hand = player.wait_for_turn(table)["hand"]
        hint = player.call("GET", hint_path(table))
        assert len(set(hint["cards"]) & set(hand)) == 3
        assert hint["explanation"]
        play(table, player)
        coaching = player.call("GET", f"/api/tables/{table}/coaching/1")
        assert coaching["status"] == "ready"
        assert not coaching["costliest"] or coaching["costliest"]["explanation"]


def test_nobody_else_gets_a_players_hint(server, new_player):
    table = new_player().open(bots=3)
    assert new_player().refusal("GET", hint_path(table)) == (403, "not_seated")
    with http_client(server.url) as stranger:
        assert refused(stranger.get(hint_path(table))) == (401, "unauthorized")


def test_friends_have_hints_only_if_the_host_allows_them(new_player):
    host, friend = new_player(), new_player()
    plain, helped = host.open(bots=2), host.open(bots=2, hints=True)
    assert host.refusal("GET", hint_path(helped)) == NOT_ALLOWED, "it has not started"
    friend.sit(plain)
    friend.sit(helped)
    assert friend.refusal("GET", hint_path(plain)) == NOT_ALLOWED
    friend.move(helped, deal=1, trick=0, cards=friend.call("GET", hint_path(helped))["cards"])
    assert friend.refusal("GET", hint_path(helped)) == (409, "not_your_turn")


def test_no_hint_at_a_stake_even_alone_against_bots(new_player):
    player = new_player()
    table = player.open(bots=3, stake=10, pace="slow")
    assert player.state(table)["legal"]
    assert player.refusal("GET", hint_path(table)) == NOT_ALLOWED


def test_no_hint_at_a_rated_table(tmp_path):
    # A server of its own, so that no other test's player is in the quick match.
    with ForkedServer(tmp_path) as server:
        players = [Player(server.url) for _ in range(4)]
        (table,) = {player.call("POST", "/api/quick-match")["id"] for player in players}
        assert players[0].state(table)["rated"]
        for player in players:
            assert player.refusal("GET", hint_path(table)) == NOT_ALLOWED


def test_only_a_lesson_has_a_guide(new_player):
    player = new_player()
    path = f"/api/tables/{player.open(bots=3, stake=10, pace='slow')}/lesson"
    assert player.refusal("GET", path) == (404, "not_found")


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_guide_has_words_for_a_learner_who_ignores_it(new_player, language):
    player = new_player()
    player.http.headers["Accept-Language"] = language
    table = player.call("POST", "/api/lesson", pace="instant")["id"]
    assert player.state(table)["hand"] == list(lesson.lesson_deal().dealt[lesson.SEAT])
    steps = []

    def is_over_once_taught(state):
        if state["legal"] or state["phase"] == "over":
            steps.append(player.call("GET", f"/api/tables/{table}/lesson"))
            assert set(steps[-1]["cards"]) <= set(state["hand"])
        return state["phase"] == "over"

    play(table, player, until=is_over_once_taught)
    assert [step["step"] for step in steps[:2]] == ["pass", "first_trick"]
    assert steps[-1]["step"] in ("done", "moon_shot")
    assert not any("None" in step["text"] for step in steps)


def test_a_hint_is_explained_against_any_legal_move(new_player):
    player = new_player()
    table = player.open(bots=3)
    hint = player.call("GET", hint_path(table))
    assert set(hint["cards"]) | set(hint["instead"]) <= set(hint["mentioned"])
    mine = [card for card in player.state(table)["hand"] if card not in hint["cards"]][:3]
    typed = " ".join(mine).lower().replace("t", "10")
    compared = player.call("GET", f"{hint_path(table)}?instead={typed}")
    assert compared["instead"] == mine
    assert "if you pass" in compared["explanation"]
    for wrong in ("instead=ZZ", f"instead={mine[0]}", f"suggested={mine[0]},{mine[0]},{mine[0]}"):
        assert player.refusal("GET", f"{hint_path(table)}?{wrong}") == (422, "bad_request")


def test_a_deal_s_coaching_is_its_review_s_costliest_decision_and_waits_for_its_end(new_player):
    player = new_player()
    table = player.call("POST", "/api/lesson", pace="instant")["id"]
    path = f"/api/tables/{table}/coaching"
    play(table, player, until=lambda state: state["trick"] == 3)
    assert player.call("GET", f"{path}/1") == {"status": "playing", "costliest": None}
    assert player.call("GET", f"{path}/1?unasked=true")["status"] == "busy", "nothing is compiled"
    assert player.refusal("GET", f"{path}/2") == (422, "bad_request")
    assert new_player().refusal("GET", f"{path}/1") == (403, "not_seated")
    play(table, player)
    told = player.call("GET", f"{path}/1")["costliest"]
    decisions = whole_review(player.http, table, 0)["deals"][0]["decisions"]
    worst = max(decisions, key=lambda decision: decision["given_away"])
    for key in ("trick", "cards", "given_away", "explanation", "position"):
        assert told[key] == worst[key]
    assert told["best"] == worst["advice"]
    for decision in decisions:
        assert decision["verdict"] in ("best", "forced") or decision["explanation"]


def test_no_coaching_in_a_game_without_hints(new_player):
    player = new_player()
    table = player.open(bots=3, stake=10, pace="slow")
    assert player.refusal("GET", f"/api/tables/{table}/coaching/1") == NOT_ALLOWED
