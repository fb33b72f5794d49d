"""Teaches the critic alone what every seat can expect when the policy plays its first choices.

A search asks about positions after moves that the policy would not make, so some moves here are
such. What follows one is not counted for the positions before it.
"""

import numpy as np

from hearts.bots.network import Layers, activations
from hearts.bots.policy import POINTS_A_UNIT, best_rows, by_network, undecided
from hearts.bots.weights import Weights, scorer
from hearts.kernel.critic_features import critic_inputs
from hearts.kernel.deals import Deals, clockwise, step
from hearts.kernel.features import observe
from hearts.lab.training.deals import rewards
from hearts.lab.training.gradients import add_gradients
from hearts.lab.training.selfplay import make_sampled_moves, sample

_LAMBDA = 0.85  # From one seat's decision to the next seat's.
_SHARE_OF_TRIES, _HEAT_OF_A_TRY = 0.1, 5.0


def learn(weights: Weights, deals: Deals, rng: np.random.Generator) -> tuple[Layers, float]:
    """Play `deals` out. Gives the gradients of the squared error, and its root mean in points."""
    policy, critic, turns = scorer(weights["policy"]), weights["critic"], []
    for waiting in undecided(deals):
        which, strangers = by_network(deals, waiting)
        if len(strangers):
            make_sampled_moves(scorer(weights["strangers"]), deals, strangers, rng)
        tables, options, cards, starts = observe(deals, which)
        logits, best = policy.run(tables, options, starts).output, np.empty_like(which)
        best_rows(logits, starts, best)
        tried = sample(logits / _HEAT_OF_A_TRY, starts, rng.random(len(which), np.float32))[1]
        chosen = np.where(rng.random(len(which)) < _SHARE_OF_TRIES, tried, best)
        seats = clockwise(deals)[which]
        values = activations(critic, critic_inputs(deals, which, tables))
        turns.append((which[:, None], seats, values, (chosen == best)[:, None]))
        step(deals, which, cards[chosen])

    sums = [np.zeros_like(layer) for layer in critic]
    returns, squares, size = rewards(deals) / np.float32(POINTS_A_UNIT), 0.0, 0
    for rows, seats, values, is_usual in reversed(turns):
        errors = (returns[rows, seats] - values[-1]) * is_usual
        returns[rows, seats] = values[-1] + _LAMBDA * errors
        add_gradients(critic, values, -errors, sums)
        squares += float(np.square(errors).sum())
        size += errors.size
    return sums, POINTS_A_UNIT * (squares / size) ** 0.5
