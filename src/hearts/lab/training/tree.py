"""Monte Carlo tree search (UCT) with all four hands open, each seat playing for itself."""

import math

import numpy as np

from hearts.kernel.deals import (
    PENALTIES,
    Deals,
    Floats,
    Ints,
    Record,
    choices,
    is_settled,
    legal,
    move,
    nth,
)
from hearts.kernel.features import MOST_CHOICES
from hearts.kernel.jit import compiled, count, inner
from hearts.kernel.knowledge import NOBODY, sole_taker
from hearts.kernel.payout import all_scores, margin
from hearts.lab.training.habits import by_habit, for_the_moon

_CURIOSITY = 8.0  # Points.
_ALARM = 4  # Penalty cards.


@inner
def _branch(visits: Floats, costs: Floats, size: int) -> int:
    """The branch with the best hope: an untried one, or else by the upper confidence bound."""
    total = 0.0
    for branch in range(size):
        if visits[branch] == 0:
            return branch
        total += visits[branch]
    best, most, curiosity = 0, -1e9, _CURIOSITY * math.sqrt(math.log(total))
    for branch in range(size):
        hope = curiosity / math.sqrt(visits[branch]) - costs[branch] / visits[branch]
        if hope > most:
            best, most = branch, hope
    return best


@inner
def _wants_the_points(deal: Record, shooter: int) -> bool:
    """The shooter does while it has a chance, and its rivals once they have seen the danger."""
    if shooter == NOBODY or sole_taker(deal) not in (NOBODY, shooter):
        return False
    return bool(deal.turn == shooter or count(deal.won[shooter] & PENALTIES) >= _ALARM)


@inner
def _finish(deal: Record, whim: float, shooter: int, dice: int) -> int:
    """Play on by habit, but at random with the chance `whim`. Returns the dice to go on with."""
    while not is_settled(deal):
        dice = dice * 48271 % 2147483647
        if _wants_the_points(deal, shooter):
            move(deal, for_the_moon(deal))
        elif dice & 1023 < whim * 1024:
            move(deal, nth(legal(deal), (dice >> 10) % count(legal(deal))))
        else:
            move(deal, by_habit(deal))
    return dice


@compiled
def costs_by_search(deals: Deals, whims: Floats, dice: Ints, runs: int, shooting: bool) -> Floats:
    """For each deal, the mean loss that followed each of its `choices`, from the lowest card up.

    If `shooting`, the seat on turn tries for the moon in the playouts. `dice` are seeds from 1 to
    2**31 - 2.
    """
    result = np.zeros((len(deals), MOST_CHOICES), np.float32)
    path, trial = np.empty((64, 3), np.int64), deals[:1].copy()
    for index in range(len(deals)):
        visits = np.zeros((runs + 1, MOST_CHOICES), np.float32)
        costs, children = np.zeros_like(visits), np.zeros(visits.shape, np.int64)
        for run in range(runs):
            trial[0] = deals[index]
            deal, node, depth = trial[0], 0, 0
            while node <= run and not is_settled(deal):
                cards = choices(deal)
                branch = _branch(visits[node], costs[node], count(cards))
                path[depth, 0], path[depth, 1], path[depth, 2] = node, branch, deal.turn
                depth += 1
                move(deal, nth(cards, branch))
                if children[node, branch] == 0:
                    children[node, branch] = run + 1  # Each run adds one node.
                node = children[node, branch]
            shooter = deals[index].turn if shooting else NOBODY
            dice[index] = _finish(deal, whims[index], shooter, dice[index])
            added = all_scores(deal, deal.turn, deal.trick & 0)
            for node, branch, seat in path[:depth]:
                visits[node, branch] += 1
                costs[node, branch] -= margin(seat, added)
        result[index] = costs[0] / np.maximum(visits[0], np.float32(1))
    return result
