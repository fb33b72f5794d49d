import random

import pytest

from hearts.engine.cards import DECK
from support.fairness import card_against_seat, upper_tail


def test_cards_fall_evenly_to_the_seats():
    _, chance = card_against_seat(10_000)
    assert 0.001 < chance < 0.999


def test_the_same_test_catches_a_shuffle_that_is_off_by_one():
    def never_in_place(*key):
        rng, deck = random.Random(str(key)), list(DECK)
        for last in range(51, 0, -1):
            chosen = rng.randrange(last)
            deck[last], deck[chosen] = deck[chosen], deck[last]
        return [deck[start : start + 13] for start in range(0, 52, 13)]

    assert card_against_seat(10_000, shuffle=never_in_place)[1] < 1e-6


@pytest.mark.parametrize(("statistic", "degrees"), [(3.841, 1), (11.070, 5), (37.652, 25)])
def test_the_tail_agrees_with_printed_tables(statistic, degrees):
    assert upper_tail(statistic, degrees) == pytest.approx(0.05, abs=1e-4)
