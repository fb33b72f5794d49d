"""Positions from play, and the gradients that teach networks to read the rivals in them."""

import numpy as np

from hearts.bots.belief import believe, judge_styles
from hearts.bots.network import Layers, Scorer
from hearts.bots.policy import by_network, undecided
from hearts.bots.weights import Weights, scorer
from hearts.kernel.deals import STYLES, Deals
from hearts.lab.training.gradients import add_gradients, add_scorer_gradients
from hearts.lab.training.selfplay import make_sampled_moves

_SHARE_KEPT = 0.15  # Positions of one deal are much alike.


def positions(weights: Weights, deals: Deals, rng: np.random.Generator) -> Deals:
    """Play the deals out, and return some of the positions on the way."""
    kept = []
    for which in undecided(deals):
        kept.append(deals[which[rng.random(len(which)) < _SHARE_KEPT]])
        for part, theirs in zip(("policy", "strangers"), by_network(deals, which), strict=True):
            if len(theirs):
                make_sampled_moves(scorer(weights[part]), deals, theirs, rng)
    return np.concatenate(kept, dtype=deals.dtype)


def learn_holders(network: Scorer, deals: Deals) -> tuple[Layers, float]:
    """The gradients of the cross-entropy of who holds each card, and its mean in nats."""
    belief = believe(network, deals, np.arange(len(deals)))
    owners = np.arange(len(deals)).repeat(np.diff(belief.trace.starts))
    rivals = (deals["turn"][owners, None] + np.arange(1, 4)) % 4
    holds = deals["hand"][owners[:, None], rivals] >> belief.cards[:, None] & 1
    sums = [np.zeros_like(layer) for layer in network.layers]
    add_scorer_gradients(network, belief.trace, (belief.odds - holds).astype(np.float32), sums)
    return sums, float(-np.log(belief.odds[holds == 1]).mean())


def learn_styles(layers: Layers, deals: Deals) -> tuple[Layers, float]:
    """The gradients of the cross-entropy of each rival's style, and its mean in nats."""
    odds, values = judge_styles(layers, deals)
    rivals = (deals["turn"][:, None] + np.arange(1, 4)) % 4
    truth = np.take_along_axis(deals["style"], rivals, axis=1)[..., None] == np.arange(STYLES)
    sums = [np.zeros_like(layer) for layer in layers]
    add_gradients(layers, values, (odds - truth).reshape(len(deals), -1).astype(np.float32), sums)
    return sums, float(-np.log(odds[truth]).mean())
