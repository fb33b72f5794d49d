"""How `strong` plays a card: by the corrector's values, and a glance ahead where they are close.

The glance plays the closest cards two tricks on in a few guessed worlds, a dozen playouts in all on
average. A card drops out once what it might gain is no longer worth another playout.
"""

import math
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hearts.bots.belief import holder_odds
from hearts.bots.corrector import Outlook, by_policy, card_values, outlook
from hearts.bots.policy import POINTS_A_UNIT
from hearts.bots.race import hope
from hearts.bots.weights import SHIPPED, loaded
from hearts.engine.view import View
from hearts.kernel.deals import Deals
from hearts.kernel.lookahead import gains_ahead
from hearts.kernel.sparse import Packed, pack
from hearts.kernel.views import from_view
from hearts.kernel.worlds import MOST_RANDOMS, Doubles, draw_by

_SURE = 13.0  # A card that leads by this many logits is played at once.
_FIRST_TRICK = 3  # Before this many tricks, so few worlds told nothing.
_MOST_CARDS, _CHOICES_AHEAD = 4, 1
_ROUNDS = (3, 6, 9, 15, 24)  # The worlds met after each.
_PRIOR_WORLDS = 6  # The corrector's values count as much as this many worlds.
# Until worlds show otherwise, two cards differ by this many points in one. It counts as two worlds.
_USUAL_SWING, _SWING_WORLDS = 2.0, 2
_PRICE = 0.11  # Points that a card must promise, for its playouts to go on.
_LONG_HAND = 6  # With fewer cards a playout ends early, and so costs less.


class Networks(NamedTuple):
    policy: Packed
    belief: Packed
    corrector: Packed
    critic: Packed


@lru_cache(maxsize=16)
def networks(weights: Path = SHIPPED) -> Networks | None:
    """None for a file without a corrector, whose policy plays alone."""
    parts = loaded(weights)
    if "corrector" not in parts:
        return None
    return Networks(*(pack(parts[part]) for part in Networks._fields))


def _even_randoms() -> Doubles:
    """The same for every decision. Each three worlds cover the thirds of every card's chances."""
    rng, each = np.random.default_rng(0), _ROUNDS[0]
    strata = np.indices((_ROUNDS[-1] // each, each, MOST_RANDOMS))[1]
    randoms: Doubles = (rng.permuted(strata, axis=1) + rng.random(strata.shape)) / each
    return randoms.reshape(-1, MOST_RANDOMS)


_RANDOMS = _even_randoms()


def best_card(nets: Networks, view: View) -> int:
    """The ordinal of the card to play."""
    deal = from_view(view)
    observed, logits = by_policy(nets.policy, deal)
    *others, (top, first) = sorted(zip(logits[:, 0].tolist(), observed[2].tolist(), strict=True))
    if not others or top - others[-1][0] > _SURE:
        return int(first)
    seen = outlook(nets.belief, deal, observed, logits)
    values = dict(zip(seen.cards.tolist(), card_values(nets.corrector, seen).tolist(), strict=True))
    likeliest = sorted(values, key=values.__getitem__, reverse=True)[:_MOST_CARDS]
    if len(view.plays) < _FIRST_TRICK * len(view.totals):
        return int(likeliest[0])
    price = _PRICE * math.sqrt(min((len(view.hand) - 1) / (_LONG_HAND - 1), 1))
    return _race(nets, deal, seen, {card: values[card] for card in likeliest}, price)


def warm_up(view: View) -> None:
    """Make every compiled call that a card can need."""
    if nets := networks():
        deal = from_view(view)
        seen = outlook(nets.belief, deal, *by_policy(nets.policy, deal))
        _race(nets, deal, seen, dict.fromkeys(seen.cards[:2].tolist(), 0.0), _PRICE)


def _race(
    nets: Networks, deal: Deals, seen: Outlook, priors: dict[int, float], price: float
) -> int:
    gains: dict[int, list[float]] = {card: [] for card in priors}
    met, worlds = 0, deal
    for upto in (*_ROUNDS, None):
        leader, gains = _still_racing(priors, gains, price)
        if len(gains) == 1 or upto is None:
            break
        if not met:
            odds = holder_odds(seen.beliefs, seen.hidden_rows)
            worlds = draw_by(deal, seen.hidden, odds, _RANDOMS)
        cards = np.array(list(gains))
        found = gains_ahead(
            worlds[met:upto], cards, _CHOICES_AHEAD, *nets.policy, *nets.critic, POINTS_A_UNIT
        )
        for earlier, new in zip(gains.values(), found.tolist(), strict=True):
            earlier += new
        met = upto
    return leader


def _still_racing(
    priors: dict[int, float], gains: dict[int, list[float]], price: float
) -> tuple[int, dict[int, list[float]]]:
    """The leader, and the gains of those worth more worlds. Lists beat NumPy at this size."""
    sums = {card: _PRIOR_WORLDS * priors[card] + sum(each) for card, each in gains.items()}
    leader = max(sums, key=sums.__getitem__)
    met = len(gains[leader])

    def has_hope(card: int) -> bool:
        gaps = [ours - theirs for ours, theirs in zip(gains[card], gains[leader], strict=True)]
        squares = sum([gap * gap for gap in gaps]) - sum(gaps) ** 2 / max(met, 1)
        variance = (squares + _SWING_WORLDS * _USUAL_SWING**2) / (max(met - 1, 0) + _SWING_WORLDS)
        weight = _PRIOR_WORLDS + met
        return hope((sums[leader] - sums[card]) / weight, variance / weight) > price

    return leader, {card: each for card, each in gains.items() if card == leader or has_hope(card)}
