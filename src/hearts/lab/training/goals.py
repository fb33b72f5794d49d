"""What a run can teach, with the schedules that the shipped weights used."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from hearts.bots.network import Layers
from hearts.bots.policy import by_network
from hearts.bots.weights import Weights, scorer
from hearts.kernel.deals import Deals
from hearts.kernel.features import TABLE_FEATURES, TOTALS_AT
from hearts.lab.training import belief, selfplay, strangers
from hearts.lab.training.deals import seat_strangers, training_deals

_DECAY = 0.01
_USUAL_SHARE = 0.55


def _deals(weights: Weights, size: int, rng: np.random.Generator, with_totals: float) -> Deals:
    deals = training_deals(size, rng, with_totals=with_totals)
    if "strangers" in weights:
        seat_strangers(deals, rng)
    return deals


@dataclass(frozen=True)
class PolicyGoal:
    """Teach the policy to play. Each pair gives the value at the run's start and at its end."""

    with_totals: float
    rates: tuple[float, float]
    temperatures: tuple[float, float]
    decay: float = _DECAY
    parts: ClassVar = ("policy", "critic")

    def trained_layers(self, weights: Weights) -> Layers:
        return weights["policy"] + weights["critic"]

    def gradients(
        self, weights: Weights, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        deals = _deals(weights, size, rng, self.with_totals)
        temperature = float(np.interp(progress, (0, 1), self.temperatures))
        batch = selfplay.learn(weights, deals, rng, temperature)
        gradients = self.trained_layers({"policy": batch.policy, "critic": batch.critic})
        return gradients, {"entropy": batch.entropy, "error": batch.error}


class TotalsGoal(PolicyGoal):
    """Teach only the weights that read the totals, so that play at level totals stays as it is.

    The totals change few moves. Taught among the rest, these weights are as much noise as signal.
    """

    def trained_layers(self, weights: Weights) -> Layers:
        return [weights[part][0][TOTALS_AT:TABLE_FEATURES] for part in self.parts]


@dataclass(frozen=True)
class BeliefGoal:
    """Teach who holds the hidden cards and what style each rival has, by watching deals."""

    rates: tuple[float, float]
    decay: float = _DECAY
    parts: ClassVar = ("belief", "styles")

    def trained_layers(self, weights: Weights) -> Layers:
        return weights["belief"] + weights["styles"]

    def gradients(
        self, weights: Weights, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        deals = selfplay.sample_positions(weights, _deals(weights, size, rng, _USUAL_SHARE), rng)
        of_policy = deals[by_network(deals, np.arange(len(deals)))[0]]
        holders, loss = belief.learn_holders(
            scorer(weights["belief"]), of_policy[~of_policy["passing"]]
        )
        styles, style_loss = belief.learn_styles(weights["styles"], of_policy)
        return holders + styles, {"error": loss, "style_error": style_loss}


@dataclass(frozen=True)
class StrangersGoal:
    """Teach the strangers' network. From then on, every goal seats strangers at its tables."""

    rates: tuple[float, float]
    decay: float = _DECAY
    parts: ClassVar = ("strangers",)

    def trained_layers(self, weights: Weights) -> Layers:
        return weights["strangers"]

    def gradients(
        self, weights: Weights, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        deals = selfplay.sample_positions(weights, _deals(weights, size, rng, _USUAL_SHARE), rng)
        theirs = deals[by_network(deals, np.arange(len(deals)))[1]]
        gradients, error = strangers.learn(scorer(weights["strangers"]), theirs, rng)
        return gradients, {"error": error}


GOALS: dict[str, PolicyGoal | BeliefGoal | StrangersGoal] = {
    "deal": PolicyGoal(with_totals=0, rates=(3e-3, 1.2e-3), temperatures=(0.12, 0.08)),
    "game": PolicyGoal(with_totals=_USUAL_SHARE, rates=(1.2e-3, 0.0), temperatures=(0.08, 0.035)),
    "totals": TotalsGoal(
        with_totals=1, rates=(1.2e-3, 0.0), temperatures=(0.035, 0.035), decay=0.3
    ),
    "belief": BeliefGoal(rates=(6e-3, 0.0)),
    "strangers": StrangersGoal(rates=(6e-3, 0.0)),
}
