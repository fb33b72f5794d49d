import json
import re
from dataclasses import replace
from itertools import islice

import pytest
from typer.testing import CliRunner

from hearts import Game, Record, Rules, View, bots
from hearts.cli.app import app
from hearts.coach.hints import hint
from hearts.coach.review import costliest, decisions_of, review_deal, review_decision
from hearts.engine.cards import parse_cards
from hearts.engine.record import Player
from support.bot_cases import decisions, ordinary_decisions, with_hidden_cards_swapped

QUEEN_ON_THE_TABLE = View.of(
    0,
    "none",
    "3C 5C 6C 7C 4D QD 2H 5H 9H KH 4S 5S 6S",
    plays=[(2, "2C"), (3, "4C"), (0, "3C"), (1, "AC"), (1, "TD"), (2, "QS"), (3, "5D")],
)


@pytest.fixture(scope="module")
def record():
    game = Game(Rules(target=1, jack_of_diamonds=True), seed=3)
    list(decisions(game.next_deal(), [bots.load("random", 1)] * 4))
    return Record(game, (Player(None, "easy"), Player("Ana"), Player("Bo"), Player(None, "easy")))


@pytest.fixture(scope="module")
def review(record):
    return review_deal(record, 1, 1)


def test_a_review_covers_the_pass_and_every_card(record, review):
    turns = list(decisions_of(record.game.deals[0], 1))
    assert [decision["trick"] for decision in review["decisions"]] == list(range(14))
    assert review["points"] == record.game.totals[1]
    for (view, played), decision in zip(turns, review["decisions"], strict=True):
        considered = decision["choices"]
        assert decision["cards"] == list(played)
        assert decision["best"] == considered[0]["cards"]
        assert considered[0]["expected"] == min(choice["expected"] for choice in considered)
        above_best = decision["expected"] - considered[0]["expected"]
        assert decision["cost"] == pytest.approx(above_best, abs=0.02)
        assert (decision["verdict"] == "forced") == (len(view.legal) == 1)
        assert decision["verdict"] != "mistake" or decision["cost"] > decision["noise"]
        assert view.is_passing or {choice["cards"][0] for choice in considered} == set(view.legal)


def test_taking_the_queen_needlessly_is_a_mistake():
    decision = review_decision(QUEEN_ON_THE_TABLE, parse_cards("QD"))
    assert (decision["verdict"], decision["best"]) == ("mistake", ["4D"])
    assert 8 < decision["cost"] < 16
    assert decision["reason"] == {"code": "stays_under", "card": "TD", "suit": None}
    assert review_decision(QUEEN_ON_THE_TABLE, parse_cards("4D"))["verdict"] == "best"


def test_taking_points_is_no_mistake_when_ducking_would_end_the_game_with_us_third():
    history = """
        1:2C 2:3C 3:4C 0:5C  0:6C 1:7C 2:8C 3:9C  3:TC 0:JC 1:QC 2:KC  2:2S 3:3S 0:4S 1:5S
        1:6S 2:7S 3:KS 0:QS  3:8S 0:AH 1:9S 2:TS  2:2D 3:3D 0:5D 1:6D  1:7D 2:8D 3:KD 0:9D
        3:4H 0:5H 1:6H 2:7H  2:8H 3:9H 0:TH 1:JH  1:AD 2:QH 3:KH 0:JD  1:TD 2:2H 3:3H
    """
    plays = [(int(play[0]), play[2:]) for play in history.split()]
    view = View.of(0, "none", "5C 6C JC 4D 5D 9D JD QD 5H TH AH 4S QS", plays=plays)
    level = review_decision(view, parse_cards("QD"))
    # Ducking ends the game at 51, 100, 50, 50; taking the two hearts plays on.
    late = review_decision(replace(view, totals=(51, 92, 45, 37)), parse_cards("QD"))
    assert level["cost"] == late["cost"] == 2
    assert (level["given_away"], late["given_away"]) == (pytest.approx(2, abs=0.1), 0)
    assert (level["verdict"], level["best_for_game"]) == ("mistake", None)
    assert (late["verdict"], late["best_for_game"]) == ("best_for_game", ["QD"])
    assert hint(replace(view, totals=(51, 92, 45, 37))).cards == ("QD",) != hint(view).cards


def test_hidden_cards_change_no_judgement():
    for deal, view in islice(ordinary_decisions(6), 0, 56, 27):
        move = view.legal[: 3 if view.is_passing else 1]
        other = with_hidden_cards_swapped(deal, view.seat).view(view.seat)
        assert review_decision(view, move) == review_decision(other, move)


def test_the_costliest_leave_out_what_was_best_for_the_game():
    verdicts = [("fine", 0.4), ("best_for_game", 9), ("mistake", 3), ("best", 0)]
    judged = [{"verdict": verdict, "cost": cost} for verdict, cost in verdicts]
    worst = costliest([{"deal": 1, "decisions": judged}, {"deal": 2, "decisions": judged}])
    assert [(decision["deal"], decision["cost"]) for decision in worst] == [
        (1, 3),
        (2, 3),
        (1, 0.4),
    ]


@pytest.mark.parametrize(("number", "seat"), [(0, 0), (2, 0), (1, 4)])
def test_a_deal_or_seat_that_is_not_there_is_refused(record, number, seat):
    with pytest.raises(ValueError, match=r"no deal|a seat is"):
        review_deal(record, number, seat)


def test_the_command_prints_the_same_review_for_the_first_person(record, review):
    result = CliRunner().invoke(app, "review - --json", input=record.to_json())
    whole = json.loads(result.stdout)
    assert whole["deals"] == [review]
    assert (whole["given_away"], whole["luck"]) == (review["given_away"], review["luck"])


def test_the_command_prints_tables(record, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(record.to_json(), encoding="utf-8-sig")
    output = CliRunner().invoke(app, ["review", str(path), "--seat", "2"]).stdout
    assert f"Deal 1: seat 2 scored {record.game.totals[2]}" in output
    assert re.search(r"Points given away: \d+\.\d\. Luck (cost|saved) \d+\.\d\.", output)
    assert output.split("Costliest decisions")[1].count("instead of") == 3
    assert any(suit in output for suit in "♣♦♥♠"), "they are explained"


def test_the_command_names_the_deal_and_move_of_an_illegal_record(record):
    data = record.to_dict()
    data["deals"][0]["plays"][9] = "2C"
    result = CliRunner().invoke(app, "review -", input=json.dumps(data))
    assert result.exit_code == 1
    assert "deal 1, trick 3, move 10" in result.stderr
