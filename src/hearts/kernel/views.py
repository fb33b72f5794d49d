"""From the engine's `View` to a kernel deal in which the other three hands are empty."""

from collections.abc import Iterable

import numpy as np

from hearts.engine.cards import Card
from hearts.engine.rules import PASS_OFFSET
from hearts.engine.view import View
from hearts.kernel.deals import DEAL, Deals, Ints, move
from hearts.kernel.jit import compiled

_LARGEST_TOTAL = 10_000  # Far past any target; a caller's totals may be any whole numbers.


def card_set(cards: Iterable[Card]) -> int:
    return sum([1 << card.ordinal for card in cards])


def from_view(view: View) -> Deals:
    """A batch of one deal, waiting for the decision that the view's seat has to make."""
    if not view.legal:
        raise ValueError(f"seat {view.seat} has nothing to decide")
    rules = view.rules
    # One array in one call: setting a record's fields from Python costs as much as the network.
    facts = [
        *(view.seat, view.plays[0].seat if view.plays else view.seat),
        *(card_set(view.hand), card_set(view.passed), card_set(view.received)),
        *(PASS_OFFSET[view.direction], view.is_passing, rules.target),
        *(rules.queen_breaks_hearts, rules.points_on_first_trick),
        *(rules.moon == "subtract", rules.jack_of_diamonds),
        *[max(-_LARGEST_TOTAL, min(total, _LARGEST_TOTAL)) for total in view.totals],
        *[card.ordinal for _, card in view.plays],
    ]
    deals = np.zeros(1, DEAL)
    _replay(deals, np.array(facts, np.int64))
    return deals


@compiled
def _replay(deals: Deals, facts: Ints) -> None:
    deal, seat = deals[0], facts[0]
    deal.turn = facts[1]
    deal.offset, deal.passing, deal.target = facts[5], facts[6] != 0, facts[7]
    deal.queen_breaks_hearts, deal.points_on_first_trick = facts[8] != 0, facts[9] != 0
    deal.moon_subtracts, deal.jack_of_diamonds = facts[10] != 0, facts[11] != 0
    deal.passed[(seat - deal.offset) & 3] = facts[4]
    deal.hand[seat], deal.passed[seat] = facts[2], facts[3]
    for other in range(4):
        deal.totals[other] = facts[12 + other]
    for index in range(16, len(facts)):
        move(deal, facts[index])
