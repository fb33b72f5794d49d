"""The deals that training sees: their rules, totals, the seats' styles, and the rewards."""

import numpy as np

from hearts.engine.rules import STANDARD, Rules
from hearts.engine.tricks import ALL_POINTS
from hearts.kernel.deals import FIRST_STRANGER, PENALTIES, Deals, Floats, by_seat, players_in
from hearts.kernel.payout import outcomes
from hearts.kernel.random_deals import shuffled
from hearts.kernel.scoring import scores

# Most seats play to win. A few chase the moon, and a few mind only the points they take.
WINNER, MOON_CHASER, DUCKER = range(3)
_STYLE_SHARES = (0.84, 0.08, 0.08)
_MOON_BONUS = 14.0
HOUSE_RULE_SHARES = {
    "queen_breaks_hearts": 0.06,
    "points_on_first_trick": 0.06,
    "moon_subtracts": 0.06,
    "jack_of_diamonds": 0.10,
    "play_off_ties": 0.06,
}
"""The share of deals in which each of these is not standard. Add at the end, to keep the draws."""
_SHARE_OF_SHORT_GAMES = 0.06
_SHARE_OF_MIXED_TABLES = 0.7
_SHARE_OF_PLAIN_TABLES = 0.5
_STRANGER_SHARES = (0.45, 0.25, 0.30)


def training_deals(
    size: int,
    rng: np.random.Generator,
    rules: Rules = STANDARD,
    *,
    with_totals: float,
    house_rules: float = 1,
) -> Deals:
    """`with_totals` is the share of them that come in the middle of a game.

    Each house rule comes up `house_rules` times as often as usual.
    """
    deals = shuffled(size, rng, rules)
    for rule, share in HOUSE_RULE_SHARES.items():
        deals[rule] ^= rng.random(size) < house_rules * share
    by_seat(deals, "style")[:] = rng.choice(3, (size, rules.players), p=_STYLE_SHARES)
    if with_totals:
        set_totals(deals[: round(size * with_totals)], rng)
    return deals


def seat_strangers(deals: Deals, rng: np.random.Generator) -> None:
    """At most tables, give each seat an even chance of a stranger: often all of one kind.

    Every seat is treated alike, so the policy cannot learn to count on a copy of itself.
    """
    size, styles = len(deals), by_seat(deals, "style")
    kinds = FIRST_STRANGER + rng.choice(3, styles.shape, p=_STRANGER_SHARES)
    kinds = np.where(rng.random((size, 1)) < 0.5, kinds[:, :1], kinds)
    taken = (rng.random((size, 1)) < _SHARE_OF_MIXED_TABLES) & (rng.random(styles.shape) < 0.5)
    styles[taken] = kinds[taken]


def searched_deals(size: int, rng: np.random.Generator, rules: Rules, *, strangers: bool) -> Deals:
    """Deals for the networks that learn beside the policy: many house rules, many plain tables."""
    deals = training_deals(size, rng, rules, with_totals=0.35, house_rules=2)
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
    shares = rng.gamma(2 + top[:, None] / 12, size=(size, players_in(deals)))
    if deals["partners"].any():
        shares[:, 2:] = shares[:, :2]
    by_seat(deals, "totals")[:] = shares / shares.max(axis=1, keepdims=True) * top[:, None]


def rewards(deals: Deals) -> Floats:
    """What each settled deal was worth to each seat, in points, by the seat's style."""
    gains = outcomes(deals)[1]
    won, pairs = by_seat(deals, "won"), deals["partners"][:, None]
    shot = (won | np.roll(won, 2, axis=1) * pairs) & PENALTIES == PENALTIES
    chasing = 0.5 * gains + _MOON_BONUS * shot
    ducking = ALL_POINTS * (1 + pairs) / won.shape[1] - np.where(
        shot.any(axis=1, keepdims=True), 0, scores(deals)
    )
    return np.choose(by_seat(deals, "style"), (gains, chasing, ducking), mode="clip").astype(
        np.float32
    )
