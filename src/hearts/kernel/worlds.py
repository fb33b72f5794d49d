"""Deals out the hidden cards, in ways that fit all that the seat on turn knows."""

import numpy as np
from numpy.typing import NDArray

from hearts.kernel.deals import DealRow, Deals, Ints
from hearts.kernel.jit import compiled, inner, lowest
from hearts.kernel.knowledge import surely_held, unplaced_held

Doubles = NDArray[np.float64]

_PASSED = 12  # One random number guesses each passed card, and one places each hidden card.
MOST_RANDOMS = 39 + _PASSED

# The odds that a card in a hand came to it in the pass: high cards, but seldom the small spades.
_PASS_ODDS = np.tile(np.exp(np.arange(13) / 4), 4)
_PASS_ODDS[39:49] = 0.3
_PASS_ODDS[49:] = 35.0


@inner
def _count_ways(odds: Doubles, ways: Doubles) -> None:
    """ways[i, a, b]: the weight of cards i on, of which the first rival has a and the second b."""
    ways[len(odds), 0, 0] = 1.0
    for index in range(len(odds) - 1, -1, -1):
        for first in range(14):
            for second in range(14):
                total = odds[index, 2] * ways[index + 1, first, second]
                if first:
                    total += odds[index, 0] * ways[index + 1, first - 1, second]
                if second:
                    total += odds[index, 1] * ways[index + 1, first, second - 1]
                ways[index, first, second] = total


@inner
def _guess_pass(deal: DealRow, giver: int, randoms: Doubles) -> None:
    """Rivals know what they passed and received, so a world must say which cards those were."""
    taker = (giver + deal.offset) & 3
    for pick in range(3):
        cards = (deal.hand[taker] | deal.played[taker]) & ~deal.passed[giver]
        left, total = cards, 0.0
        while left:
            total += _PASS_ODDS[lowest(left)]
            left &= left - 1
        total *= randoms[pick]
        while total > _PASS_ODDS[lowest(cards)] and cards & (cards - 1):
            total -= _PASS_ODDS[lowest(cards)]
            cards &= cards - 1
        deal.passed[giver] |= cards & -cards


@compiled
def _fill(worlds: Deals, cards: Ints, odds: Doubles, ways: Doubles, randoms: Doubles) -> None:
    _count_ways(odds, ways)
    for world in range(len(worlds)):
        deal = worlds[world]
        first, second = (
            unplaced_held(deal, (deal.turn + 1) & 3),
            unplaced_held(deal, (deal.turn + 2) & 3),
        )
        for index in range(len(cards)):
            to_first = odds[index, 0] * ways[index + 1, first - 1, second] if first else 0.0
            to_second = odds[index, 1] * ways[index + 1, first, second - 1] if second else 0.0
            to_third = odds[index, 2] * ways[index + 1, first, second]
            pick = randoms[world, index] * (to_first + to_second + to_third)
            place = 1 if pick < to_first else 2 if pick < to_first + to_second else 3
            first -= place == 1
            second -= place == 2
            deal.hand[(deal.turn + place) & 3] |= 1 << cards[index]
        for seat in range(4):
            deal.hand[seat] |= surely_held(deal, seat)
        for seat in range(4):
            if deal.offset and not deal.passing and not deal.passed[seat]:
                _guess_pass(deal, seat, randoms[world, len(cards) + 3 * seat :])


def draw(deal: Deals, cards: Ints, odds: Doubles, size: int, rng: np.random.Generator) -> Deals:
    """`size` whole deals from a batch of one whose hidden hands are empty.

    `odds[i]` are the three rivals' odds of holding `cards[i]`. A world's chance is exactly the
    product of its cards' odds, among the worlds with the right number of cards in each hand.
    """
    return draw_by(deal, cards, odds, rng.random((size, len(cards) + _PASSED)))


def draw_by(deal: Deals, cards: Ints, odds: Doubles, randoms: Doubles) -> Deals:
    """As `draw`, with a world for each row of uniform numbers. `MOST_RANDOMS` in a row suffice."""
    worlds = np.frombuffer(bytearray(deal.tobytes()) * len(randoms), deal.dtype)
    ways = np.zeros((len(cards) + 1, 14, 14))
    _fill(worlds, cards, odds, ways, randoms)
    return worlds
