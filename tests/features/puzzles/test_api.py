import json
import re

import pytest

from hearts import Rules
from hearts.features.puzzles import collection
from hearts.lab.arena.protocol import read_request
from support.clients import http_client, play, refused
from support.deals import SHAPES, hands_with
from support.reviews import whole_review


def days_later(server, days):
    server.kill()  # A running server would live through every second.
    server.clock.advance(days * 24 * 3600 + 1)
    server.start()


def next_puzzle(player, query=""):
    posed = player.call("GET", f"/api/puzzles/next{query}")
    puzzle = collection.shipped_puzzle(posed["id"])
    assert posed == {"id": puzzle.id, "position": puzzle.position}
    return puzzle


def answer(player, key, *cards):
    return player.call("POST", f"/api/puzzles/{key}/answers", cards=cards)


def first_that(wanted):
    return next(filter(wanted, map(collection.shipped_puzzle, collection.shipped())))


def test_only_a_first_answer_moves_the_ratings(new_player):
    player = new_player()
    puzzle = next_puzzle(player)
    assert next_puzzle(player) == puzzle
    missed = answer(player, puzzle.id, list(puzzle.wrong)[-1].lower())
    assert (missed["solved"], missed["best"]) == (False, [puzzle.best[0]])
    assert missed["rating"] == 1400 + missed["rating_change"] < 1400
    assert missed["puzzle_rating"] > puzzle.first_rating

    again = answer(player, puzzle.id, *missed["best"])
    assert (again["solved"], again["rating_change"]) == (True, None)
    assert (again["rating"], again["puzzle_rating"]) == (missed["rating"], missed["puzzle_rating"])
    second = next_puzzle(player)
    solved = answer(player, second.id, second.best[-1])
    assert solved["rating"] > missed["rating"]

    kept = player.call("GET", "/api/me/export")["puzzles"]
    assert kept["rating"] == solved["rating"]
    assert {each["puzzle_id"]: each["solved"] for each in kept["answers"]} == {
        puzzle.id: False,
        second.id: True,
    }
    assert f"<strong>{solved['rating']}</strong>" in player.http.get("/profile").text


def test_each_card_gets_its_own_explanation_in_the_callers_language(new_player):
    player = new_player()
    puzzle = first_that(lambda each: len(each.best) > 1 and len(each.wrong) > 2)
    for card in read_request(puzzle.position).legal:
        result = answer(player, puzzle.id, card)
        assert result["solved"] == (card in puzzle.best) == (result["best"] == [card])
        face = card[0].replace("T", "10") + "♣♦♥♠"["CDHS".index(card[1])]
        assert face in result["explanation"]
    player.http.headers["Accept-Language"] = "es"
    assert answer(player, puzzle.id, card)["explanation"] != result["explanation"]


def test_the_page_holds_no_trace_of_the_answer(server):
    puzzle = first_that(lambda each: len(each.wrong) > 2)
    page = http_client(server.url).get(f"/puzzles/{puzzle.id}").text
    shown = json.loads(re.search("data-puzzle='(.*?)'", page)[1])
    view = read_request(puzzle.position)
    assert (shown.pop("hand"), shown.pop("legal")) == (list(view.hand), list(view.legal))
    assert not [card for card in view.legal if card not in view.received and card in str(shown)]
    assert " selected>" not in re.sub('value="" selected>', "", page)


def test_a_bad_answer_is_refused_and_does_not_count(new_player, server):
    player = new_player()
    puzzle = first_that(lambda p: (v := read_request(p.position)).trick and v.legal != v.hand)
    view, path = read_request(puzzle.position), f"/api/puzzles/{puzzle.id}/answers"
    barred = min(set(view.hand) - set(view.legal))
    for cards, refusal in [
        ([], (409, "play_one_card")),
        (view.legal, (409, "play_one_card")),
        (["queen"], (422, "bad_card")),
        ([view.plays[0].card], (409, "card_not_held")),
        ([barred], (409, "must_follow_suit")),
        (7, (422, "bad_request")),
    ]:
        assert player.refusal("POST", path, cards=cards) == refusal
    assert refused(http_client(server.url).post(path, json={"cards": puzzle.best}))[0] == 401
    for key in ("0123456789", "%00"):
        assert player.refusal("GET", f"/api/puzzles/{key}") == (404, "unknown_puzzle")
    assert answer(player, puzzle.id, puzzle.best[0])["rating_change"] > 0


def test_a_theme_and_a_difficulty_can_be_chosen(new_player):
    player = new_player()
    for theme in collection.themes():
        assert next_puzzle(player, f"?theme={theme}&difficulty=").theme == theme
    for level in collection.TYPICAL_RATING:
        rating = next_puzzle(player, f"?difficulty={level}").first_rating
        assert collection.difficulty_of(rating) == level
    assert player.refusal("GET", "/api/puzzles/next?theme=bridge") == (422, "bad_request")
    for theme in ("pass", "mine"):
        assert player.refusal("GET", f"/api/puzzles/next?theme={theme}") == (404, "no_puzzle")
        assert "Nothing to solve" in player.http.get(f"/puzzles?theme={theme}").text


def test_todays_puzzle_is_everyones_and_changes_at_midnight(server, new_player):
    player, stranger = new_player(), http_client(server.url)
    today = stranger.get("/api/puzzles/daily").json()
    assert today["id"] in player.http.get("/puzzles/daily").text
    assert "/puzzles/daily" in stranger.get("/").text
    answer(player, today["id"], collection.shipped_puzzle(today["id"]).best[0])
    assert "Solved" in player.http.get("/").text
    days_later(server, 1)
    assert stranger.get("/api/puzzles/daily").json() != today
    assert "Solved" not in player.http.get("/").text


@pytest.mark.slow
def test_a_mistake_from_a_real_game_comes_back_three_days_later(server, new_player):
    player, other = new_player(), new_player()
    # Seat 1 wins the first trick and must lead a diamond, on which seat 2 throws the queen.
    hands = (
        "3C 4C 5C 2D AD 2H 3H 4H 5H 2S 3S 4S 5S",
        "AC 3D 4D 5D 6D 7D 8D 9D TD JD QD KD 6H",
        "2C 6C 7C 8C 7H 8H 9H TH 6S 7S 8S 9S QS",
        "9C TC JC QC KC JH QH KH AH TS JS KS AS",
    )
    server.deal([hand.split() for hand in hands])
    table = player.open(bots=3, rules={"target": 1, "passing": "none"})
    play(table, player, until=lambda state: "AD" in state["legal"])
    player.move(table, deal=1, trick=2, cards=["AD"])
    play(table, player)
    review = whole_review(player.http, table, 0)
    made = {d["position"]: d for deal in review["deals"] for d in deal["decisions"] if "why" in d}
    assert player.refusal("GET", "/api/puzzles/next?theme=mine") == (404, "no_puzzle")

    days_later(server, 3)
    posed = player.call("GET", "/api/puzzles/next?theme=mine")
    assert made[posed["position"]]["cards"] == ["AD"]
    assert player.call("GET", "/api/puzzles/next")["position"] in made
    assert other.refusal("GET", f"/api/puzzles/{posed['id']}") == (404, "unknown_puzzle")
    assert f"/tables/{table}/review" in player.http.get(f"/puzzles/{posed['id']}").text
    result = answer(player, posed["id"], *made[posed["position"]]["cards"])
    assert (result["solved"], result["rating_change"]) == (False, None)
    assert result["explanation"] == result["wrong"][0]["explanation"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "leader", "heading"),
    [
        ("three", "KD 2H 3H 4H 5H 6H 7H", "Right"),
        ("five", "", "2nd right"),
        ("partners", "KD 2D 2H", "Across"),
    ],
)
def test_a_mistake_comes_back_from_any_table(server, new_player, shape, leader, heading):
    player, rules = new_player(), {"target": 1, "passing": "none", **SHAPES[shape]}
    # As above: seat 1 must lead a diamond, and seat 2 has none.
    known = "3D AD 2S", f"AC 4D 5D 6D 7D 8D 9D TD JD QD {leader}", "QS KC", "" if leader else "KD"
    server.deal(hands_with(*known, rules=Rules(**rules)))
    table = player.open(bots=Rules(**rules).players - 1, level="casual", rules=rules)
    play(table, player, until=lambda state: "AD" in state["legal"])
    player.move(table, deal=1, trick=2, cards=["AD"])
    play(table, player)
    whole_review(player.http, table, 0)
    assert player.call("GET", "/api/me/progress")["given_away"] > 1

    days_later(server, 3)
    posed = player.call("GET", "/api/puzzles/next?theme=mine")
    assert read_request(posed["position"]).rules == Rules(**rules)
    assert f'<th scope="col">{heading}</th>' in player.http.get(f"/puzzles/{posed['id']}").text
    wrong = answer(player, posed["id"], read_request(posed["position"]).legal[0])["wrong"]
    assert wrong[0]["explanation"]
