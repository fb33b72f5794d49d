"""What a deal's scores are worth in the game: the expected final payout (+3, +1, -1, -3).

The payout is one for each rival who ends above you less one for each who ends below, so its
expectation is a sum over rivals of a curve in the lead, whose width grows with the deals left.
"""

import math

import numpy as np

from hearts.kernel.deals import DealRow, Deals, Floats, is_moon, score_of
from hearts.kernel.jit import compiled, inner

# A least-squares fit to the ends of games made of self-play scores.
_WIDTH_OF_ONE_DEAL, _LAST_DEAL = 16.0, 0.8


@inner
def width(deal: DealRow, top: int) -> float:
    """The lead that is worth tanh(1) when the highest total is `top` and the game goes on."""
    pace = 7.0 if deal.jack_of_diamonds else 10.0
    return _WIDTH_OF_ONE_DEAL * math.sqrt(_LAST_DEAL + max(deal.target - top, 0) / pace)


@inner
def top_total(deal: DealRow) -> int:
    return int(max(deal.totals[0], deal.totals[1], deal.totals[2], deal.totals[3]))


@inner
def _tanh(x: float) -> float:
    """Within 0.0001, by a Padé approximant: the library's would double a playout's time."""
    square = x * x
    above = 135135 + square * (17325 + square * (378 + square))
    below = 135135 + square * (62370 + square * (3150 + square * 28))
    return max(-1.0, min(1.0, x * above / below))


@inner
def payout(deal: DealRow, seat: int, added: tuple[int, int, int, int]) -> float:
    """A seat's expected payout once `added` is added to the totals."""
    before = deal.totals
    after = (before[0] + added[0], before[1] + added[1], before[2] + added[2], before[3] + added[3])
    top, own = max(after[0], after[1], after[2], after[3]), after[seat]
    is_over = top >= deal.target or deal.target == 1
    if is_over and deal.play_off_ties:
        least = min(after[0], after[1], after[2], after[3])
        first = 0
        for total in after:
            first += total == least
        is_over = first == 1
    steepness = 1e3 if is_over else 1 / width(deal, top)
    return (
        _tanh((after[0] - own) * steepness)
        + _tanh((after[1] - own) * steepness)
        + _tanh((after[2] - own) * steepness)
        + _tanh((after[3] - own) * steepness)
    )


@inner
def points_per_payout(deal: DealRow) -> float:
    """The rate at which, between level totals, payout equals the mean score less one's own."""
    return width(deal, top_total(deal) + 16) / 4


@inner
def all_scores(deal: DealRow, taker: int, rest: int) -> tuple[int, int, int, int]:
    won, moon = deal.won, is_moon(deal, taker, rest)
    return (
        score_of(deal, won[0] | rest * (taker == 0), moon),
        score_of(deal, won[1] | rest * (taker == 1), moon),
        score_of(deal, won[2] | rest * (taker == 2), moon),
        score_of(deal, won[3] | rest * (taker == 3), moon),
    )


@inner
def margin(seat: int, added: tuple[int, int, int, int]) -> float:
    return (added[0] + added[1] + added[2] + added[3]) / 4 - added[seat]


@inner
def totals_matter(deal: DealRow) -> bool:
    """False at the start of a long game, where playing for the deal is playing for the game."""
    any_total = deal.totals[0] | deal.totals[1] | deal.totals[2] | deal.totals[3]
    return bool(any_total != 0 or deal.target < 100)


@inner
def gain(deal: DealRow, seat: int, added: tuple[int, int, int, int], before: float) -> float:
    """The rise in a seat's expected payout from `before`, in points."""
    if not totals_matter(deal):
        return margin(seat, added)
    return (payout(deal, seat, added) - before) * points_per_payout(deal)


@inner
def payout_now(deal: DealRow, seat: int) -> float:
    nothing = deal.target * 0  # Not the literal 0, for which Numba would compile `payout` again.
    return payout(deal, seat, (nothing, nothing, nothing, nothing))


@compiled
def outcomes(deals: Deals) -> tuple[Floats, Floats]:
    """For each settled deal and seat: the expected final payout, and the gain in points."""
    payouts = np.empty((len(deals), 4), np.float32)
    gains = np.empty((len(deals), 4), np.float32)
    for index in range(len(deals)):
        deal = deals[index]
        added = all_scores(deal, deal.turn, deal.trick & 0)
        for seat in range(4):
            payouts[index, seat] = payout(deal, seat, added)
            gains[index, seat] = gain(deal, seat, added, payout_now(deal, seat))
    return payouts, gains
