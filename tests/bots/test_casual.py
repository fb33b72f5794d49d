from itertools import islice

import pytest

from hearts import Rules, View, bots
from hearts.engine.rules import STANDARD
from support.bot_cases import CASES

casual = bots.load("casual")
JACK = Rules(jack_of_diamonds=True)


def passes(hand, rules=STANDARD):
    return " ".join(casual.choose_pass(View.of(0, "left", hand, rules=rules)))


def plays(hand, history, rules=STANDARD):
    """What seat 0 plays from the hand that it was dealt, after plays such as "1:2C"."""
    so_far = [(int(play[0]), play[2:]) for play in history.split()]
    return casual.choose_card(View.of(0, "none", hand, plays=so_far, rules=rules))


@pytest.mark.parametrize("case", CASES)
def test_it_does_what_players_expect(case):
    for view, acceptable in islice(CASES[case](seed=1), 25):
        assert set(acceptable) < set(view.legal)
        assert casual.choose_card(view) in acceptable, view


def test_it_passes_high_spades_that_have_few_guards():
    assert passes("3C 4C 9C 2D 7D AD 2H KH AH 4S QS KS AS") == "QS KS AS"


def test_it_keeps_a_well_guarded_queen_and_passes_its_highest_hearts():
    assert passes("3C 4C 2D 7D 2H QH KH AH 2S 4S 6S 9S QS") == "QH KH AH"


def test_it_keeps_the_jack_of_diamonds_only_when_it_scores():
    hand = "3C 4C 5C 6C JD 2H 3H 4H 2S 3S 4S 5S 6S"
    assert "JD" in passes(hand)
    assert "JD" not in passes(hand, JACK)


def test_it_sheds_its_highest_club_on_the_first_trick():
    assert plays("3C 9C AC 2D 7D AD 2H 5H 9H 4S 5S 6S KS", "3:2C") == "AC"


@pytest.mark.parametrize(
    "history", ["3:2C 0:3C 1:4C 2:AC 2:2S 3:3S", "2:2C 3:4C 0:3C 1:AC 1:2S 2:3S 3:5S"]
)
def test_it_takes_no_spade_trick_with_the_ace_while_the_queen_is_out(history):
    assert plays("3C 2D 3D 7D 8D 9D AD 2H 5H 9H KH 4S AS", history) == "4S"


def test_it_ducks_the_queen_when_last_to_play():
    history = "2:2C 3:4C 0:3C 1:AC 1:TD 2:QS 3:5D"
    assert plays("3C 5C 6C 7C 4D QD 2H 5H 9H KH 4S 5S 6S", history) == "4D"


def test_it_takes_the_jack_of_diamonds_when_it_scores():
    history = "2:2C 3:4C 0:3C 1:AC 1:TD 2:JD 3:5H"
    hand = "3C 5C 6C 7C 4D QD 2H 6H 9H KH 4S 5S 6S"
    assert plays(hand, history) == "4D"
    assert plays(hand, history, JACK) == "QD"
