"""The weights file: a NumPy archive of float32 matrices named `part.index`, read without pickle."""

import os
import zipfile
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearts.bots.network import Layers, Scorer
from hearts.engine.rules import STANDARD, Rules
from hearts.kernel.belief_features import HIDDEN_CARD, declined_at
from hearts.kernel.critic_features import CRITIC, prospects_at, strangers_at
from hearts.kernel.deals import STYLES, Floats
from hearts.kernel.features import CARD_FEATURES, TABLE
from hearts.kernel.layout import EACH_RIVAL, EACH_SEAT, ONCE, Layout, counterparts, size_of
from hearts.kernel.outlook_features import OUTLOOK_CARD, OUTLOOK_TABLE

FORMAT = 3
SHIPPED = Path(__file__).with_name("weights.npz")
"""For four players, each for themselves."""
_FOR_PARTNERS = SHIPPED.with_stem("weights_partners")
_BY_PLAYERS = {3: SHIPPED.with_stem("weights_3"), 4: SHIPPED, 5: SHIPPED.with_stem("weights_5")}

_CARD: Layout = ((ONCE, CARD_FEATURES),)
_SCORE: Layout = ((ONCE, 1),)
# A number is a hidden layer's smallest size, and a layout is that of features or outputs.
PARTS: dict[str, list[tuple[Layout | int, Layout | int]]] = {
    "policy": [(TABLE, 128), (128, 96), (96, 64), (_CARD, 64), (64, 32), (32, _SCORE)],
    "critic": [(CRITIC, 128), (128, 64), (64, ((EACH_SEAT, 1),))],
    "belief": [(TABLE, 96), (96, 96), (HIDDEN_CARD, 96), (96, 48), (48, ((EACH_RIVAL, 1),))],
    "strangers": [(TABLE, 96), (96, 48), (_CARD, 48), (48, 32), (32, _SCORE)],
    "styles": [(TABLE, 96), (96, 48), (48, ((EACH_RIVAL, STYLES),))],
    "corrector": [
        (OUTLOOK_TABLE, 128),
        (128, 96),
        (96, 64),
        (OUTLOOK_CARD, 64),
        (64, 32),
        (32, _SCORE),
    ],
}
PLAIN_PARTS = ("critic", "styles")  # The others are scorers.
MOST_WIDTH = 4
_FOUR = STANDARD.players  # The only size that the older formats had.
_FEWER_INPUTS = {
    1: {"critic.0": strangers_at(_FOUR), "belief.2": declined_at(_FOUR)},
    2: {"critic.0": prospects_at(_FOUR), "belief.2": declined_at(_FOUR)},
}
_MOST_BYTES = 200_000_000

Arrays: TypeAlias = dict[str, NDArray[Any]]
Weights: TypeAlias = dict[str, Layers]
"""The layers of each part: `policy`, and the others of `PARTS` that have been trained."""


def shipped_for(rules: Rules) -> Path:
    """Each size of table, and partners, has weights of its own."""
    if rules.partners:
        return _FOR_PARTNERS
    return _BY_PLAYERS[rules.players]


def shapes(part: str, width: int = 1, players: int = STANDARD.players) -> list[tuple[int, int]]:
    """A part's layers when each hidden one is `width` times as wide as in `PARTS`."""

    def size(side: Layout | int) -> int:
        return side * width if isinstance(side, int) else size_of(side, players)

    return [(size(inputs), size(outputs)) for inputs, outputs in PARTS[part]]


def players_of(weights: Weights) -> int:
    """The size of table that the weights are for. The standard one, if they fit none."""
    sizes = {size_of(TABLE, players): players for players in _BY_PLAYERS}
    return sizes.get(weights["policy"][0].shape[0], STANDARD.players)


def resized(weights: Weights, players: int) -> Weights:
    """The weights for a table of any size: each seat is taken for those with its bearing.

    So the two across from a seat at a table of five are read as one, by their mean.
    """
    before = players_of(weights)
    if before == players:
        return weights

    def fitted(layer: Floats, inputs: Layout | int, outputs: Layout | int) -> Floats:
        if not isinstance(inputs, int):
            alike = counterparts(inputs, players, before)
            layer = alike / np.maximum(alike.sum(axis=0), 1) @ layer
        if not isinstance(outputs, int):
            alike = counterparts(outputs, before, players)
            layer = layer @ (alike / np.maximum(alike.sum(axis=0), 1))
        return layer

    return {
        part: [fitted(layer, *sides) for layer, sides in zip(layers, PARTS[part], strict=True)]
        for part, layers in weights.items()
    }


def read_archive(path: Path) -> Arrays:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                raise ValueError(f"it unpacks to more than {_MOST_BYTES // 10**6} MB")
        with np.load(path, allow_pickle=False) as stored:
            arrays = {name: np.asarray(stored[name]) for name in stored.files}
    except (OSError, ValueError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(f"cannot read {path} as a NumPy archive: {error}") from error
    version = arrays.pop("format", np.empty(0))
    if not any(np.array_equal(version, known) for known in range(1, FORMAT + 1)):
        raise ValueError(f"{path} was not written by `hearts train` in a format up to {FORMAT}")
    fewer_inputs = _FEWER_INPUTS.get(int(version), {})
    return {name: _with_all_inputs(name, array, fewer_inputs) for name, array in arrays.items()}


def _with_all_inputs(name: str, array: NDArray[Any], fewer_inputs: dict[str, int]) -> NDArray[Any]:
    """Inputs that came after a file's format get weights of zero, which changes no output."""
    for layer, inputs in fewer_inputs.items():
        if name.endswith(layer) and array.ndim == 2 and len(array) == inputs:
            part, index = layer.split(".")
            return np.pad(array, ((0, shapes(part)[int(index)][0] - inputs), (0, 0)))
    return array


def write_archive(path: Path, arrays: Mapping[str, Any]) -> None:
    """Replace the file in one step, so that an interruption leaves the old one whole."""
    draft = path.with_name(path.name + ".part")
    with draft.open("wb") as file:
        np.savez(file, format=FORMAT, **arrays)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def flatten(weights: Weights, prefix: str = "") -> Arrays:
    return {
        f"{prefix}{part}.{index}": layer
        for part, layers in weights.items()
        for index, layer in enumerate(layers)
    }


def unflatten(arrays: Arrays, prefix: str = "") -> Weights:
    weights: Weights = {}
    for part in PARTS:
        while (name := f"{prefix}{part}.{len(weights.get(part, ()))}") in arrays:
            weights.setdefault(part, []).append(np.ascontiguousarray(arrays[name], np.float32))
    return weights


def load(path: Path) -> Weights:
    weights = unflatten(read_archive(path))
    if "policy" not in weights:
        raise ValueError(f"{path} holds no policy")
    if "corrector" in weights and not {"belief", "critic"} <= set(weights):
        raise ValueError(f"{path} holds a corrector without the belief and critic that it needs")
    players = players_of(weights)
    for part, layers in weights.items():
        sizes = [layer.shape for layer in layers]
        if all(sizes != shapes(part, width, players) for width in range(1, MOST_WIDTH + 1)):
            raise ValueError(f"the {part} in {path} has layers of the wrong sizes")
        if not all(np.isfinite(layer).all() for layer in layers):
            raise ValueError(f"the {part} in {path} holds values that are not numbers")
    return weights


def save(path: Path, weights: Weights) -> None:
    write_archive(path, flatten(weights))


def scorer(layers: Layers) -> Scorer:
    return Scorer(layers[:-3], layers[-3], layers[-2:])


@lru_cache(maxsize=16)
def loaded(path: Path, players: int = STANDARD.players) -> Weights:
    """A file's weights for a size of table, read once in a process and shared by all who ask."""
    return resized(load(path), players)


def shipped(rules: Rules = STANDARD) -> Weights:
    return loaded(shipped_for(rules), rules.players)


def network(part: str, rules: Rules = STANDARD) -> Scorer:
    return scorer(shipped(rules)[part])
