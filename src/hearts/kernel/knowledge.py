"""What the seat on turn knows of the hidden cards. Nothing here reads another seat's hand."""

from hearts.engine.rules import SEATS
from hearts.kernel.deals import ALL_CARDS, PENALTIES, DealRow
from hearts.kernel.jit import count, inner

SEAT_COUNT = len(SEATS)
RIVALS = SEAT_COUNT - 1


@inner
def unseen(deal: DealRow) -> int:
    """The cards in the other three hands, or on their way there."""
    return int(ALL_CARDS & ~(deal.hand[deal.turn] | deal.gone))


@inner
def unplaced(deal: DealRow) -> int:
    """The unseen cards that the seat did not pass itself."""
    return int(unseen(deal) & ~deal.passed[deal.turn])


@inner
def received(deal: DealRow) -> int:
    return 0 if deal.passing else int(deal.passed[(deal.turn - deal.offset) & 3])


@inner
def surely_held(deal: DealRow, other: int) -> int:
    """The cards passed to `other` that it has yet to play."""
    if other != (deal.turn + deal.offset) & 3:
        return 0
    return int(deal.passed[deal.turn] & ~deal.gone)


@inner
def maybe_held(deal: DealRow, other: int) -> int:
    return int(unplaced(deal) & ~deal.barred[other] | surely_held(deal, other))


@inner
def unplaced_held(deal: DealRow, other: int) -> int:
    """How many of the unplaced cards `other` holds."""
    return 13 - count(deal.played[other] | surely_held(deal, other))


NOBODY, SEVERAL = -1, -2


@inner
def sole_taker(deal: DealRow) -> int:
    """The only seat that has penalty points, or NOBODY, or SEVERAL."""
    taker = NOBODY
    for seat in range(4):
        if deal.won[seat] & PENALTIES:
            taker = seat if taker == NOBODY else SEVERAL
    return taker
