"""Teaches one small network to play as three kinds of player that self-play never produces.

Each kind has a teacher that prices every choice in the deal as it really lies. The network sees
only its own view, so it learns the mean price over the hands that it cannot see. That is what a
program arrives at by searching many guessed deals, and it takes a thousandth of the time.
"""

import numpy as np
from numpy.typing import NDArray

from hearts.bots.network import Layers, Scorer
from hearts.kernel.deals import (
    FIRST_STRANGER,
    PENALTIES,
    STYLES,
    Deals,
    Floats,
    Ints,
)
from hearts.kernel.features import MOST_CHOICES, observe
from hearts.lab.training.gradients import add_scorer_gradients
from hearts.lab.training.teachers import costs_by_rule, costs_by_search

# One searches and expects sensible play, one searches and expects any play, one follows rules.
SEARCHER, RANDOM_SEARCHER, RULE_FOLLOWER = range(FIRST_STRANGER, STYLES)
_EPSILONS = (0.15, 1.0)
_RUNS = 80
_POINTS_A_LOGIT = 0.3  # About the error of a search, so that sampled moves err as often.


def _teachers_costs(deals: Deals, starts: Ints, rng: np.random.Generator) -> Floats:
    """What each row of the options costs, by the teacher of the seat on turn."""
    styles = deals["style"][np.arange(len(deals)), deals["turn"]]
    epsilons = np.where(styles == SEARCHER, *_EPSILONS).astype(np.float32)

    def search(these: NDArray[np.bool_], *, shooting: bool) -> Floats:
        seeds = rng.integers(1, 2**31 - 1, these.sum())
        return costs_by_search(deals[these], epsilons[these], seeds, _RUNS, shooting)

    costs, searching = costs_by_rule(deals), styles != RULE_FOLLOWER
    costs[searching] = search(searching, shooting=False)
    rivals_won = deals["won"].sum(axis=1) - deals["won"][np.arange(len(deals)), deals["turn"]]
    hopeful = searching & (rivals_won & PENALTIES == 0)
    costs[hopeful] = np.minimum(costs[hopeful], search(hopeful, shooting=True))
    return costs[np.arange(MOST_CHOICES) < np.diff(starts)[:, None]]


def learn(network: Scorer, deals: Deals, rng: np.random.Generator) -> tuple[Layers, float]:
    """The gradients of the squared error between choices' prices, and its root mean in points."""
    tables, options, _, starts = observe(deals, np.arange(len(deals)))
    trace, sizes = network.run(tables, options, starts), np.diff(starts)
    errors = trace.output[:, 0] * _POINTS_A_LOGIT + _teachers_costs(deals, starts, rng)
    # Only the differences within one decision matter.
    errors -= (np.add.reduceat(errors, starts[:-1]) / sizes).repeat(sizes)
    sums = [np.zeros_like(layer) for layer in network.layers]
    add_scorer_gradients(network, trace, errors[:, None], sums)
    return sums, float(np.sqrt(np.mean(errors**2)))
