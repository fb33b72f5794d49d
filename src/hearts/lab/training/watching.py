"""Positions from self-play, and the gradients that teach the belief network to read them."""

import numpy as np

from hearts.bots.belief import believe
from hearts.bots.network import Layers, Scorer
from hearts.bots.policy import undecided
from hearts.kernel.deals import Deals, step
from hearts.kernel.features import observe
from hearts.lab.training.gradients import add_scorer_gradients
from hearts.lab.training.selfplay import sample

_SHARE_KEPT = 0.15  # Positions of one deal are much alike.


def positions(policy: Scorer, deals: Deals, rng: np.random.Generator) -> Deals:
    """Play the deals out, and return some of the positions on the way in which a card is due."""
    kept = []
    for which in undecided(deals):
        kept.append(deals[which[(rng.random(len(which)) < _SHARE_KEPT) & ~deals["passing"][which]]])
        tables, options, cards, starts = observe(deals, which)
        logits = policy.run(tables, options, starts).output
        step(deals, which, cards[sample(logits, starts, rng.random(len(which), np.float32))[1]])
    return np.concatenate(kept, dtype=deals.dtype)


def learn(network: Scorer, deals: Deals) -> tuple[Layers, float]:
    """The gradients of the cross-entropy of who holds each card, and its mean in nats."""
    belief = believe(network, deals, np.arange(len(deals)))
    owners = np.arange(len(deals)).repeat(np.diff(belief.trace.starts))
    rivals = (deals["turn"][owners, None] + np.arange(1, 4)) % 4
    holds = deals["hand"][owners[:, None], rivals] >> belief.cards[:, None] & 1
    sums = [np.zeros_like(layer) for layer in network.layers]
    add_scorer_gradients(network, belief.trace, (belief.odds - holds).astype(np.float32), sums)
    return sums, float(-np.log(belief.odds[holds == 1]).mean())
