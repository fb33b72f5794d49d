import numpy as np
import pytest

from hearts.bots import weights
from hearts.lab.training import optimiser
from hearts.lab.training.gradients import add_scorer_gradients
from hearts.lab.training.selfplay import policy_slopes, sample

STARTS = np.array([0, 3, 5, 9])


def test_backpropagation_matches_finite_differences_of_the_policy_loss():
    rng = np.random.default_rng(0)
    shapes = [(5, 6), (6, 6), (6, 4), (3, 4), (4, 5), (5, 1)]
    scorer = weights.scorer([rng.standard_normal(shape, np.float32) * 0.6 for shape in shapes])
    tables, cards = rng.standard_normal((3, 5), np.float32), rng.standard_normal((9, 3), np.float32)
    chosen, advantages = np.array([1, 3, 8]), np.float32([2, -1, 0.5])

    def chances():
        trace = scorer.run(tables, cards, STARTS)
        return trace, sample(trace.output, STARTS, np.zeros(3, np.float32))[0]

    def loss():
        odds = chances()[1].astype(float)
        return -advantages @ np.log(odds[chosen]) + 0.3 * odds @ np.log(odds)

    trace, odds = chances()
    sums = [np.zeros_like(layer) for layer in scorer.layers]
    add_scorer_gradients(
        scorer, trace, policy_slopes(odds, STARTS, chosen, advantages, 0.3)[0], sums
    )
    for layer, gradient in zip(scorer.layers, sums, strict=True):
        assert np.abs(gradient).max() > 0.01
        for index in np.ndindex(layer.shape):
            layer[index] += 1e-3
            higher = loss()
            layer[index] -= 2e-3
            lower = loss()
            layer[index] += 1e-3
            assert gradient[index] == pytest.approx((higher - lower) / 2e-3, abs=5e-3)


def test_cards_are_sampled_by_their_softmax():
    logits = np.log(np.float32([[1], [3], [6]] * 1000))
    dice = np.linspace(0, 1, 1000, endpoint=False, dtype=np.float32) + np.float32(5e-4)
    chosen = sample(logits, np.arange(0, 3001, 3), dice)[1]
    assert np.bincount(chosen % 3).tolist() == [100, 300, 600]


def test_the_optimiser_solves_a_badly_conditioned_problem():
    rng = np.random.default_rng(0)
    inputs = np.float32(rng.normal(size=(200, 8)) * np.logspace(0, -2, 8) @ rng.normal(size=(8, 8)))
    answer, layer = np.float32(rng.uniform(-1, 1, (8, 3))), np.zeros((8, 3), np.float32)
    states = [optimiser.new_state(layer)]
    for step in range(400):
        gradient = inputs.T @ inputs @ (layer - answer)
        optimiser.descend([layer], [gradient], states, step, 0.05 * (1 - step / 400), decay=0.01)
    assert np.abs(inputs @ (layer - answer)).max() < 0.02
