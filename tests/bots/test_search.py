import numpy as np
import pytest

from hearts import Deal, Game, bots
from hearts.bots.search import evaluate, preferences
from hearts.bots.strong import moon_stoppers
from support.kernel_deals import any_deal, any_positions, in_step

VIEW = Game(seed=4).next_deal().view(2)


def test_preferences_are_chances_of_legal_moves_led_by_the_card_that_strong_plays():
    for view, _ in any_positions(2):
        chances = preferences(view)
        assert list(chances.values()) == sorted(chances.values(), reverse=True)
        assert all(set(move) <= set(view.legal) for move in chances)
        if view.is_passing:
            assert all(len(set(move)) == 3 for move in chances)
            assert 0.5 < sum(chances.values()) < 1.001
        else:
            assert sum(chances.values()) == pytest.approx(1)
            card = bots.load("strong").choose_card(view)
            assert next(iter(chances)) == (card,) or card in moon_stoppers(view)


def test_all_candidates_meet_the_same_worlds_and_a_seed_repeats_them():
    moves = [VIEW.hand[:3], VIEW.hand[-3:], VIEW.hand[:3]]
    scores = evaluate(VIEW, moves, 20, seed=1).scores
    assert scores.shape == (3, 20, 4)
    assert (scores[0] == scores[2]).all()
    assert (scores[0] != scores[1]).any()
    assert (scores == evaluate(VIEW, moves, 20, seed=1).scores).all()
    assert (scores != evaluate(VIEW, moves, 20, seed=2).scores).any()


def test_the_last_card_has_one_outcome_which_is_the_engines():
    for seed in range(10):
        deal: Deal = any_deal(seed)
        *_, (view, _) = in_step(deal, seed)
        outcomes = evaluate(view, view.legal, 3, seed)
        assert (outcomes.scores == deal.scores).all()
        np.testing.assert_allclose(outcomes.payouts.sum(axis=2), 0, atol=1e-5)


@pytest.mark.parametrize(
    "move", [VIEW.hand[:2], VIEW.hand[:1] * 3, Game(seed=4).next_deal().hands[0][:3]]
)
def test_an_illegal_candidate_is_refused(move):
    with pytest.raises(ValueError, match="not a legal move of seat 2"):
        evaluate(VIEW, [move], 1)
