"""Who holds each hidden card and how each rival plays, by networks that watched many deals."""

from dataclasses import dataclass

import numpy as np

from hearts.bots.network import Layers, Scorer, Trace, activations
from hearts.bots.weights import Weights, scorer
from hearts.kernel.belief_features import SUREST, belief_inputs, possible
from hearts.kernel.deals import STYLES, Deals, Floats, Ints, clockwise
from hearts.kernel.features import observe
from hearts.kernel.worlds import Doubles, draw

_IMPOSSIBLE = 1e-20  # Not 0, so that a view in which somebody revoked still has worlds.


@dataclass(frozen=True)
class Belief:
    cards: Ints
    odds: Doubles
    """For each card, the chance that each rival has it, clockwise from the seat on turn."""
    trace: Trace


def guess_holders(network: Scorer, deals: Deals, which: Ints) -> Belief:
    rows, cards, starts = belief_inputs(deals, which)
    trace = network.run(observe(deals, which)[0], rows, starts)
    odds = holder_odds(trace.output, rows)
    return Belief(cards, odds / odds.sum(axis=1, keepdims=True), trace)


def holder_odds(logits: Floats, rows: Floats) -> Doubles:
    """From the network's output for `rows`: odds that need not add up to one."""
    bounded = np.minimum(np.maximum(logits, -SUREST, dtype=np.float64), SUREST)
    return np.where(possible(rows, logits.shape[1] + 1), np.exp(bounded), _IMPOSSIBLE)


def judge_styles(layers: Layers, deals: Deals) -> tuple[Doubles, list[Floats]]:
    """The chance of each style, by deal and rival, and the layers' values that gave it."""
    values = activations(layers, observe(deals, np.arange(len(deals)))[0])
    odds = np.exp(values[-1].astype(np.float64).clip(-SUREST, SUREST))
    odds = odds.reshape(-1, odds.shape[1] // STYLES, STYLES)
    return odds / odds.sum(axis=2, keepdims=True), values


class Guesser:
    """Draws whole deals that fit `deal`, a batch of one from `from_view`, with rivals' styles."""

    def __init__(self, weights: Weights, deal: Deals, rng: np.random.Generator) -> None:
        belief = guess_holders(scorer(weights["belief"]), deal, np.zeros(1, np.int64))
        self._deal, self._rng, self._cards = deal, rng, belief.cards
        self._odds = np.ones_like(belief.odds) if deal["passing"][0] else belief.odds
        self._bounds = judge_styles(weights["styles"], deal)[0][0].cumsum(axis=1)[:, :-1]
        self._rivals = clockwise(deal)[0, 1:]

    def draw(self, size: int) -> Deals:
        worlds = draw(self._deal, self._cards, self._odds, size, self._rng)
        picks = self._rng.random((size, len(self._rivals), 1))
        worlds["style"][:, self._rivals] = (picks > self._bounds).sum(axis=2)
        return worlds
