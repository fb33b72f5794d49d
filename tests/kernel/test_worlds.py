from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from hearts.bots.belief import Guesser
from hearts.bots.weights import SHIPPED, loaded
from hearts.kernel.belief_features import belief_inputs
from hearts.kernel.deals import ALL_CARDS
from hearts.kernel.views import from_view
from hearts.kernel.worlds import draw
from support.kernel_deals import any_positions


def test_every_world_fits_all_that_the_seat_knows():
    rng = np.random.default_rng(0)
    for view, truth in any_positions(25):
        worlds = Guesser(loaded(SHIPPED), from_view(view), rng).draw(8)
        hands, giver = worlds["hand"], (view.seat - truth["offset"][0]) % 4
        assert (hands.sum(axis=1) + worlds["gone"] == ALL_CARDS).all()
        assert (np.bitwise_count(hands | worlds["played"]) == 13).all()
        assert (hands[:, view.seat] == truth["hand"][0, view.seat]).all()
        assert not (hands & truth["barred"]).any()
        if view.received:
            takers = np.roll(hands | worlds["played"], -truth["offset"][0], axis=1)
            assert (np.bitwise_count(worlds["passed"] & takers) == 3).all()
            for seat in (view.seat, giver):
                assert (worlds["passed"][:, seat] == truth["passed"][0, seat]).all()


def test_a_worlds_chance_is_the_product_of_its_cards_odds():
    view = next(v for v, _ in any_positions(30) if len(v.plays) == 48 and v.direction == "none")
    deal, rng = from_view(view), np.random.default_rng(0)
    cards, odds = belief_inputs(deal, np.zeros(1, np.int64))[1], rng.uniform(0.2, 2, (3, 3))
    rivals = (view.seat + np.arange(1, 4)) % 4
    drawn = Counter(map(tuple, draw(deal, cards, odds, 20_000, rng)["hand"][:, rivals]))
    weights = {
        tuple(1 << cards[list(order)]): odds[list(order), range(3)].prod()
        for order in permutations(range(3))
    }
    for hands, weight in weights.items():
        assert drawn[hands] / 20_000 == pytest.approx(weight / sum(weights.values()), abs=0.015)
