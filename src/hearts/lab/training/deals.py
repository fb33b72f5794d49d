"""The deals that training sees: their rules, totals, the seats' styles, and the rewards."""

import numpy as np

from hearts.kernel.deals import FIRST_STRANGER, PENALTIES, RULE_FIELDS, Deals, Floats, scores
from hearts.kernel.payout import outcomes
from hearts.kernel.random_deals import shuffled

# Most seats play to win. A few chase the moon, and a few mind only the points they take.
WINNER, MOON_CHASER, DUCKER = range(3)
_STYLE_SHARES = (0.84, 0.08, 0.08)
_MOON_BONUS = 14.0
# The share of deals in which a yes-or-no rule is not the standard one, and the exceptions.
_SHARE_OF_A_HOUSE_RULE, _OTHER_SHARES = 0.06, {"jack_of_diamonds": 0.10}
_SHARE_OF_SHORT_GAMES = 0.06
_SHARE_OF_MIXED_TABLES = 0.7
_SHARE_OF_PLAIN_TABLES = 0.5
_STRANGER_SHARES = (0.45, 0.25, 0.30)


def training_deals(
    size: int, rng: np.random.Generator, *, with_totals: float, house_rules: float = 1
) -> Deals:
    """`with_totals` is the share of them that come in the middle of a game.

    Each house rule comes up `house_rules` times as often as usual.
    """
    deals = shuffled(size, rng)
    for rule in RULE_FIELDS:
        if deals[rule].dtype == bool:
            share = house_rules * _OTHER_SHARES.get(rule, _SHARE_OF_A_HOUSE_RULE)
            deals[rule] ^= rng.random(size) < share
    deals["style"] = rng.choice(3, (size, 4), p=_STYLE_SHARES)
    if with_totals:
        set_totals(deals[: round(size * with_totals)], rng)
    return deals


def seat_strangers(deals: Deals, rng: np.random.Generator) -> None:
    """At most tables, give each seat an even chance of a stranger: often all of one kind.

    Every seat is treated alike, so the policy cannot learn to count on a partner.
    """
    size = len(deals)
    kinds = FIRST_STRANGER + rng.choice(3, (size, 4), p=_STRANGER_SHARES)
    kinds = np.where(rng.random((size, 1)) < 0.5, kinds[:, :1], kinds)
    taken = (rng.random((size, 1)) < _SHARE_OF_MIXED_TABLES) & (rng.random((size, 4)) < 0.5)
    deals["style"] = np.where(taken, kinds, deals["style"])


def searched_deals(size: int, rng: np.random.Generator, *, strangers: bool) -> Deals:
    """Deals for the networks that learn beside the policy: many house rules, many plain tables."""
    deals = training_deals(size, rng, with_totals=0.35, house_rules=2)
    if strangers:
        seat_strangers(deals, rng)
    deals["style"][rng.random(size) < _SHARE_OF_PLAIN_TABLES] = WINNER
    return deals


def set_totals(deals: Deals, rng: np.random.Generator) -> None:
    """Totals like those of real games, most of them late, where they change the right play."""
    size = len(deals)
    short = rng.random(size) < _SHARE_OF_SHORT_GAMES
    deals["target"][short] = np.maximum(1, rng.integers(-30, 60, short.sum()))
    top = (deals["target"] * (1 - rng.random(size) ** 1.8) * 0.9999).astype(np.int64)
    shares = rng.gamma(2 + top[:, None] / 12, size=(size, 4))
    deals["totals"] = shares / shares.max(axis=1, keepdims=True) * top[:, None]


def rewards(deals: Deals) -> Floats:
    """What each settled deal was worth to each seat, in points, by the seat's style."""
    gains = outcomes(deals)[1]
    shot = deals["won"] & PENALTIES == PENALTIES
    chasing = 0.5 * gains + _MOON_BONUS * shot
    ducking = 6.5 - np.where(shot.any(axis=1, keepdims=True), 0, scores(deals))
    return np.choose(deals["style"], (gains, chasing, ducking), mode="clip").astype(np.float32)
