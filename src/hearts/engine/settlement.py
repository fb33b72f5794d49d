"""Final places, and what they pay at a table with a stake."""

from collections.abc import Sequence
from typing import Final

from hearts.engine.view import check_totals

PAYOUTS: Final = (3, 1, -1, -3)
"""Times the stake, from first place to fourth."""


def places(totals: Sequence[int]) -> tuple[int, ...]:
    """Each seat's place, from 1. Equal totals share the better place."""
    return tuple(1 + sum(other < total for other in totals) for total in totals)


def settle(totals: Sequence[int], stake: int) -> tuple[int, ...]:
    """The chips that each seat wins or loses. They add up to zero."""
    if type(stake) is not int or stake < 0:
        raise ValueError(f"a stake is a whole number of chips, zero or more, not {stake!r:.24}")
    ranking = places(check_totals(totals))
    shares = [PAYOUTS[place - 1 : place - 1 + ranking.count(place)] for place in ranking]
    return tuple(stake * sum(share) // len(share) for share in shares)
