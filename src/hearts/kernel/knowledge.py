"""What the seat on turn knows of the hidden cards. Nothing here reads another seat's hand."""

from hearts.engine.rules import MOST_PLAYERS
from hearts.kernel.deals import PENALTIES, DealRow, giver_to, seat_after
from hearts.kernel.jit import count, inner, lowest


@inner
def unseen(deal: DealRow) -> int:
    """The cards in the other hands, or on their way there."""
    return int(deal.deck & ~(deal.hand[deal.turn] | deal.gone))


@inner
def unplaced(deal: DealRow) -> int:
    """The unseen cards that the seat did not pass itself."""
    return int(unseen(deal) & ~deal.passed[deal.turn])


@inner
def received(deal: DealRow) -> int:
    return 0 if deal.passing else int(deal.passed[giver_to(deal, deal.turn)])


@inner
def surely_held(deal: DealRow, other: int) -> int:
    """The cards passed to `other` that it has yet to play."""
    if other != seat_after(deal, deal.turn, deal.offset):
        return 0
    return int(deal.passed[deal.turn] & ~deal.gone)


@inner
def maybe_held(deal: DealRow, other: int) -> int:
    return int(unplaced(deal) & ~deal.barred[other] | surely_held(deal, other))


@inner
def unplaced_held(deal: DealRow, other: int) -> int:
    """How many of the unplaced cards `other` holds."""
    return int(deal.tricks) - count(deal.played[other] | surely_held(deal, other))


NOBODY, SEVERAL = -1, -2


@inner
def sole_taker(deal: DealRow) -> int:
    """The only side that has penalty points, or NOBODY, or SEVERAL."""
    takers = 0
    for seat in range(MOST_PLAYERS):
        takers |= count(deal.won[seat] & PENALTIES != 0) << seat
    if deal.partners:
        takers = (takers | takers >> 2) & 3
    return NOBODY if takers == 0 else SEVERAL if count(takers) > 1 else lowest(takers)
