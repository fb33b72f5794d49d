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
from hearts.kernel.belief_features import BELIEF_FEATURES, DECLINED_AT
from hearts.kernel.critic_features import CRITIC_FEATURES, PROSPECTS_AT, STRANGERS_AT
from hearts.kernel.deals import STYLES
from hearts.kernel.features import CARD_FEATURES, TABLE_FEATURES
from hearts.kernel.outlook_features import OUTLOOK_CARD_FEATURES, OUTLOOK_TABLE_FEATURES

FORMAT = 3
SHIPPED = Path(__file__).with_name("weights.npz")
SHAPES = {
    "policy": [(TABLE_FEATURES, 128), (128, 96), (96, 64), (CARD_FEATURES, 64), (64, 32), (32, 1)],
    "critic": [(CRITIC_FEATURES, 128), (128, 64), (64, 4)],
    "belief": [(TABLE_FEATURES, 96), (96, 96), (BELIEF_FEATURES, 96), (96, 48), (48, 3)],
    "strangers": [(TABLE_FEATURES, 96), (96, 48), (CARD_FEATURES, 48), (48, 32), (32, 1)],
    "styles": [(TABLE_FEATURES, 96), (96, 48), (48, 3 * STYLES)],
    "corrector": [
        *[(OUTLOOK_TABLE_FEATURES, 128), (128, 96), (96, 64)],
        *[(OUTLOOK_CARD_FEATURES, 64), (64, 32), (32, 1)],
    ],
}
PLAIN_PARTS = ("critic", "styles")  # The others are scorers.
MOST_WIDTH = 4
_FEWER_INPUTS = {
    1: {"critic.0": STRANGERS_AT, "belief.2": DECLINED_AT},
    2: {"critic.0": PROSPECTS_AT, "belief.2": DECLINED_AT},
}
_MOST_BYTES = 200_000_000

Arrays: TypeAlias = dict[str, NDArray[Any]]
Weights: TypeAlias = dict[str, Layers]
"""The layers of each part: `policy`, and the others of `SHAPES` that have been trained."""


def shapes(part: str, width: int) -> list[tuple[int, int]]:
    """A part's layers when each hidden one is `width` times as wide as in `SHAPES`."""
    layers = [(rows * width, columns * width) for rows, columns in SHAPES[part]]
    for index in (0,) if part in PLAIN_PARTS else (0, -3):  # These read features.
        layers[index] = (SHAPES[part][index][0], layers[index][1])
    layers[-1] = (layers[-1][0], SHAPES[part][-1][1])
    return layers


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
            return np.pad(array, ((0, SHAPES[part][int(index)][0] - inputs), (0, 0)))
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
    for part in SHAPES:
        while (name := f"{prefix}{part}.{len(weights.get(part, ()))}") in arrays:
            weights.setdefault(part, []).append(np.ascontiguousarray(arrays[name], np.float32))
    return weights


def load(path: Path) -> Weights:
    weights = unflatten(read_archive(path))
    if "policy" not in weights:
        raise ValueError(f"{path} holds no policy")
    if "corrector" in weights and not {"belief", "critic"} <= set(weights):
        raise ValueError(f"{path} holds a corrector without the belief and critic that it needs")
    for part, layers in weights.items():
        sizes = [layer.shape for layer in layers]
        if all(sizes != shapes(part, width) for width in range(1, MOST_WIDTH + 1)):
            raise ValueError(f"the {part} in {path} has layers of the wrong sizes")
        if not all(np.isfinite(layer).all() for layer in layers):
            raise ValueError(f"the {part} in {path} holds values that are not numbers")
    return weights


def save(path: Path, weights: Weights) -> None:
    write_archive(path, flatten(weights))


def scorer(layers: Layers) -> Scorer:
    return Scorer(layers[:-3], layers[-3], layers[-2:])


@lru_cache(maxsize=16)
def loaded(path: Path) -> Weights:
    """A file's weights, read once in a process and shared by all who ask."""
    return load(path)


def network(part: str, path: Path = SHIPPED) -> Scorer:
    return scorer(loaded(path)[part])
