"""What a run can teach, with the schedules that the shipped weights used."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from hearts.bots.network import Layers
from hearts.bots.weights import Weights, scorer
from hearts.lab.training import selfplay, watching
from hearts.lab.training.tables import training_deals


@dataclass(frozen=True)
class Play:
    """Teach the policy to play. Each pair gives the value at the run's start and at its end."""

    totals: bool
    rates: tuple[float, float]
    temperatures: tuple[float, float]
    parts: ClassVar = ("policy", "critic")

    def lesson(
        self, weights: Weights, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        deals = training_deals(size, rng, totals=self.totals)
        temperature = float(np.interp(progress, (0, 1), self.temperatures))
        lesson = selfplay.learn(
            scorer(weights["policy"]), weights["critic"], deals, rng, temperature
        )
        return lesson.policy + lesson.critic, {"entropy": lesson.entropy, "error": lesson.surprise}


@dataclass(frozen=True)
class Guess:
    """Teach the belief network who holds the hidden cards, by watching the policy play."""

    rates: tuple[float, float]
    parts: ClassVar = ("belief",)

    def lesson(
        self, weights: Weights, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        deals = watching.positions(
            scorer(weights["policy"]), training_deals(size, rng, totals=True), rng
        )
        gradients, loss = watching.learn(scorer(weights["belief"]), deals)
        return gradients, {"error": loss}


GOALS: dict[str, Play | Guess] = {
    "deal": Play(totals=False, rates=(3e-3, 1.2e-3), temperatures=(0.12, 0.08)),
    "game": Play(totals=True, rates=(1.2e-3, 0.0), temperatures=(0.08, 0.035)),
    "belief": Guess(rates=(6e-3, 0.0)),
}
