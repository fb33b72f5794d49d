"""Shuffles and random play."""

import numpy as np
from numpy.typing import NDArray

from hearts.engine.rules import STANDARD, Rules
from hearts.kernel.deals import Deals, Ints, dealt, legal, move, nth, players_in
from hearts.kernel.jit import compiled, count

RandomBits = NDArray[np.uint32]

_INTERLEAVED = 16  # Deals that move in turns, so that the processor can overlap their work.


def _random_bits(deals: int, each: int, rng: np.random.Generator) -> RandomBits:
    return rng.bit_generator.random_raw((deals, (each + 1) // 2)).view(np.uint32)


@compiled
def _deal_hands(deck: Ints, hands: Ints, bits: RandomBits) -> None:
    players, tricks = hands.shape[1], len(deck) // hands.shape[1]
    for index in range(len(hands)):
        for left in range(len(deck), 0, -1):
            place = np.int64(bits[index, left - 1]) * left >> 32
            deck[place], deck[left - 1] = deck[left - 1], deck[place]
        for seat in range(players):
            hand = 0
            for card in range(tricks):
                hand |= deck[players * card + seat]
            hands[index, seat + 1 if seat + 1 < players else 0] = hand


def shuffled(size: int, rng: np.random.Generator, rules: Rules = STANDARD) -> Deals:
    """Fresh deals, every direction of the pass taking its turn."""
    hands = np.zeros((size, rules.players), np.int64)
    deck = np.array([1 << card.ordinal for card in rules.deck])
    _deal_hands(deck, hands, _random_bits(size, len(deck), rng))
    return dealt(hands, np.arange(size) % rules.players, rules)


@compiled
def _play(deals: Deals, bits: RandomBits) -> None:
    for start in range(0, len(deals), _INTERLEAVED):
        for turn in range(bits.shape[1]):
            for index in range(start, min(start + _INTERLEAVED, len(deals))):
                deal = deals[index]
                if deal.gone != deal.deck:
                    cards = legal(deal)
                    move(deal, nth(cards, int(np.int64(bits[index, turn]) * count(cards) >> 32)))


def play_randomly(deals: Deals, rng: np.random.Generator) -> None:
    """Finish every deal, to the last card, with random legal moves."""
    _play(deals, _random_bits(len(deals), 3 * players_in(deals) + 52, rng))
