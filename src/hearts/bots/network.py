"""The networks: plain ReLU layers without biases, as lists of matrices."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from hearts.kernel.deals import Floats, Ints
from hearts.kernel.jit import compiled

Layers: TypeAlias = list[Floats]


def activations(layers: Layers, inputs: Floats) -> list[Floats]:
    """The input of each layer, then the last one's output, which has no ReLU."""
    values = [inputs]
    for layer in layers[:-1]:
        hidden = values[-1] @ layer
        _rectify(hidden)
        values.append(hidden)
    return [*values, values[-1] @ layers[-1]]


@compiled
def _rectify(values: Floats) -> None:
    for row in range(values.shape[0]):
        for column in range(values.shape[1]):
            values[row, column] = max(values[row, column], np.float32(0))


@compiled
def _join(cards: Floats, tables: Floats, starts: Ints) -> None:
    for table in range(len(tables)):
        for row in range(starts[table], starts[table + 1]):
            for column in range(cards.shape[1]):
                value = cards[row, column] + tables[table, column]
                cards[row, column] = max(value, np.float32(0))


@dataclass(frozen=True)
class Trace:
    """Every layer's values in one run of a `Scorer`; training needs them all."""

    trunk: list[Floats]
    cards: Floats
    head: list[Floats]
    starts: Ints

    @property
    def output(self) -> Floats:
        return self.head[-1]


@dataclass(frozen=True)
class Scorer:
    """Scores cards. The trunk reads the table once; a small head reads that and each card."""

    trunk: Layers
    card: Floats
    head: Layers

    @property
    def layers(self) -> Layers:
        return [*self.trunk, self.card, *self.head]

    def run(self, tables: Floats, cards: Floats, starts: Ints) -> Trace:
        """Rows `starts[i]` to `starts[i + 1]` of `cards` belong to `tables[i]`."""
        trunk = activations(self.trunk, tables)
        joined = cards @ self.card
        _join(joined, trunk[-1], starts)
        return Trace(trunk, cards, activations(self.head, joined), starts)
