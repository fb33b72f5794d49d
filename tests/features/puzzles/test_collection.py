"""The shipped file, and the making of a puzzle."""

import subprocess
import sys
from collections import Counter
from datetime import date, timedelta
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from hearts import Game, View, bots
from hearts.bots.moves import equal_cards
from hearts.engine.cards import Card
from hearts.features.puzzles import collection
from hearts.features.puzzles.finding import promising_positions
from hearts.features.puzzles.making import make_puzzle
from hearts.features.puzzles.puzzle import puzzle_id, read_puzzle, write_puzzle
from hearts.lab.arena.protocol import read_request
from hearts.web.clue_words import CLUES, CONSEQUENCES
from hearts.web.explaining import explanation_text, seat_names
from hearts.web.i18n import LANGUAGES

SCRIPT = Path(__file__).parents[3] / "scripts" / "puzzles.py"
PUZZLES = [read_puzzle(line.text) for line in collection.shipped().values()]
OPENING = [(2, "2C"), (3, "4C"), (0, "3C"), (1, "AC"), (1, "TD"), (2, "QS"), (3, "5D")]


def with_diamonds(cards):
    """Last to play, with the queen on the table under the 10 of diamonds."""
    return View.of(0, "none", f"3C 5C 6C 7C 2H 5H 9H KH 4S 5S {cards}", plays=OPENING)


def test_there_are_two_thousand_of_many_themes_and_each_difficulty():
    assert len(PUZZLES) == len(collection.FILE.read_text().splitlines()) >= 2000
    assert len(collection.themes()) >= 7
    assert min(len(collection.ids_of(theme)) for theme in collection.themes()) >= 20
    levels = Counter(collection.difficulty_of(puzzle.first_rating) for puzzle in PUZZLES)
    assert min(levels[level] for level in collection.TYPICAL_RATING) >= 150


def test_each_has_one_answer_and_a_reason_against_every_other_legal_card():
    solved, casual = 0, bots.load("casual", 5)
    for puzzle in PUZZLES:
        view = read_request(puzzle.position)
        assert write_puzzle(puzzle) == collection.shipped()[puzzle.id].text
        assert tuple(sorted(puzzle.best)) == equal_cards(view)[puzzle.best[0]]
        assert tuple(sorted([*puzzle.best, *puzzle.wrong])) == view.legal
        assert next(iter(puzzle.wrong.values())).why["clue"]
        seen = {*view.hand, *view.passed, *(card for _, card in view.plays), "QS"}
        for cost, why in puzzle.wrong.values():
            assert cost >= 1
            assert why["consequence"]["code"] in CONSEQUENCES
            assert not why["clue"] or why["clue"]["code"] in CLUES
            assert set(why["cards"]) <= seen
        solved += casual.choose_card(view) in puzzle.best
    assert solved < 0.6 * len(PUZZLES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_stored_explanation_can_still_be_put_into_words(language):
    whys = [why for puzzle in PUZZLES for _, why in puzzle.wrong.values()]
    kinds = {(why["consequence"]["code"], (why["clue"] or {}).get("code")): why for why in whys}
    for why in kinds.values():
        text = explanation_text(language, why, seat_names(language, 0))
        assert text.endswith(".")
        assert "%(" not in text


def test_an_id_depends_on_the_position_alone():
    assert puzzle_id("abc") == "ba7816bf8f"  # The start of SHA-256's published example.


def test_a_year_of_days_has_no_puzzle_twice():
    year = [date(2040, 1, 1) + timedelta(days=day) for day in range(366)]
    assert len(set(map(collection.id_of_day, year))) == len(year)


def test_a_plain_blunder_makes_a_puzzle_that_equal_cards_solve():
    puzzle = make_puzzle(with_diamonds("3D 4D QD"), Card("QD"))
    assert (set(puzzle.best), list(puzzle.wrong), puzzle.theme) == ({"3D", "4D"}, ["QD"], "queen")
    assert read_puzzle(write_puzzle(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("view", "played"),
    [
        pytest.param(with_diamonds("3D 4D QD"), Card("4D"), id="the move was right"),
        pytest.param(with_diamonds("3D 4D QD"), None, id="no bot is tempted"),
        pytest.param(with_diamonds("6D 8D QD"), Card("QD"), id="two cards are about as good"),
        pytest.param(with_diamonds("JD QD KD"), Card("QD"), id="there is no choice"),
        pytest.param(Game(seed=1).next_deal().view(0), None, id="a pass"),
    ],
)
def test_what_makes_no_puzzle(view, played):
    assert make_puzzle(view, played) is None


def test_a_seed_finds_the_same_positions():
    first, again, other = (list(islice(promising_positions(seed), 2)) for seed in (3, 3, 4))
    assert first == again != other


@pytest.mark.slow
def test_making_the_file_again_keeps_its_ids(tmp_path):
    plain = [puzzle for puzzle in PUZZLES if min(cost for cost, _ in puzzle.wrong.values()) > 8]
    some = {puzzle.id: puzzle for puzzle in Random(1).sample(plain, 6)}
    file = tmp_path / "puzzles.tsv"
    file.write_text("".join(f"{write_puzzle(puzzle)}\r\n" for puzzle in some.values()))
    subprocess.run([sys.executable, SCRIPT, "--again", file, "--out", file], check=True)
    made = [read_puzzle(line) for line in file.read_text().splitlines()]
    assert made
    assert all(set(puzzle.best) == set(some[puzzle.id].best) for puzzle in made)
