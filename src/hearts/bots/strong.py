"""The networks, with a glance ahead where they are unsure."""

import threading
from pathlib import Path

import numpy as np

from hearts.bots import quick_search
from hearts.bots.facts import Facts
from hearts.bots.network import Scorer
from hearts.bots.policy import best_cards
from hearts.bots.weights import loaded, network, scorer, shipped_for
from hearts.engine.cards import DECK, JACK_OF_DIAMONDS, Card, Cards, in_order
from hearts.engine.game import Game
from hearts.engine.view import View
from hearts.kernel.deals import step
from hearts.kernel.jit import interpreted, is_interpreted
from hearts.kernel.views import from_view

_NEAR_MOON = 18  # Points, which must include the queen's.
_ONLY = np.zeros(1, np.int64)
_compiling = threading.Lock()


class Strong:
    """A view always gets the same move, so `seed` has no effect."""

    def __init__(self, seed: int | None = None, weights: str | Path | None = None) -> None:
        self._weights = None if weights is None else Path(str(weights))
        if self._weights:
            loaded(self._weights)  # So that a bad file is refused now.

    def choose_pass(self, view: View) -> Cards:
        if not view.is_passing:
            raise ValueError("there is no pass to choose")
        return self._choose(view, 3)

    def choose_card(self, view: View) -> Card:
        if view.is_passing:
            raise ValueError("the pass comes before the first card")
        if view.rules.partners and _can_give_jack(view):
            return JACK_OF_DIAMONDS
        card = view.legal[0] if len(view.legal) == 1 else self._choose(view, 1)[0]
        stops = moon_stoppers(view)
        return stops[-1] if stops and card not in stops else card

    def _choose(self, view: View, count: int) -> Cards:
        source = self._weights or shipped_for(view.rules), view.rules.players
        if _compiling.locked() or is_interpreted():
            with interpreted():
                return _first_choices(scorer(loaded(*source)["policy"]), view, count)
        if not view.is_passing and (networks := quick_search.networks(*source)):
            return (DECK[quick_search.best_card(networks, view)],)
        return _first_choices(scorer(loaded(*source)["policy"]), view, count)


def _first_choices(policy: Scorer, view: View, count: int) -> Cards:
    deal, chosen = from_view(view), []
    for _ in range(count):
        cards = best_cards(policy, deal, _ONLY)
        step(deal, _ONLY, cards)
        chosen.append(DECK[int(cards[0])])
    return in_order(chosen)


def _can_give_jack(view: View) -> bool:
    """To a partner who is sure of the trick. The policy learned too well to hold on to it."""
    if not view.rules.jack_of_diamonds or JACK_OF_DIAMONDS not in view.legal:
        return False
    facts = Facts(view)
    return bool(facts.top and facts.partner_is_ahead and facts.cannot_be_beaten(facts.top.card))


def moon_stoppers(view: View) -> Cards:
    """The cards that are sure to take a heart from a rival who has every point, and nearly all.

    This rule overrides the networks. Self-play understates the hand of somebody who
    means to shoot, so both the policy and the search would sometimes hope for the moon to fail.
    There are none when a moon could end the game, as it may then be welcome.
    """
    if max(view.totals) + 26 >= view.rules.target or not any(p.card.points for p in view.trick):
        return ()
    if sum([card.points for _, card in view.plays]) <= _NEAR_MOON:  # Far quicker than the facts.
        return ()
    facts = Facts(view)
    taker = facts.sole_taker
    if not facts.top or facts.side(facts.top.seat) != taker or facts.partner_is_ahead:
        return ()
    if max(facts.points) < _NEAR_MOON:
        return ()
    return tuple(
        card
        for card in view.legal
        if facts.goes_ahead(card) and not (facts.to_come and facts.above(card))
    )


def warm_up() -> None:
    """Compile, or load from the cache, all that `strong` and `master` need.

    While one thread is here, `strong` does not wait in the others: its policy plays alone,
    with the kernel interpreted. `master` waits.
    """
    from hearts.bots.analysis import FEWEST_PLAYOUTS, analyse  # It imports this module.

    view = Game(seed=0).next_deal().view(0)
    deal = Game(seed=0).next_deal(direction="none")
    while (seat := deal.turn) is not None and len(deal.plays) < 2:  # So that there is one to read.
        deal.play(seat, deal.legal_cards(seat)[0])
    with _compiling:
        _first_choices(network("policy"), view, 3)
        quick_search.warm_up(deal.view(seat or 0))
    analyse(view, FEWEST_PLAYOUTS)
    analyse(deal.view(seat or 0), FEWEST_PLAYOUTS)
