from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from hearts.bots.belief import Guesser
from hearts.bots.weights import shipped
from hearts.kernel.belief_features import belief_inputs
from hearts.kernel.deals import by_seat
from hearts.kernel.views import from_view
from hearts.kernel.worlds import draw
from support.deals import SHAPES
from support.kernel_deals import any_positions


@pytest.mark.parametrize("shape", SHAPES)
def test_every_world_fits_all_that_the_seat_knows(shape):
    rng = np.random.default_rng(0)
    for view, truth in any_positions(7, shape):
        worlds = Guesser(shipped(view.rules), from_view(view), rng).draw(8)
        hands, giver = (
            by_seat(worlds, "hand"),
            (view.seat - truth["offset"][0]) % view.rules.players,
        )
        assert (hands.sum(axis=1) + worlds["gone"] == truth["deck"]).all()
        assert (np.bitwise_count(hands | by_seat(worlds, "played")) == view.rules.tricks).all()
        assert (hands[:, view.seat] == truth["hand"][0, view.seat]).all()
        assert not (hands & by_seat(truth, "barred")).any()
        if view.received:
            takers = np.roll(hands | by_seat(worlds, "played"), -truth["offset"][0], axis=1)
            assert (np.bitwise_count(by_seat(worlds, "passed") & takers) == 3).all()
            for seat in (view.seat, giver):
                assert (worlds["passed"][:, seat] == truth["passed"][0, seat]).all()


@pytest.mark.parametrize(("shape", "each"), [("three", 3), ("four", 2), ("five", 1)])
def test_a_worlds_chance_is_the_product_of_its_cards_odds(shape, each):
    views = (view for view, _ in any_positions(30, shape) if view.direction == "none")
    view = next(view for view in views if len(view.hand) == each and not view.trick)
    deal, rng, players = from_view(view), np.random.default_rng(0), view.rules.players
    cards = belief_inputs(deal, np.zeros(1, np.int64))[1]
    odds, rivals = rng.uniform(0.2, 2, (len(cards), players - 1)), np.arange(players - 1)
    hands = draw(deal, cards, odds, 20_000, rng)["hand"][:, (view.seat + 1 + rivals) % players]
    drawn = Counter(map(tuple, hands))
    weights = {
        tuple((1 << cards) @ np.equal.outer(holders, rivals)): odds[
            range(len(cards)), holders
        ].prod()
        for holders in permutations(rivals.repeat(each))
    }
    assert set(drawn) <= set(weights)
    for hands, weight in weights.items():
        assert drawn[hands] / 20_000 == pytest.approx(weight / sum(weights.values()), abs=0.012)
