"""Shuffles and random play."""

import numpy as np
from numpy.typing import NDArray

from hearts.kernel.deals import ALL_CARDS, Deals, Ints, dealt, legal, move, nth
from hearts.kernel.jit import compiled, count

RandomBits = NDArray[np.uint32]

_INTERLEAVED = 16  # Deals that move in turns, so that the processor can overlap their work.


def _random_bits(deals: int, each: int, rng: np.random.Generator) -> RandomBits:
    return rng.bit_generator.random_raw((deals, each // 2)).view(np.uint32)


@compiled
def _deal_hands(deck: Ints, hands: Ints, bits: RandomBits) -> None:
    for index in range(len(hands)):
        for left in range(52, 0, -1):
            place = np.int64(bits[index, left - 1]) * left >> 32
            deck[place], deck[left - 1] = deck[left - 1], deck[place]
            hands[index, left & 3] |= deck[left - 1]


def shuffled(size: int, rng: np.random.Generator) -> Deals:
    """Fresh standard deals, the four pass directions taking turns."""
    hands = np.zeros((size, 4), np.int64)
    _deal_hands(1 << np.arange(52), hands, _random_bits(size, 52, rng))
    return dealt(hands, np.arange(size) % 4)


@compiled
def _play(deals: Deals, bits: RandomBits) -> None:
    for start in range(0, len(deals), _INTERLEAVED):
        for turn in range(bits.shape[1]):
            for index in range(start, min(start + _INTERLEAVED, len(deals))):
                deal = deals[index]
                if deal.gone != ALL_CARDS:
                    cards = legal(deal)
                    move(deal, nth(cards, int(np.int64(bits[index, turn]) * count(cards) >> 32)))


def play_randomly(deals: Deals, rng: np.random.Generator) -> None:
    """Finish every deal, to the last card, with random legal moves."""
    _play(deals, _random_bits(len(deals), 12 + 52, rng))
