"""The policy network, without search."""

import threading
from contextlib import nullcontext
from pathlib import Path

import numpy as np

from hearts.bots.moons import sure_stops
from hearts.bots.network import Scorer
from hearts.bots.policy import best_cards
from hearts.bots.search import estimate, evaluate
from hearts.bots.weights import SHIPPED, network
from hearts.engine.cards import DECK, Card, Cards, in_order
from hearts.engine.game import Game
from hearts.engine.view import View
from hearts.kernel.deals import step
from hearts.kernel.jit import interpreted
from hearts.kernel.views import from_view

_ONLY = np.zeros(1, np.int64)
_compiling = threading.Lock()


class Strong:
    """Plays the network's first choice. Nothing is left to chance, so `seed` has no effect."""

    def __init__(self, seed: int | None = None, weights: str | Path | None = None) -> None:
        self._policy = network("policy", SHIPPED if weights is None else Path(str(weights)))

    def choose_pass(self, view: View) -> Cards:
        if not view.is_passing:
            raise ValueError("there is no pass to choose")
        return self._choose(view, 3)

    def choose_card(self, view: View) -> Card:
        if view.is_passing:
            raise ValueError("the pass comes before the first card")
        card = view.legal[0] if len(view.legal) == 1 else self._choose(view, 1)[0]
        stops = sure_stops(view)
        return stops[-1] if stops and card not in stops else card

    def _choose(self, view: View, count: int) -> Cards:
        with interpreted() if _compiling.locked() else nullcontext():
            return _first_choices(self._policy, view, count)


def _first_choices(policy: Scorer, view: View, count: int) -> Cards:
    deal, chosen = from_view(view), []
    for _ in range(count):
        cards = best_cards(policy, deal, _ONLY)
        step(deal, _ONLY, cards)
        chosen.append(DECK[int(cards[0])])
    return in_order(chosen)


def warm_up() -> None:
    """Compile, or load from the cache, all that `strong` and `master` need.

    While one thread is here, `strong` does not wait in the others: it makes the same moves with
    the kernel interpreted. `master` waits.
    """
    view = Game(seed=0).next_deal().view(0)
    with _compiling:
        cards = _first_choices(network("policy"), view, 3)
    estimate(view, [cards], worlds=1, seed=0)
    evaluate(view, [cards], worlds=1, seed=0)
