"""Backpropagation through the networks."""

import numpy as np

from hearts.bots.network import Layers, Scorer, Trace
from hearts.kernel.deals import Floats, Ints
from hearts.kernel.jit import compiled


@compiled
def _gate(slopes: Floats, values: Floats) -> None:
    for row in range(slopes.shape[0]):
        for column in range(slopes.shape[1]):
            slopes[row, column] *= np.float32(values[row, column] > 0)


@compiled
def _sum_by_table(slopes: Floats, starts: Ints) -> Floats:
    sums = np.zeros((len(starts) - 1, slopes.shape[1]), np.float32)
    for table in range(len(sums)):
        for row in range(starts[table], starts[table + 1]):
            for column in range(slopes.shape[1]):
                sums[table, column] += slopes[row, column]
    return sums


def _through(layer: Floats, inputs: Floats, slopes: Floats) -> Floats:
    """Carry slopes back through a layer and the ReLU that made its inputs."""
    earlier: Floats = np.dot(slopes, layer.T)
    _gate(earlier, inputs)
    return earlier


def add_gradients(layers: Layers, values: list[Floats], slopes: Floats, sums: Layers) -> Floats:
    """Add each layer's gradient to `sums`; return the slopes at the first layer's output."""
    for index in reversed(range(len(layers))):
        sums[index] += values[index].T @ slopes
        if index:
            slopes = _through(layers[index], values[index], slopes)
    return slopes


def add_scorer_gradients(scorer: Scorer, trace: Trace, slopes: Floats, sums: Layers) -> None:
    """`slopes` are the loss's at the output; `sums` is in the order of `scorer.layers`."""
    depth = len(scorer.trunk)
    slopes = add_gradients(scorer.head, trace.head, slopes, sums[depth + 1 :])
    slopes = _through(scorer.head[0], trace.head[0], slopes)
    sums[depth] += trace.cards.T @ slopes
    add_gradients(scorer.trunk, trace.trunk, _sum_by_table(slopes, trace.starts), sums[:depth])
