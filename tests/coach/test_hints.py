import subprocess
import sys
from itertools import islice

import pytest

from hearts import Game, View
from hearts.coach.hints import hint
from support.bot_cases import ordinary_decisions, with_hidden_cards_swapped


def test_a_hint_ducks_the_queen_and_says_why():
    plays = [(2, "2C"), (3, "4C"), (0, "3C"), (1, "AC"), (1, "TD"), (2, "QS"), (3, "5D")]
    view = View.of(0, "none", "3C 5C 6C 7C 4D QD 2H 5H 9H KH 4S 5S 6S", plays=plays)
    assert hint(view) == (("4D",), ("stays_under", "TD", None))


def test_hidden_cards_change_no_hint():
    for deal, view in islice(ordinary_decisions(5), 0, 56, 11):
        assert hint(view) == hint(with_hidden_cards_swapped(deal, view.seat).view(view.seat))


def test_there_is_no_hint_without_a_decision():
    deal = Game(seed=1).next_deal(direction="none")
    with pytest.raises(ValueError, match="nothing to decide"):
        hint(deal.view((deal.turn + 1) % 4))


def test_the_coach_loads_no_numeric_library_until_it_thinks():
    code = "import sys; from hearts.coach import daily, hints, lesson, review; print(*sys.modules)"
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
