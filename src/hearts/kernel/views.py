"""From the engine's `View` to a kernel deal in which the other hands are empty."""

from collections.abc import Iterable

import numpy as np

from hearts.engine.cards import Card
from hearts.engine.view import View
from hearts.kernel.deals import Deals, Ints, empty_deals, giver_to, move
from hearts.kernel.jit import compiled

_LARGEST_TOTAL = 10_000  # Far past any target; a caller's totals may be any whole numbers.


def card_set(cards: Iterable[Card]) -> int:
    return sum([1 << card.ordinal for card in cards])


def from_view(view: View) -> Deals:
    """A batch of one deal, waiting for the decision that the view's seat has to make."""
    if not view.legal:
        raise ValueError(f"seat {view.seat} has nothing to decide")
    # One array in one call: setting a record's fields from Python costs as much as the network.
    values = [
        *(view.seat, view.plays[0].seat if view.plays else view.seat),
        *(card_set(view.hand), card_set(view.passed), card_set(view.received)),
        *(view.rules.pass_offset(view.direction), view.is_passing),
        *[max(-_LARGEST_TOTAL, min(total, _LARGEST_TOTAL)) for total in view.totals],
        *[card.ordinal for _, card in view.plays],
    ]
    deals = empty_deals(1, view.rules)
    _replay(deals, np.array(values, np.int64))
    return deals


@compiled
def _replay(deals: Deals, values: Ints) -> None:
    deal, seat = deals[0], values[0]
    deal.turn = values[1]
    deal.offset, deal.passing = values[5], values[6] != 0
    deal.passed[giver_to(deal, seat)] = values[4]
    deal.hand[seat], deal.passed[seat] = values[2], values[3]
    for other in range(deal.players):
        deal.totals[other] = values[7 + other]
    for index in range(7 + deal.players, len(values)):
        move(deal, values[index])
