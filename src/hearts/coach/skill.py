"""Skill and luck: the points that a seat gave away, and how a run of deals compares with the bots.

A seat's score less the table's average is what it gave away plus its luck. Both are in points
taken, so luck above 0 is bad luck.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple

from hearts.engine.rules import Rules
from hearts.engine.view import View

LEVELS: Final[Mapping[str, float]] = {"master": 0.4, "strong": 1.4, "casual": 3.2, "easy": 5.7}
"""What each bot gives away a deal, as `benchmarks/skill.py` measures it."""
_TIMES_THE_STANDARD: Final = {2: 1.2, 3: 2.4, 4: 1.0, 5: 0.5}
"""By the number of sides: what `casual` gives away a deal, over what it does among four."""
FEWEST_DEALS: Final = 10
"""For a grade. With fewer, even the margin is a guess."""
_USUAL_TOP_SCORE: Final = 16
"""As in the kernel's `points_per_payout`."""


class DealCost(NamedTuple):
    """One deal of a player's."""

    given_away: float
    share: float = 1.0
    """How much of a deal it is: the part of the seat's decisions that were the player's own."""


class DealRate(NamedTuple):
    """Points given away a deal."""

    points: float
    margin: float
    """Two standard errors."""


class Grade(NamedTuple):
    level: str
    """The bot whose rate is nearest."""
    at_best: str
    at_worst: str
    """The nearest at each end of the margin."""


def given_away(view: View, loss: float, noise: float) -> float:
    """What a move cost, from how far it seemed behind the best by the final places."""
    return round(_without_flattery(loss, noise) / _worth_of_a_point(view), 2)


def _without_flattery(loss: float, noise: float) -> float:
    """The best of several estimates is flattered, so even the right move often seems behind.

    A loss within one standard error, which is half its noise, therefore counts for nothing, and
    one far beyond that counts nearly whole.
    """
    error = noise / 2
    return loss - error**2 / loss if loss > error else 0.0


def _worth_of_a_point(view: View) -> float:
    """To the seat's final place, as a share of its worth between level totals.

    The bots' losses are in points at level totals, which would excuse whoever is far behind.
    """
    # Imported here so that the server can read stored reviews without loading Numba.
    from hearts.kernel.payout import top_total, width
    from hearts.kernel.views import from_view

    deal, own = from_view(view)[0], view.rules.side(view.seat)
    scale = width(deal, top_total(deal) + _USUAL_TOP_SCORE)
    leads = [total - view.totals[view.seat] for n, total in enumerate(view.totals) if n not in own]
    # Never below one level rival's worth: in a decided game, noise would be all that grew.
    return max(sum(1 - math.tanh(lead / scale) ** 2 for lead in leads), 1) / len(leads)


def with_skill_and_luck(deal: dict[str, Any], scores: Sequence[int]) -> dict[str, Any]:
    """A deal's review, with the figures that follow from its decisions and its scores."""
    decisions = [each if "given_away" in each else _updated(each) for each in deal["decisions"]]
    given = round(math.fsum(each["given_away"] for each in decisions), 2)
    average = sum(scores) / len(scores)
    luck = round(deal["points"] - average - given, 2)
    return {**deal, "average": average, "given_away": given, "luck": luck, "decisions": decisions}


def _updated(decision: dict[str, Any]) -> dict[str, Any]:
    """The first release stored a cost in the seat's own points, and whether the game agreed."""
    cost = 0 if decision["verdict"] == "best_for_game" else decision["cost"]
    return {**decision, "given_away": round(_without_flattery(cost, decision["noise"]), 2)}


def as_in_a_standard_game(points: float, rules: Rules) -> float:
    """The same skill gives away more with more cards to play, which must not move a grade."""
    return points / _TIMES_THE_STANDARD[len(rules.sides)]


def whole_game(deals: Sequence[Mapping[str, Any]]) -> dict[str, float]:
    return {key: round(math.fsum(deal[key] for deal in deals), 2) for key in ("given_away", "luck")}


def whole_deals(deals: Sequence[DealCost]) -> float:
    return math.fsum(deal.share for deal in deals)


def rate(deals: Sequence[DealCost]) -> DealRate:
    """Of one deal or more. The margin of one alone is infinite."""
    count, whole = len(deals), whole_deals(deals)
    points = math.fsum(deal.given_away for deal in deals) / whole
    if count < 2:
        return DealRate(points, math.inf)
    squares = math.fsum((deal.given_away - points * deal.share) ** 2 for deal in deals)
    return DealRate(points, 2 * math.sqrt(squares * count / (count - 1)) / whole)


def grade(deals: Sequence[DealCost]) -> Grade | None:
    """None while there are too few deals to tell."""
    if whole_deals(deals) < FEWEST_DEALS:
        return None
    points, margin = rate(deals)
    return Grade(_nearest(points), _nearest(points - margin), _nearest(points + margin))


def _nearest(points: float) -> str:
    """By square roots, as those who give away more also vary more."""
    root = math.sqrt(max(points, 0))
    return min(LEVELS, key=lambda level: abs(math.sqrt(LEVELS[level]) - root))
