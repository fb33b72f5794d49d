"""The gradients that teach networks who holds each hidden card, and each rival's style."""

import numpy as np

from hearts.bots.belief import guess_holders, judge_styles
from hearts.bots.network import Layers, Scorer
from hearts.kernel.deals import STYLES, Deals, Ints, clockwise
from hearts.kernel.jit import compiled
from hearts.kernel.worlds import Doubles, count_ways
from hearts.lab.training.gradients import add_gradients, add_scorer_gradients


@compiled
def chances_in_worlds(odds: Doubles, starts: Ints, sizes: Ints) -> tuple[Doubles, Doubles]:
    """How often `worlds.draw` gives each card to each rival, and each deal's total weight.

    Rival r holds `sizes[i, r]` of the cards in rows `starts[i]` to `starts[i + 1]`.
    """
    chances, totals = np.zeros_like(odds), np.empty(len(sizes))
    for index in range(len(sizes)):
        at, held = starts[index], sizes[index]
        after, strides = count_ways(odds[at : starts[index + 1]], held)
        totals[index] = after[0, -1]
        # The weight of the cards before each one, by what is left for each rival to get.
        before = np.zeros_like(after)
        before[0, -1] = 1 / totals[index]
        for card in range(len(after) - 1):
            for state in range(after.shape[1]):
                if before[card, state] == 0 or after[card, state] == 0:
                    continue
                for rival, stride in enumerate(strides):
                    if stride == 0 or state // stride % (held[rival] + 1):
                        weight = before[card, state] * odds[at + card, rival]
                        before[card + 1, state - stride] += weight
                        chances[at + card, rival] += weight * after[card + 1, state - stride]
    return chances, totals


def learn_holders(network: Scorer, deals: Deals) -> tuple[Layers, float]:
    """The gradients of the surprise at the true hands among those drawn, and its nats a card.

    Drawing gives each hand its right size, so the network need learn only what the plays say.
    """
    belief = guess_holders(network, deals, np.arange(len(deals)))
    starts = belief.trace.starts
    owners = np.arange(len(deals)).repeat(np.diff(starts))
    rivals = clockwise(deals)[owners, 1:]
    holds = deals["hand"][owners[:, None], rivals] >> belief.cards[:, None] & 1
    sizes = np.diff(np.vstack((np.zeros_like(holds[0]), holds.cumsum(axis=0)))[starts], axis=0)
    chances, totals = chances_in_worlds(belief.odds, starts, sizes)
    sums = [np.zeros_like(layer) for layer in network.layers]
    add_scorer_gradients(network, belief.trace, (chances - holds).astype(np.float32), sums)
    surprise = np.log(totals).sum() - np.log(belief.odds[holds == 1]).sum()
    return sums, float(surprise / len(holds))


def learn_styles(layers: Layers, deals: Deals) -> tuple[Layers, float]:
    """The gradients of the cross-entropy of each rival's style, and its mean in nats."""
    odds, values = judge_styles(layers, deals)
    rivals = clockwise(deals)[:, 1:]
    truth = np.take_along_axis(deals["style"], rivals, axis=1)[..., None] == np.arange(STYLES)
    sums = [np.zeros_like(layer) for layer in layers]
    add_gradients(layers, values, (odds - truth).reshape(len(deals), -1).astype(np.float32), sums)
    return sums, float(-np.log(odds[truth]).mean())
