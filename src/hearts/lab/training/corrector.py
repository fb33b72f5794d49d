"""The gradients that teach the corrector what the policy's doubts leave out."""

import numpy as np

from hearts.bots.corrector import POINTS_A_DOUBT, by_policy, outlook
from hearts.bots.network import Layers
from hearts.bots.weights import Weights, scorer
from hearts.kernel.sparse import pack
from hearts.lab.training.gradients import add_scorer_gradients
from hearts.lab.training.positions import Examples

# The critic's later judgements hold more of the truth, and more luck.
_SHARES_OF_JUDGEMENTS = np.array([0.15, 0.25, 0.6], np.float32)
_HALF_WEIGHT = 5.0  # A card that is doubted by this many logits counts half.
_TRUST = 2 / 3  # The share of a fitted correction that holds in deals it has not seen.


def learn(weights: Weights, examples: Examples) -> tuple[Layers, float]:
    """The gradients of the squared error between cards' values, and its root mean in points."""
    network = scorer(weights["corrector"])
    usual = by_policy(pack(weights["policy"]), examples.positions)
    seen = outlook(pack(weights["belief"]), examples.positions, *usual)
    starts, doubts = np.searchsorted(examples.tried, seen.starts), seen.doubts[examples.tried]
    trace = network.run(seen.tables, seen.options[examples.tried], starts)
    stress = 1 / (1 + (doubts / _HALF_WEIGHT) ** 2)
    gains = examples.gains @ _SHARES_OF_JUDGEMENTS
    errors = trace.output[:, 0] / _TRUST - POINTS_A_DOUBT * doubts - gains
    # Only the differences within one decision matter.
    means = np.add.reduceat(errors * stress, starts[:-1]) / np.add.reduceat(stress, starts[:-1])
    errors -= means.repeat(np.diff(starts))
    sums = [np.zeros_like(layer) for layer in network.layers]
    add_scorer_gradients(network, trace, (errors * stress)[:, None], sums)
    return sums, float(np.sqrt(np.average(errors**2, weights=stress)))
