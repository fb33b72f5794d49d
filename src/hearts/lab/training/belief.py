"""The gradients that teach networks who holds each hidden card, and each rival's style."""

import numpy as np

from hearts.bots.belief import guess_holders, judge_styles
from hearts.bots.network import Layers, Scorer
from hearts.kernel.deals import STYLES, Deals
from hearts.lab.training.gradients import add_gradients, add_scorer_gradients


def learn_holders(network: Scorer, deals: Deals) -> tuple[Layers, float]:
    """The gradients of the cross-entropy of who holds each card, and its mean in nats."""
    belief = guess_holders(network, deals, np.arange(len(deals)))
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
