"""What a run can teach, with the schedules that the shipped weights used."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from hearts.bots.network import Layers
from hearts.bots.weights import Weights, scorer
from hearts.kernel.features import TABLE_FEATURES, TOTALS_AT
from hearts.lab.training import selfplay, watching
from hearts.lab.training.tables import training_deals

_DECAY = 0.01
_USUAL_SHARE = 0.55


@dataclass(frozen=True)
class Play:
    """Teach the policy to play. Each pair gives the value at the run's start and at its end."""

    with_totals: float
    rates: tuple[float, float]
    temperatures: tuple[float, float]
    decay: float = _DECAY
    parts: ClassVar = ("policy", "critic")

    def taught(self, weights: Weights) -> Layers:
        return weights["policy"] + weights["critic"]

    def lesson(
        self, weights: Weights, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        deals = training_deals(size, rng, with_totals=self.with_totals)
        temperature = float(np.interp(progress, (0, 1), self.temperatures))
        lesson = selfplay.learn(
            scorer(weights["policy"]), weights["critic"], deals, rng, temperature
        )
        gradients = self.taught({"policy": lesson.policy, "critic": lesson.critic})
        return gradients, {"entropy": lesson.entropy, "error": lesson.surprise}


class HeedTotals(Play):
    """Teach only the weights that read the totals, so that play at level totals stays as it is.

    The totals change few moves. Taught among the rest, these weights are as much noise as signal.
    """

    def taught(self, weights: Weights) -> Layers:
        return [weights[part][0][TOTALS_AT:TABLE_FEATURES] for part in self.parts]


@dataclass(frozen=True)
class Guess:
    """Teach the belief network who holds the hidden cards, by watching the policy play."""

    rates: tuple[float, float]
    decay: float = _DECAY
    parts: ClassVar = ("belief",)

    def taught(self, weights: Weights) -> Layers:
        return weights["belief"]

    def lesson(
        self, weights: Weights, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        deals = watching.positions(
            scorer(weights["policy"]), training_deals(size, rng, with_totals=_USUAL_SHARE), rng
        )
        gradients, loss = watching.learn(scorer(weights["belief"]), deals)
        return gradients, {"error": loss}


GOALS: dict[str, Play | Guess] = {
    "deal": Play(with_totals=0, rates=(3e-3, 1.2e-3), temperatures=(0.12, 0.08)),
    "game": Play(with_totals=_USUAL_SHARE, rates=(1.2e-3, 0.0), temperatures=(0.08, 0.035)),
    "totals": HeedTotals(
        with_totals=1, rates=(1.2e-3, 0.0), temperatures=(0.035, 0.035), decay=0.3
    ),
    "belief": Guess(rates=(6e-3, 0.0)),
}
