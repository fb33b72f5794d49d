"""Deals out the hidden cards, in ways that fit all that the seat on turn knows."""

import numpy as np
from numpy.typing import NDArray

from hearts.engine.rules import MOST_PLAYERS
from hearts.kernel.deals import DealRow, Deals, Ints, players_in, seat_after
from hearts.kernel.jit import compiled, inner, lowest
from hearts.kernel.knowledge import surely_held, unplaced_held

Doubles = NDArray[np.float64]

# The odds that a card in a hand came to it in the pass: high cards, but seldom the small spades.
_PASS_ODDS = np.tile(np.exp(np.arange(13) / 4), 4)
_PASS_ODDS[39:49] = 0.3
_PASS_ODDS[49:] = 35.0


def randoms_needed(hidden: int, players: int) -> int:
    """One random number places each hidden card, and one guesses each passed card."""
    return hidden + 3 * players


@inner
def count_ways(odds: Doubles, sizes: Ints) -> tuple[Doubles, Ints]:
    """ways[i, state]: the weight of dealing the cards from i on, and each rival's stride.

    A state says how many of those each rival gets: it is the sum of each number times that rival's
    stride. The last rival gets the rest, and has a stride of 0. The last state is the whole deal.
    """
    last, states = len(sizes) - 1, 1
    strides = np.zeros(len(sizes), np.int64)
    for rival in range(last):
        strides[rival] = states
        states *= sizes[rival] + 1
    ways = np.zeros((len(odds) + 1, states))
    ways[len(odds), 0] = 1.0
    for index in range(len(odds) - 1, -1, -1):
        for state in range(states):
            ways[index, state] = odds[index, last] * ways[index + 1, state]
        for rival in range(last):
            stride, block = strides[rival], strides[rival] * (sizes[rival] + 1)
            for start in range(0, states, block):
                for state in range(start, start + block - stride):
                    ways[index, state + stride] += odds[index, rival] * ways[index + 1, state]
    return ways, strides


@inner
def _guess_pass(deal: DealRow, giver: int, randoms: Doubles) -> None:
    """Rivals know what they passed and received, so a world must say which cards those were."""
    taker = seat_after(deal, giver, deal.offset)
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
def _fill(worlds: Deals, cards: Ints, odds: Doubles, randoms: Doubles) -> None:
    rivals = odds.shape[1]
    sizes, left = np.empty(rivals, np.int64), np.empty(rivals, np.int64)
    for rival in range(rivals):
        sizes[rival] = unplaced_held(worlds[0], seat_after(worlds[0], worlds[0].turn, rival + 1))
    ways, strides = count_ways(odds, sizes)
    bounds = np.zeros(MOST_PLAYERS)
    for world in range(len(worlds)):
        deal, state = worlds[world], ways.shape[1] - 1
        for rival in range(rivals):
            left[rival] = sizes[rival]
        for index in range(len(cards)):
            total = 0.0
            for rival in range(rivals):
                if left[rival]:
                    total += odds[index, rival] * ways[index + 1, state - strides[rival]]
                bounds[rival] = total
            holder, pick = 0, randoms[world, index] * total
            for rival in range(rivals - 1):
                holder += pick >= bounds[rival]
            left[holder] -= 1
            state -= strides[holder]
            deal.hand[seat_after(deal, deal.turn, holder + 1)] |= 1 << cards[index]
        for seat in range(deal.players):
            deal.hand[seat] |= surely_held(deal, seat)
        for seat in range(deal.players):
            if deal.offset and not deal.passing and not deal.passed[seat]:
                _guess_pass(deal, seat, randoms[world, len(cards) + 3 * seat :])


def draw(deal: Deals, cards: Ints, odds: Doubles, size: int, rng: np.random.Generator) -> Deals:
    """`size` whole deals from a batch of one whose hidden hands are empty.

    `odds[i]` are the rivals' odds of holding `cards[i]`. A world's chance is exactly the
    product of its cards' odds, among the worlds with the right number of cards in each hand.
    """
    randoms = rng.random((size, randoms_needed(len(cards), players_in(deal))))
    return draw_by(deal, cards, odds, randoms)


def draw_by(deal: Deals, cards: Ints, odds: Doubles, randoms: Doubles) -> Deals:
    """As `draw`, with a world for each row of uniform numbers, of `randoms_needed` or more."""
    worlds = np.frombuffer(bytearray(deal.tobytes()) * len(randoms), deal.dtype)
    if len(worlds):
        _fill(worlds, cards, odds, randoms)
    return worlds
