"""Final places, what they are worth, and what they pay at a table with a stake."""

from collections.abc import Sequence
from typing import Final

from hearts.engine.rules import STANDARD, Rules
from hearts.engine.view import check_totals

PAYOUTS: Final = (3, 1, -1, -3)
"""Times the stake, from first place to fourth."""


def places(totals: Sequence[int], rules: Rules = STANDARD) -> tuple[int, ...]:
    """Each seat's place, from 1. Equal totals share the better place, and a pair counts once."""
    rivals = [totals[side[0]] for side in rules.sides] if rules.partners else totals
    return tuple(1 + sum(other < total for other in rivals) for total in totals)


def place_worths(rules: Rules) -> tuple[float, ...]:
    """What each place is worth to bots and the coach, from first to last, in even steps."""
    best = PAYOUTS[0] - 1 if rules.partners else PAYOUTS[0]
    steps = len(rules.sides) - 1
    return tuple(best - 2 * best * step / steps for step in range(steps + 1))


def worth(totals: Sequence[int], rules: Rules) -> tuple[float, ...]:
    """What finishing on these totals is worth to each seat. Tied sides share their places."""
    ranking, worths = places(check_totals(totals, rules), rules), place_worths(rules)
    of_sides = [ranking[side[0]] for side in rules.sides]
    shares = [worths[place - 1 : place - 1 + of_sides.count(place)] for place in ranking]
    return tuple(sum(share) / len(share) for share in shares)


def settle(totals: Sequence[int], stake: int) -> tuple[int, ...]:
    """The chips that each seat wins or loses. They add up to zero."""
    if type(stake) is not int or stake < 0:
        raise ValueError(f"a stake is a whole number of chips, zero or more, not {stake!r:.24}")
    ranking = places(check_totals(totals))
    shares = [PAYOUTS[place - 1 : place - 1 + ranking.count(place)] for place in ranking]
    return tuple(stake * sum(share) // len(share) for share in shares)
