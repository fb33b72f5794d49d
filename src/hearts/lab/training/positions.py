"""Positions from play at every level, and what each card gains there by playing the deal on."""

from dataclasses import dataclass

import numpy as np

from hearts.bots.network import activations
from hearts.bots.playouts import Players, copies, play_on, scored_options
from hearts.bots.policy import POINTS_A_UNIT, best_rows, by_network, undecided
from hearts.bots.weights import Weights
from hearts.engine.rules import STANDARD, Rules
from hearts.kernel.critic_features import critic_inputs
from hearts.kernel.deals import Deals, Floats, Ints, step
from hearts.kernel.features import observe
from hearts.kernel.payout import outcomes
from hearts.kernel.sparse import pack
from hearts.lab.training.deals import WINNER, searched_deals
from hearts.lab.training.selfplay import sample

# Where not all play to win, some seats often play any card, as beginners do.
_SHARE_OF_CARELESS_SEATS, _CARELESS_SLIPS, _OTHER_SLIPS = 0.2, 0.5, 0.01
# A card that the policy doubts by more logits than this is tried only now and then.
_CLOSE, _SHARE_OF_DOUBTED = 7.0, 0.3
_JUDGEMENTS = 3
_CHUNK = 256


@dataclass(frozen=True)
class Examples:
    positions: Deals
    tried: Ints
    """Which rows of the positions' options were played on. Each position has two or more."""
    gains: Floats
    """For each of those: the gain as the critic saw it at the seat's next choices."""


def _players(weights: Weights) -> Players:
    return Players(pack(weights["policy"]), pack(weights.get("strangers", weights["policy"])))


def played_positions(
    weights: Weights, size: int, rng: np.random.Generator, rules: Rules = STANDARD
) -> Deals:
    """Every choice in `size` deals, with the seat on turn now playing to win."""
    deals = searched_deals(size, rng, rules, strangers="strangers" in weights)
    players = _players(weights)
    mixed = (deals["style"] != WINNER).any(axis=1, keepdims=True)
    careless = mixed & (rng.random((size, rules.players)) < _SHARE_OF_CARELESS_SEATS)
    slips, kept = np.where(careless, _CARELESS_SLIPS, _OTHER_SLIPS), []
    for waiting in undecided(deals):
        of_policy, strangers = by_network(deals, waiting)
        which = np.concatenate((of_policy, strangers))
        kept.append(copies(deals, which))
        logits, cards, starts = scored_options(players, deals, which, len(of_policy))
        rows = sample(logits, starts, rng.random(len(which), np.float32))[1]
        best_rows(logits, starts, rows[: len(of_policy)])
        slipping = rng.random(len(which)) < slips[which, deals["turn"][which]]
        step(deals, which, cards[np.where(slipping, rng.integers(starts[:-1], starts[1:]), rows)])
    positions = np.concatenate([each.view(np.uint8) for each in kept]).view(deals.dtype)
    positions["style"][np.arange(len(positions)), positions["turn"]] = WINNER
    return positions


def examples(
    weights: Weights, size: int, rng: np.random.Generator, rules: Rules = STANDARD
) -> Examples:
    """Each card is played on in the deal as it really lies: a fair draw of the hidden hands."""
    players, positions = _players(weights), played_positions(weights, size, rng, rules)
    positions = copies(positions, np.flatnonzero(~positions["passing"]))
    every = np.arange(len(positions))
    logits, cards, starts = scored_options(players, positions, every, len(every))
    owners = every.repeat(np.diff(starts))
    doubts = np.maximum.reduceat(logits[:, 0], starts[:-1])[owners] - logits[:, 0]
    tried = (doubts < _CLOSE) | (rng.random(len(doubts)) < _SHARE_OF_DOUBTED)
    useful = np.add.reduceat(tried, starts[:-1]) > 1
    rows = np.flatnonzero(tried & useful[owners])
    gains = np.empty((len(rows), _JUDGEMENTS), np.float32)
    for seat in rules.seats:
        theirs = np.flatnonzero(positions["turn"][owners[rows]] == seat)
        for chunk in np.array_split(theirs, 1 + len(theirs) // _CHUNK):
            deals = copies(positions, owners[rows[chunk]])
            step(deals, np.arange(len(deals)), cards[rows[chunk]])
            gains[chunk] = _gains(weights, players, deals, seat)
    return Examples(copies(positions, every[useful]), np.flatnonzero(tried[useful[owners]]), gains)


def _gains(weights: Weights, players: Players, deals: Deals, seat: int) -> Floats:
    judged = []
    for number in range(_JUDGEMENTS):
        going = play_on(players, deals, seat, choices=min(number, 1))
        rows = critic_inputs(deals, going, observe(deals, going)[0])
        judged.append((going, activations(weights["critic"], rows)[-1][:, 0] * POINTS_A_UNIT))
    gains = outcomes(deals)[1][:, [seat] * _JUDGEMENTS]
    for column, (going, values) in enumerate(judged):
        gains[going, column] = values
    return gains
