"""From the engine's `View` to a kernel deal in which the other three hands are empty."""

from collections.abc import Iterable

import numpy as np

from hearts.engine.cards import Card
from hearts.engine.rules import PASS_OFFSET
from hearts.engine.view import View
from hearts.kernel.deals import DEAL, Deals, step

_LARGEST_TOTAL = 10_000  # Far past any target; a caller's totals may be any whole numbers.


def card_set(cards: Iterable[Card]) -> int:
    return sum(1 << card.ordinal for card in cards)


def from_view(view: View) -> Deals:
    """A batch of one deal, waiting for the decision that the view's seat has to make."""
    if not view.legal:
        raise ValueError(f"seat {view.seat} has nothing to decide")
    deals, rules = np.zeros(1, DEAL), view.rules
    offset = PASS_OFFSET[view.direction]
    deals["offset"] = offset
    deals["target"] = rules.target
    deals["totals"] = [max(-_LARGEST_TOTAL, min(total, _LARGEST_TOTAL)) for total in view.totals]
    deals["passing"] = view.is_passing
    deals["queen_breaks_hearts"] = rules.queen_breaks_hearts
    deals["points_on_first_trick"] = rules.points_on_first_trick
    deals["moon_subtracts"] = rules.moon == "subtract"
    deals["jack_of_diamonds"] = rules.jack_of_diamonds
    deals["passed"][0, (view.seat - offset) % 4] = card_set(view.received)
    deals["passed"][0, view.seat] = card_set(view.passed)
    deals["turn"] = view.plays[0].seat if view.plays else view.seat
    cards = np.array([play.card.ordinal for play in view.plays], np.int64)
    step(deals, np.zeros_like(cards), cards)
    deals["hand"][0, view.seat] = card_set(view.hand)
    return deals
