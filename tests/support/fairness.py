"""A chi-squared test of card against seat, over many shuffles."""

import math
from hashlib import sha256

from hearts.engine.shuffle import shuffled_hands

DEGREES_OF_FREEDOM = 51 * 3
_DEALS_A_GAME = 10


def card_against_seat(shuffles, seed=0, shuffle=shuffled_hands):
    """The statistic, and the chance that a fair shuffle gives one as large."""
    counts = [[0] * 52 for _ in range(4)]
    for number in range(shuffles):
        game, deal = divmod(number, _DEALS_A_GAME)
        secret = sha256(f"{seed}:{game}".encode()).hexdigest()
        for seen, hand in zip(counts, shuffle(secret, ["ana", "", "", ""], deal + 1), strict=True):
            for card in hand:
                seen[card.ordinal] += 1
    expected = shuffles / 4
    pearson = sum((count - expected) ** 2 / expected for seen in counts for count in seen)
    # Cards are dealt without replacement, which makes Pearson's sum 52/51 times a chi-squared.
    statistic = pearson * 51 / 52
    return statistic, upper_tail(statistic, DEGREES_OF_FREEDOM)


def upper_tail(statistic, degrees):
    """Exact, for an odd number of degrees of freedom."""
    half = statistic / 2
    powers = (n + 0.5 for n in range(degrees // 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return math.erfc(math.sqrt(half)) + sum(terms)
