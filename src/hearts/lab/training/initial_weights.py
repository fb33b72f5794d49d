"""New networks, and wider copies of trained ones."""

import numpy as np

from hearts.bots.network import Layers
from hearts.bots.weights import PLAIN_PARTS, shapes
from hearts.engine.rules import STANDARD
from hearts.kernel.features import table_features, totals_at


def new_part(part: str, rng: np.random.Generator, players: int = STANDARD.players) -> Layers:
    """Random layers whose output starts near zero."""
    layers = [rng.normal(0, (2 / shape[0]) ** 0.5, shape) for shape in shapes(part, 1, players)]
    layers[0][totals_at(players) : table_features(players)] = (
        0  # Totals are ignored until they are taught.
    )
    if part in PLAIN_PARTS:
        layers[-1] *= 0.1
    else:
        layers[-4] *= 0.5  # The trunk's last layer, whose output is added to the card's.
        layers[-1] *= 0.05
    return [layer.astype(np.float32) for layer in layers]


def corrector_from(policy: Layers, players: int = STANDARD.players) -> Layers:
    """A corrector that starts with what the policy has learned to see, and corrects nothing."""
    layers = [np.zeros(shape, np.float32) for shape in shapes("corrector", 1, players)]
    sizes = shapes("policy", 1, players)
    for layer, learned, (rows, columns) in zip(layers[:-1], policy, sizes, strict=False):
        layer[:rows] = learned[:rows, :columns]
    return layers


def widened(
    part: str, layers: Layers, width: int, rng: np.random.Generator, players: int = STANDARD.players
) -> Layers:
    """Layers at least `width` wide, with the same output: no old unit reads a new one yet."""
    sizes = shapes(part, width, players)
    if layers[0].shape >= sizes[0]:
        return layers
    wider = [rng.normal(0, (2 / size[0]) ** 0.5, size).astype(np.float32) for size in sizes]
    wider[0][totals_at(players) : table_features(players)] = 0
    for old, new in zip(layers, wider, strict=True):
        new[:, : old.shape[1]] = np.pad(old, ((0, len(new) - len(old)), (0, 0)))
    return wider
