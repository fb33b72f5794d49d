"""SOAP (Vyas et al., 2024): Adam, run in the eigenbasis of each matrix's gradients."""

from typing import TypeAlias

import numpy as np

from hearts.bots.network import Layers
from hearts.kernel.deals import Floats

_MOMENTUM, _MEMORY = 0.9, 0.99
_STEPS_A_BASIS = 25

OptimiserState: TypeAlias = dict[str, Floats]


def new_state(layer: Floats) -> OptimiserState:
    rows, columns = layer.shape
    return {
        "mean": np.zeros_like(layer),
        "square": np.zeros_like(layer),
        "rows": np.zeros((rows, rows), np.float32),
        "columns": np.zeros((columns, columns), np.float32),
        "left": np.eye(rows, dtype=np.float32),
        "right": np.eye(columns, dtype=np.float32),
    }


def _eigenbasis(covariance: Floats) -> Floats:
    ridge = np.eye(len(covariance)) * (1e-6 * covariance.trace() / len(covariance))
    return np.linalg.eigh(covariance + ridge)[1].astype(np.float32)


def _turn_basis(state: OptimiserState) -> None:
    left, right = _eigenbasis(state["rows"]), _eigenbasis(state["columns"])
    # Variances move to the new axes by the squared cosines between old and new.
    from_left, from_right = (left.T @ state["left"]) ** 2, (state["right"].T @ right) ** 2
    state.update(left=left, right=right, square=from_left @ state["square"] @ from_right)


def descend(
    layers: Layers,
    gradients: Layers,
    states: list[OptimiserState],
    step: int,
    rate: float,
    decay: float,
) -> None:
    """Move `layers` against `gradients`, in place. `step` counts from 0."""
    unbias = (1 - _MEMORY ** (step + 1)) ** 0.5 / (1 - _MOMENTUM ** (step + 1))
    for layer, gradient, state in zip(layers, gradients, states, strict=True):
        state["rows"] += (1 - _MEMORY) * (gradient @ gradient.T - state["rows"])
        state["columns"] += (1 - _MEMORY) * (gradient.T @ gradient - state["columns"])
        if step % _STEPS_A_BASIS == 0:
            _turn_basis(state)
        left, right = state["left"], state["right"]
        state["mean"] += (1 - _MOMENTUM) * (gradient - state["mean"])
        state["square"] += (1 - _MEMORY) * ((left.T @ gradient @ right) ** 2 - state["square"])
        noise = np.sqrt(state["square"])
        direction = left.T @ state["mean"] @ right / (noise + 1e-3 * noise.mean() + 1e-12)
        layer -= rate * (unbias * (left @ direction @ right.T) + decay * layer)
