"""What the strangers imitate: rules of thumb, and a tree search that plays deals out by them.

The search is Monte Carlo tree search (UCT) with all the hands open, each seat playing for itself.
"""

import math

import numpy as np

from hearts.engine.rules import MOST_PLAYERS
from hearts.kernel.deals import (
    HEARTS,
    PENALTIES,
    QUEEN,
    SPADES,
    DealRow,
    Deals,
    Floats,
    Ints,
    choices,
    equals_below,
    is_settled,
    legal,
    move,
    nth,
    pooled,
    side_of,
    suit_cards,
)
from hearts.kernel.features import MOST_CHOICES, over
from hearts.kernel.jit import compiled, count, highest, inner, lowest
from hearts.kernel.knowledge import NOBODY, sole_taker, unseen
from hearts.kernel.payout import margin
from hearts.kernel.scoring import all_scores

_EXPLORATION = 8.0  # Points.
_MOON_ALARM = 4  # Penalty cards.
_COST_OF_BREAKING_RULE = 1.5  # Points.


@inner
def _danger(deal: DealRow, card: int) -> int:
    suit, rank = card // 13, card % 13
    if suit == SPADES and not deal.gone & QUEEN:
        return 40 - rank if 1 << card >= QUEEN else rank - 8
    return rank + 2 * (suit == HEARTS) - count(deal.hand[deal.turn] & suit_cards(suit)) // 2


@inner
def _extreme(deal: DealRow, cards: int, sign: int) -> int:
    """The most dangerous of the cards if `sign` is 1, and the least if it is -1."""
    best, most = 0, -100
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if sign * _danger(deal, card) > most:
            best, most = card, sign * _danger(deal, card)
    return best


@inner
def ducking_card(deal: DealRow) -> int:
    """Duck when you can, and be rid of dangerous cards."""
    cards = legal(deal)
    following = cards & suit_cards(deal.best // 13)
    if deal.passing or not deal.trick or not following:
        return _extreme(deal, cards, 1 if deal.passing or deal.trick else -1)
    under, harmless = cards & ((1 << deal.best) - 1), cards & ~QUEEN or cards
    if under & QUEEN:
        return highest(under & QUEEN)
    is_last = count(deal.trick) == deal.players - 1
    if not deal.trick & PENALTIES and (is_last or deal.trick == deal.gone):
        return highest(harmless)
    if under:
        return highest(under)
    return highest(harmless) if is_last else lowest(harmless)


@inner
def shooting_card(deal: DealRow) -> int:
    """Keep the high cards, give up no points, and lead what cannot be beaten."""
    cards, out = legal(deal), unseen(deal)
    following = cards & suit_cards(deal.best // 13)
    if deal.trick and following:
        wanted = deal.trick & PENALTIES or count(deal.gone) > 12
        return highest(cards) if wanted and highest(cards) > deal.best else lowest(cards)
    is_leading = not deal.passing and not deal.trick
    best, most = 0, -100
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        above = over(out & suit_cards(card // 13), card)
        worth = above - 9 * count(1 << card & PENALTIES and not deal.passing)
        if is_leading and not above:
            worth = 30 - count(1 << card & PENALTIES)
        if worth > most:
            best, most = card, worth
    return best


@compiled
def costs_by_rule(deals: Deals) -> Floats:
    """For each deal, a cost for each of its `choices`: none for that of `ducking_card`."""
    costs = np.full((len(deals), MOST_CHOICES), _COST_OF_BREAKING_RULE, np.float32)
    for index in range(len(deals)):
        deal = deals[index]
        cards, chosen = choices(deal), ducking_card(deal)
        for branch in range(count(cards)):
            if equals_below(deal, nth(cards, branch)) >> chosen & 1:
                costs[index, branch] = 0
    return costs


@inner
def _branch(visits: Floats, costs: Floats, size: int) -> int:
    """The branch to try next: an untried one, or else by the upper confidence bound."""
    total = 0.0
    for branch in range(size):
        if visits[branch] == 0:
            return branch
        total += visits[branch]
    best, most, exploration = 0, -1e9, _EXPLORATION * math.sqrt(math.log(total))
    for branch in range(size):
        bound = exploration / math.sqrt(visits[branch]) - costs[branch] / visits[branch]
        if bound > most:
            best, most = branch, bound
    return best


@inner
def _wants_the_points(deal: DealRow, shooter: int) -> bool:
    """The shooter does while it has a chance, and its rivals once they have seen the danger."""
    if shooter == NOBODY or sole_taker(deal) not in (NOBODY, side_of(deal, shooter)):
        return False
    return bool(deal.turn == shooter or count(pooled(deal, shooter) & PENALTIES) >= _MOON_ALARM)


@inner
def _finish(deal: DealRow, epsilon: float, shooter: int, seed: int) -> int:
    """Play on by rules of thumb, but at random with the chance `epsilon`. Returns the next seed."""
    while not is_settled(deal):
        seed = seed * 48271 % 2147483647
        if _wants_the_points(deal, shooter):
            move(deal, shooting_card(deal))
        elif seed & 1023 < epsilon * 1024:
            move(deal, nth(legal(deal), (seed >> 10) % count(legal(deal))))
        else:
            move(deal, ducking_card(deal))
    return seed


@compiled
def costs_by_search(
    deals: Deals, epsilons: Floats, seeds: Ints, runs: int, shooting: bool
) -> Floats:
    """For each deal, the mean loss that followed each of its `choices`, from the lowest card up.

    If `shooting`, the seat on turn tries for the moon in the playouts. `seeds` are from 1 to
    2**31 - 2.
    """
    result = np.zeros((len(deals), MOST_CHOICES), np.float32)
    path, trial = np.empty((52 + 3 * MOST_PLAYERS, 3), np.int64), deals[:1].copy()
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
            seeds[index] = _finish(deal, epsilons[index], shooter, seeds[index])
            added = all_scores(deal, deal.turn, deal.trick & 0)
            for node, branch, seat in path[:depth]:
                visits[node, branch] += 1
                costs[node, branch] -= margin(deal, seat, added)
        result[index] = costs[0] / np.maximum(visits[0], np.float32(1))
    return result
