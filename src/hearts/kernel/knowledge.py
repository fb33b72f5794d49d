"""What the seat on turn knows of the hidden cards. Nothing here reads another seat's hand."""

from hearts.kernel.deals import ALL_CARDS, PENALTIES, Record
from hearts.kernel.jit import count, inner


@inner
def unseen(deal: Record) -> int:
    """The cards in the other three hands, or on their way there."""
    return int(ALL_CARDS & ~(deal.hand[deal.turn] | deal.gone))


@inner
def unplaced(deal: Record) -> int:
    """The unseen cards that the seat did not pass itself."""
    return int(unseen(deal) & ~deal.passed[deal.turn])


@inner
def received(deal: Record) -> int:
    return 0 if deal.passing else int(deal.passed[(deal.turn - deal.offset) & 3])


@inner
def surely_held(deal: Record, other: int) -> int:
    """The cards passed to `other` that it has yet to play."""
    if other != (deal.turn + deal.offset) & 3:
        return 0
    return int(deal.passed[deal.turn] & ~deal.gone)


@inner
def maybe_held(deal: Record, other: int) -> int:
    return int(unplaced(deal) & ~deal.barred[other] | surely_held(deal, other))


@inner
def room(deal: Record, other: int) -> int:
    """How many of the unplaced cards `other` holds."""
    return 13 - count(deal.played[other] | surely_held(deal, other))


NOBODY, SEVERAL = -1, -2


@inner
def sole_taker(deal: Record) -> int:
    """The only seat that has penalty points, or NOBODY, or SEVERAL."""
    taker = NOBODY
    for seat in range(4):
        if deal.won[seat] & PENALTIES:
            taker = seat if taker == NOBODY else SEVERAL
    return taker
