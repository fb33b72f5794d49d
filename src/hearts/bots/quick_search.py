"""How `strong` plays a card: by the corrector's values, and a glance ahead where they are close.

The glance plays the closest cards two tricks on in a few guessed worlds, and has the critic judge
them. A card drops out once what it might gain is no longer worth another playout.
"""

import math
from functools import cache, lru_cache
from itertools import pairwise
from operator import sub
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hearts.bots.belief import holder_odds
from hearts.bots.corrector import Outlook, by_policy, card_values, outlook
from hearts.bots.policy import POINTS_A_UNIT
from hearts.bots.race import hope
from hearts.bots.weights import SHIPPED, loaded
from hearts.engine.rules import STANDARD, Rules
from hearts.engine.view import View
from hearts.kernel.deals import Deals, Floats, players_in, sun_is_at_stake
from hearts.kernel.lookahead import gains_ahead
from hearts.kernel.sparse import Packed, pack
from hearts.kernel.views import from_view
from hearts.kernel.worlds import Doubles, draw_by, randoms_needed

_SURE = 13.0  # A card that leads by this many logits is played at once.
_FIRST_TRICK = 3  # Before this many tricks, so few worlds told nothing.
_MOST_CARDS, _CHOICES_AHEAD = 4, 1
_ROUNDS = (0, 3, 6, 9, 15, 24)  # The worlds met before and after each.
_PRIOR_WORLDS = 4  # The corrector's values count as much as this many worlds.
# Until worlds show otherwise, two cards differ by this many points in one. It counts as two worlds.
_USUAL_SWING, _SWING_WORLDS = 2.0, 2
_PRICE = 0.17  # Points that a card must promise, for its playouts to go on.
_TIE_BREAK = 0.01  # Points a logit.
_LONG_HAND = 6  # With fewer cards a playout ends early, and so costs less.


class Networks(NamedTuple):
    policy: Packed
    belief: Packed
    corrector: Packed
    critic: Packed


@lru_cache(maxsize=16)
def networks(weights: Path = SHIPPED, players: int = STANDARD.players) -> Networks | None:
    """None for a file without a corrector, whose policy plays alone."""
    parts = loaded(weights, players)
    if "corrector" not in parts:
        return None
    return Networks(*(pack(parts[part]) for part in Networks._fields))


def best_card(nets: Networks, view: View) -> int:
    """The ordinal of the card to play."""
    deal = from_view(view)
    observed, logits = by_policy(nets.policy, deal)
    if view.rules.shoot_the_sun and sun_is_at_stake(
        deal[0]
    ):  # Only playouts know what it is worth.
        worlds = _worlds(deal, outlook(nets.belief, deal, observed, logits))
        gains = _gains(nets, worlds, observed[2].tolist()).mean(axis=1)
        return int(observed[2][(gains + _TIE_BREAK * logits[:, 0]).argmax()])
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
        _gains(nets, _worlds(deal, seen)[:1], seen.cards[:1].tolist())


@cache
def _randoms(players: int) -> Doubles:
    """The same for every decision, so that a view always gets the same card."""
    rules = Rules(players=players)
    needed = randoms_needed(len(rules.deck) - rules.tricks, players)
    return np.random.default_rng(0).random((_ROUNDS[-1], needed))


def _worlds(deal: Deals, seen: Outlook) -> Deals:
    odds = holder_odds(seen.beliefs, seen.hidden_rows)
    return draw_by(deal, seen.hidden, odds, _randoms(players_in(deal)))


def _gains(nets: Networks, worlds: Deals, cards: list[int]) -> Floats:
    layers = (*nets.policy, *nets.critic)
    return gains_ahead(worlds, np.array(cards), _CHOICES_AHEAD, *layers, POINTS_A_UNIT)


def _race(
    nets: Networks, deal: Deals, seen: Outlook, priors: dict[int, float], price: float
) -> int:
    """`priors` are the cards' values, highest first."""
    leader, variance = next(iter(priors)), _USUAL_SWING**2 / _PRIOR_WORLDS
    close = [card for card in priors if hope(priors[leader] - priors[card], variance) > price]
    if len(close) < 2:
        return leader
    worlds, gains = _worlds(deal, seen), dict[int, list[float]]((card, []) for card in close)
    for met, upto in pairwise(_ROUNDS):
        found = _gains(nets, worlds[met:upto], list(gains)).tolist()
        for earlier, new in zip(gains.values(), found, strict=True):
            earlier += new
        leader, gains = _still_racing(priors, gains, price)
        if len(gains) == 1:
            break
    return leader


def _still_racing(
    priors: dict[int, float], gains: dict[int, list[float]], price: float
) -> tuple[int, dict[int, list[float]]]:
    """The leader, and the gains of those worth more worlds. Lists beat NumPy at this size."""
    sums = {card: _PRIOR_WORLDS * priors[card] + sum(each) for card, each in gains.items()}
    leader = max(sums, key=sums.__getitem__)
    met = len(gains[leader])

    def has_hope(card: int) -> bool:
        gaps = list(map(sub, gains[card], gains[leader]))
        squares = math.hypot(*gaps) ** 2 - sum(gaps) ** 2 / met
        variance = (squares + _SWING_WORLDS * _USUAL_SWING**2) / (met - 1 + _SWING_WORLDS)
        weight = _PRIOR_WORLDS + met
        return hope((sums[leader] - sums[card]) / weight, variance / weight) > price

    return leader, {card: each for card, each in gains.items() if card == leader or has_hope(card)}
