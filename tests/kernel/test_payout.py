import numpy as np
import pytest

from hearts import settle
from hearts.kernel.deals import by_seat
from hearts.kernel.payout import outcomes
from hearts.kernel.random_deals import play_randomly, shuffled
from hearts.kernel.scoring import scores


def finished(size, totals, rng, target=100):
    deals = shuffled(size, rng)
    by_seat(deals, "totals")[:], deals["target"] = totals, target
    play_randomly(deals, rng)
    return deals


@pytest.mark.parametrize(("totals", "target"), [((99, 99, 98, 97), 100), ((0, 0, 0, 0), 1)])
def test_the_payout_of_a_finished_game_is_the_settlement(totals, target):
    deals = finished(500, totals, np.random.default_rng(0), target)
    expected = [list(settle(tuple(row), 1)) for row in (scores(deals) + totals).tolist()]
    assert outcomes(deals)[0].tolist() == expected


def test_at_the_start_of_a_game_the_gain_is_the_mean_score_less_ones_own():
    deals = finished(200, 0, np.random.default_rng(0))
    points = scores(deals)
    np.testing.assert_allclose(outcomes(deals)[1], points.mean(axis=1, keepdims=True) - points)


@pytest.mark.parametrize("start", [(0, 10, 20, 30), (40, 75, 55, 60), (92, 50, 60, 88)])
def test_the_expected_payout_is_near_that_of_games_played_to_the_end(start):
    rng = np.random.default_rng(0)
    deals = finished(3000, start, rng)
    totals = scores(deals) + start
    while (going := totals.max(axis=1) < 100).any():
        totals[going] += scores(finished(going.sum(), 0, rng))
    paid = np.sign(totals[:, None, :] - totals[:, :, None]).sum(axis=2)
    np.testing.assert_allclose(outcomes(deals)[0].mean(axis=0), paid.mean(axis=0), atol=0.15)
