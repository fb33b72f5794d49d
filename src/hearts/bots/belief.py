"""Who is likely to hold each hidden card, by a network that has watched many deals."""

from dataclasses import dataclass

import numpy as np

from hearts.bots.network import Scorer, Trace
from hearts.kernel.clues import POSSIBLE, clues
from hearts.kernel.deals import Deals, Ints
from hearts.kernel.features import observe
from hearts.kernel.worlds import Doubles, draw

_SUREST = 7.0  # In logits. What is possible is never ruled out, however oddly the others play.
_IMPOSSIBLE = 1e-20  # Not 0, so that a view in which somebody revoked still has worlds.


@dataclass(frozen=True)
class Belief:
    cards: Ints
    odds: Doubles
    """For each card, the chance that it is one, two and three seats on from the seat on turn."""
    trace: Trace


def believe(network: Scorer, deals: Deals, which: Ints) -> Belief:
    rows, cards, starts = clues(deals, which)
    trace = network.run(observe(deals, which)[0], rows, starts)
    logits = trace.output.astype(np.float64).clip(-_SUREST, _SUREST)
    odds = np.where(rows[:, POSSIBLE] > 0, np.exp(logits), _IMPOSSIBLE)
    return Belief(cards, odds / odds.sum(axis=1, keepdims=True), trace)


def likely_worlds(network: Scorer, deal: Deals, size: int, rng: np.random.Generator) -> Deals:
    """Whole deals that fit `deal`, a batch of one from `from_view`."""
    belief = believe(network, deal, np.zeros(1, np.int64))
    odds = np.ones_like(belief.odds) if deal["passing"][0] else belief.odds
    return draw(deal, belief.cards, odds, size, rng)
