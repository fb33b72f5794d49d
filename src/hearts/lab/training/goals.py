"""What a run can teach, with the schedules that the shipped weights used."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from hearts.bots.network import Layers
from hearts.bots.policy import by_network
from hearts.bots.weights import Weights, players_of, scorer, shipped
from hearts.engine.rules import Rules
from hearts.kernel.deals import FIRST_STRANGER, Deals, by_seat
from hearts.kernel.features import table_features, totals_at
from hearts.kernel.random_deals import shuffled
from hearts.lab.training import belief, corrector, critic, selfplay, strangers
from hearts.lab.training.deals import WINNER, searched_deals, seat_strangers, training_deals
from hearts.lab.training.positions import examples, played_positions

_DECAY = 0.01
_USUAL_SHARE = 0.55
_HOUSE_RULES_WITH_PARTNERS = 4  # Times as often: giving the J♦ away has to be learned afresh.
_FIRST_CHOICE_ONLY = 1000  # Logits times this leave nothing to sample.
_SHARE_OF_POSITIONS = 0.2  # Those of one deal are much alike.


def _deals(
    weights: Weights, rules: Rules, size: int, rng: np.random.Generator, with_totals: float
) -> Deals:
    house_rules = _HOUSE_RULES_WITH_PARTNERS if rules.partners else 1
    deals = training_deals(size, rng, rules, with_totals=with_totals, house_rules=house_rules)
    if "strangers" in weights:
        seat_strangers(deals, rng)
    return deals


@dataclass(frozen=True, kw_only=True)
class Goal(ABC):
    """Each pair gives the value at the run's start and at its end."""

    rates: tuple[float, float]
    decay: float = _DECAY
    parts: ClassVar[tuple[str, ...]]

    def trained_layers(self, weights: Weights) -> Layers:
        return [layer for part in self.parts for layer in weights[part]]

    @abstractmethod
    def gradients(
        self, weights: Weights, rules: Rules, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        """The trained layers' gradients from `size` new deals, and figures for the curve."""


@dataclass(frozen=True, kw_only=True)
class PolicyGoal(Goal):
    """Teach the policy to play."""

    with_totals: float
    temperatures: tuple[float, float]
    parts: ClassVar = ("policy", "critic")

    def tables(
        self, weights: Weights, rules: Rules, size: int, rng: np.random.Generator
    ) -> tuple[Weights, Deals]:
        """The networks that play, and their deals."""
        return weights, _deals(weights, rules, size, rng, self.with_totals)

    def gradients(
        self, weights: Weights, rules: Rules, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        weights, deals = self.tables(weights, rules, size, rng)
        temperature = float(np.interp(progress, (0, 1), self.temperatures))
        batch = selfplay.learn(weights, deals, rng, temperature)
        gradients = self.trained_layers({"policy": batch.policy, "critic": batch.critic})
        return gradients, {"entropy": batch.entropy, "error": batch.error}


class TotalsGoal(PolicyGoal):
    """Teach only the weights that read the totals, so that play at level totals stays as it is.

    The totals change few moves. Taught among the rest, these weights are as much noise as signal.
    """

    def trained_layers(self, weights: Weights) -> Layers:
        players = players_of(weights)
        return [
            weights[part][0][totals_at(players) : table_features(players)] for part in self.parts
        ]


class RivalGoal(PolicyGoal):
    """Teach one seat to beat a table of the shipped policy, and nothing else."""

    def tables(
        self, weights: Weights, rules: Rules, size: int, rng: np.random.Generator
    ) -> tuple[Weights, Deals]:
        deals = shuffled(size, rng, rules)
        # The others sit as strangers, of the style that the features show as playing to win.
        is_rival = rng.integers(rules.players, size=(size, 1)) == np.arange(rules.players)
        by_seat(deals, "style")[:] = np.where(is_rival, WINNER, FIRST_STRANGER)
        *hidden, last = shipped(rules)["policy"]
        return weights | {"strangers": [*hidden, last * _FIRST_CHOICE_ONLY]}, deals


class BeliefGoal(Goal):
    """Teach who holds the hidden cards and what style each rival has, by watching deals."""

    parts: ClassVar = ("belief", "styles")

    def gradients(
        self, weights: Weights, rules: Rules, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        deals = selfplay.sample_positions(
            weights, _deals(weights, rules, size, rng, _USUAL_SHARE), rng
        )
        of_policy = deals[by_network(deals, np.arange(len(deals)))[0]]
        holders, loss = belief.learn_holders(
            scorer(weights["belief"]), of_policy[~of_policy["passing"]]
        )
        styles, style_loss = belief.learn_styles(weights["styles"], of_policy)
        return holders + styles, {"error": loss, "style_error": style_loss}


class HoldersGoal(Goal):
    """Teach the belief alone, at the tables that the corrector learns from."""

    parts: ClassVar = ("belief",)

    def gradients(
        self, weights: Weights, rules: Rules, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        deals = played_positions(weights, size, rng, rules)
        kept = (rng.random(len(deals)) < _SHARE_OF_POSITIONS) & ~deals["passing"]
        gradients, loss = belief.learn_holders(scorer(weights["belief"]), deals[kept])
        return gradients, {"error": loss}


class StrangersGoal(Goal):
    """Teach the strangers' network. From then on, every goal seats strangers at its tables."""

    parts: ClassVar = ("strangers",)

    def gradients(
        self, weights: Weights, rules: Rules, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        deals = selfplay.sample_positions(
            weights, _deals(weights, rules, size, rng, _USUAL_SHARE), rng
        )
        theirs = deals[by_network(deals, np.arange(len(deals)))[1]]
        gradients, error = strangers.learn(scorer(weights["strangers"]), theirs, rng)
        return gradients, {"error": error}


class CriticGoal(Goal):
    """Teach the critic alone, for the searches that ask it."""

    parts: ClassVar = ("critic",)

    def gradients(
        self, weights: Weights, rules: Rules, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        deals = searched_deals(size, rng, rules, strangers="strangers" in weights)
        gradients, error = critic.learn(weights, deals, rng)
        return gradients, {"error": error}


class CorrectorGoal(Goal):
    """Teach the corrector what each card gains when the deal is played on from it."""

    parts: ClassVar = ("corrector",)

    def gradients(
        self, weights: Weights, rules: Rules, size: int, progress: float, rng: np.random.Generator
    ) -> tuple[Layers, dict[str, float]]:
        gradients, error = corrector.learn(weights, examples(weights, size, rng, rules))
        return gradients, {"error": error}


GOALS: dict[str, Goal] = {
    "deal": PolicyGoal(with_totals=0, rates=(3e-3, 1.2e-3), temperatures=(0.12, 0.08)),
    "game": PolicyGoal(with_totals=_USUAL_SHARE, rates=(1.2e-3, 0.0), temperatures=(0.08, 0.035)),
    "totals": TotalsGoal(
        with_totals=1, rates=(1.2e-3, 0.0), temperatures=(0.035, 0.035), decay=0.3
    ),
    "belief": BeliefGoal(rates=(6e-3, 0.0)),
    "holders": HoldersGoal(rates=(6e-3, 0.0)),
    "strangers": StrangersGoal(rates=(6e-3, 0.0)),
    "critic": CriticGoal(rates=(1e-3, 0.0)),
    "corrector": CorrectorGoal(rates=(4e-3, 0.0), decay=0.4),
    "rival": RivalGoal(with_totals=0, rates=(4e-4, 0.0), temperatures=(0.05, 0.035)),
}
BUILDS_ON = {
    **dict.fromkeys(("totals", "belief", "holders", "strangers", "critic", "rival"), ("policy",)),
    "corrector": ("policy", "critic", "belief"),
}
"""The networks that a goal needs among its starting weights."""
