"""The gradients that teach networks who holds each hidden card, and each rival's style."""

import numpy as np

from hearts.bots.belief import guess_holders, judge_styles
from hearts.bots.network import Layers, Scorer
from hearts.kernel.deals import STYLES, Deals, Ints
from hearts.kernel.jit import compiled
from hearts.kernel.knowledge import RIVALS, SEAT_COUNT
from hearts.kernel.worlds import Doubles
from hearts.lab.training.gradients import add_gradients, add_scorer_gradients


@compiled
def chances_in_worlds(odds: Doubles, starts: Ints, sizes: Ints) -> tuple[Doubles, Doubles]:
    """How often `worlds.draw` gives each card to each rival, and each deal's total weight.

    Rival r holds `sizes[i, r]` of the cards in rows `starts[i]` to `starts[i + 1]`.
    """
    chances, totals = np.zeros_like(odds), np.empty(len(sizes))
    for index in range(len(sizes)):
        first, second, third = sizes[index, 0], sizes[index, 1], sizes[index, 2]
        cards, at = first + second + third, starts[index]
        # The weight of the cards before each one, and from it on, by what two rivals have so far.
        before = np.zeros((cards + 1, first + 2, second + 2))
        after = np.zeros_like(before)
        before[0, 0, 0] = after[cards, first, second] = 1
        for card in range(cards - 1, -1, -1):
            for a in range(min(card, first) + 1):
                for b in range(max(0, card - a - third), min(card - a, second) + 1):
                    after[card, a, b] = (
                        odds[at + card, 0] * after[card + 1, a + 1, b]
                        + odds[at + card, 1] * after[card + 1, a, b + 1]
                        + odds[at + card, 2] * after[card + 1, a, b]
                    )
        totals[index] = after[0, 0, 0]
        for card in range(cards):
            for a in range(min(card, first) + 1):
                for b in range(max(0, card - a - third), min(card - a, second) + 1):
                    for rival in range(RIVALS):
                        weight = before[card, a, b] * odds[at + card, rival]
                        then = (card + 1, a + (rival == 0), b + (rival == 1))
                        before[then] += weight
                        chances[at + card, rival] += weight * after[then] / totals[index]
    return chances, totals


def learn_holders(network: Scorer, deals: Deals) -> tuple[Layers, float]:
    """The gradients of the surprise at the true hands among those drawn, and its nats a card.

    Drawing gives each hand its right size, so the network need learn only what the plays say.
    """
    belief = guess_holders(network, deals, np.arange(len(deals)))
    starts = belief.trace.starts
    owners = np.arange(len(deals)).repeat(np.diff(starts))
    rivals = (deals["turn"][owners, None] + np.arange(1, SEAT_COUNT)) % SEAT_COUNT
    holds = deals["hand"][owners[:, None], rivals] >> belief.cards[:, None] & 1
    sizes = np.diff(np.vstack((np.zeros(RIVALS, np.int64), holds.cumsum(axis=0)))[starts], axis=0)
    chances, totals = chances_in_worlds(belief.odds, starts, sizes)
    sums = [np.zeros_like(layer) for layer in network.layers]
    add_scorer_gradients(network, belief.trace, (chances - holds).astype(np.float32), sums)
    surprise = np.log(totals).sum() - np.log(belief.odds[holds == 1]).sum()
    return sums, float(surprise / len(holds))


def learn_styles(layers: Layers, deals: Deals) -> tuple[Layers, float]:
    """The gradients of the cross-entropy of each rival's style, and its mean in nats."""
    odds, values = judge_styles(layers, deals)
    rivals = (deals["turn"][:, None] + np.arange(1, 4)) % 4
    truth = np.take_along_axis(deals["style"], rivals, axis=1)[..., None] == np.arange(STYLES)
    sums = [np.zeros_like(layer) for layer in layers]
    add_gradients(layers, values, (odds - truth).reshape(len(deals), -1).astype(np.float32), sums)
    return sums, float(-np.log(odds[truth]).mean())
