"""One batch of self-play, and the actor-critic gradients that it gives.

A batch is used once, by the policy that played it, so the layers' values from the play serve
for backpropagation and no importance weights are needed.
"""

import math
from dataclasses import dataclass

import numpy as np

from hearts.bots.network import Layers, Scorer, Trace, activations
from hearts.bots.policy import POINTS_A_UNIT, by_network, undecided
from hearts.bots.weights import Weights, scorer
from hearts.kernel.critic_features import critic_inputs
from hearts.kernel.deals import Deals, Floats, Ints, players_in, step
from hearts.kernel.features import observe
from hearts.kernel.jit import compiled
from hearts.lab.training.deals import rewards
from hearts.lab.training.gradients import add_gradients, add_scorer_gradients

_LAMBDA = 0.75
_RIVALS_WEIGHT = 0.3  # The critic also predicts the other seats' rewards, as a side task.
_SHARE_KEPT = 0.2  # Positions of one deal are much alike.


@dataclass(frozen=True)
class Turn:
    """One decision in each of the deals `which`."""

    which: Ints
    seats: Ints
    policy: Trace
    chances: Floats
    chosen: Ints
    critic: list[Floats]


@dataclass(frozen=True)
class Gradients:
    policy: Layers
    critic: Layers
    entropy: float  # Nats a decision.
    error: float  # The root mean square of the advantages, in points.


@compiled
def sample(logits: Floats, starts: Ints, randoms: Floats) -> tuple[Floats, Ints]:
    """The softmax over each decision's rows, and the row that its uniform random number picks."""
    chances, chosen = np.empty(len(logits), np.float32), np.empty(len(randoms), np.int64)
    for index in range(len(randoms)):
        rows = range(starts[index], starts[index + 1])
        top, total, passed = -1e30, 0.0, 0.0
        for row in rows:
            top = max(top, logits[row, 0])
        for row in rows:
            chances[row] = math.exp(max(logits[row, 0] - top, -25.0))
            total += chances[row]
        for row in rows:
            chances[row] /= total
            if passed <= randoms[index]:
                chosen[index] = row
            passed += chances[row]
    return chances, chosen


@compiled
def policy_slopes(
    chances: Floats, starts: Ints, chosen: Ints, advantages: Floats, temperature: float
) -> tuple[Floats, float]:
    """The slopes of -(advantage * log chance + temperature * entropy), and the summed entropy."""
    slopes, entropies = np.empty((len(chances), 1), np.float32), 0.0
    for index in range(len(chosen)):
        rows, entropy = range(starts[index], starts[index + 1]), 0.0
        for row in rows:
            slopes[row, 0] = math.log(chances[row])
            entropy -= chances[row] * slopes[row, 0]
        for row in rows:
            pull = advantages[index] + temperature * (slopes[row, 0] + entropy)
            slopes[row, 0] = chances[row] * pull
        slopes[chosen[index], 0] -= advantages[index]
        entropies += entropy
    return slopes, entropies


def make_sampled_moves(
    network: Scorer, deals: Deals, which: Ints, rng: np.random.Generator
) -> None:
    tables, options, cards, starts = observe(deals, which)
    logits = network.run(tables, options, starts).output
    step(deals, which, cards[sample(logits, starts, rng.random(len(which), np.float32))[1]])


def sample_positions(weights: Weights, deals: Deals, rng: np.random.Generator) -> Deals:
    """Play the deals out, and return some of the positions on the way."""
    kept = []
    for which in undecided(deals):
        kept.append(deals[which[rng.random(len(which)) < _SHARE_KEPT]])
        for part, theirs in zip(("policy", "strangers"), by_network(deals, which), strict=True):
            if len(theirs):
                make_sampled_moves(scorer(weights[part]), deals, theirs, rng)
    return np.concatenate(kept, dtype=deals.dtype)


def _play(weights: Weights, deals: Deals, rng: np.random.Generator) -> list[Turn]:
    policy, critic, turns = scorer(weights["policy"]), weights["critic"], []
    for waiting in undecided(deals):
        which, strangers = by_network(deals, waiting)
        if len(strangers):
            make_sampled_moves(scorer(weights["strangers"]), deals, strangers, rng)
        tables, options, cards, starts = observe(deals, which)
        trace = policy.run(tables, options, starts)
        chances, chosen = sample(trace.output, starts, rng.random(len(which), np.float32))
        values = activations(critic, critic_inputs(deals, which, tables))
        turns.append(Turn(which, deals["turn"][which], trace, chances, chosen, values))
        step(deals, which, cards[chosen])
    return turns


def learn(
    weights: Weights, deals: Deals, rng: np.random.Generator, temperature: float
) -> Gradients:
    """Play `deals` out. `temperature` is the reward for a nat of entropy, in points."""
    policy, critic = scorer(weights["policy"]), weights["critic"]
    turns = _play(weights, deals, rng)
    policy_sums = [np.zeros_like(layer) for layer in policy.layers]
    critic_sums = [np.zeros_like(layer) for layer in critic]
    # returns[deal, seat] is that seat's λ-return, for the seats counted from itself.
    seats = np.arange(players_in(deals))
    returns = rewards(deals)[:, (seats[:, None] + seats) % len(seats)] / POINTS_A_UNIT
    stress = np.where(seats, _RIVALS_WEIGHT, 1).astype(np.float32)
    entropy = squares = 0.0
    for turn in reversed(turns):
        values = turn.critic[-1]
        errors = returns[turn.which, turn.seats] - values
        returns[turn.which, turn.seats] = values + _LAMBDA * errors
        advantages = errors[:, 0] * np.float32(POINTS_A_UNIT)
        slopes, entropies = policy_slopes(
            turn.chances, turn.policy.starts, turn.chosen, advantages, temperature
        )
        add_scorer_gradients(policy, turn.policy, slopes, policy_sums)
        add_gradients(critic, turn.critic, -errors * stress, critic_sums)
        entropy += entropies
        squares += float(advantages @ advantages)
    decisions = sum(len(turn.which) for turn in turns)
    return Gradients(policy_sums, critic_sums, entropy / decisions, (squares / decisions) ** 0.5)
