"""What a deal's scores are worth in the game: the expected final payout.

The places pay from +3 down to -3 in even steps, and a pair's win or loss is 2. That is one share
for each seat that ends above you less one for each that ends below, so its expectation is a sum
over the seats of a curve in the lead, whose width grows with the deals left.
"""

import math

import numpy as np

from hearts.engine.rules import MOST_PLAYERS
from hearts.kernel.deals import DealRow, Deals, Floats, players_in
from hearts.kernel.jit import compiled, inner
from hearts.kernel.scoring import BySeat, all_scores, ends_game

# Least-squares fits to the ends of games made of self-play scores, for two to five sides.
_WIDTHS_OF_ONE_DEAL = (27.0, 20.0, 16.0, 13.0)
_PACES, _JACK_PACE, _LAST_DEAL = (17.0, 12.0, 10.0, 7.0), 3.0, 0.8


@inner
def width(deal: DealRow, top: int) -> float:
    """The lead that is worth tanh(1) when the highest total is `top` and the game goes on."""
    fit = 0 if deal.partners else deal.players - 2
    pace = _PACES[fit] - _JACK_PACE * deal.jack_of_diamonds
    return float(
        _WIDTHS_OF_ONE_DEAL[fit] * math.sqrt(_LAST_DEAL + max(deal.target - top, 0) / pace)
    )


@inner
def top_total(deal: DealRow) -> int:
    top = deal.totals[0]
    for seat in range(1, MOST_PLAYERS):
        top = max(top, deal.totals[seat]) if seat < deal.players else top
    return int(top)


@inner
def _share(deal: DealRow) -> float:
    """What it pays to end below one more seat."""
    return float(3 / (deal.players - 1))


@inner
def _tanh(x: float) -> float:
    """Within 0.0001, by a Padé approximant: the library's would double a playout's time."""
    square = x * x
    above = 135135 + square * (17325 + square * (378 + square))
    below = 135135 + square * (62370 + square * (3150 + square * 28))
    return max(-1.0, min(1.0, x * above / below))


@inner
def payout(deal: DealRow, seat: int, added: BySeat) -> float:
    """A seat's expected payout once `added` is added to the totals."""
    own = deal.totals[seat] + added[seat]
    top, least, firsts = own, own, 0
    for other in range(MOST_PLAYERS):
        if other < deal.players:
            total = deal.totals[other] + added[other]
            firsts = 1 if total < least else firsts + (total == least)
            top, least = max(top, total), min(least, total)
    is_over = ends_game(deal, top, firsts)
    steepness, shares = 1e3 if is_over else 1 / width(deal, top), 0.0
    for other in range(MOST_PLAYERS):
        if other < deal.players and other != seat:
            shares += _tanh((deal.totals[other] + added[other] - own) * steepness)
    return shares * _share(deal)


@inner
def points_per_payout(deal: DealRow) -> float:
    """The rate at which, between level totals, payout equals the mean score less one's own."""
    return float(width(deal, top_total(deal) + 16) / (deal.players * _share(deal)))


@inner
def margin(deal: DealRow, seat: int, added: BySeat) -> float:
    return float(sum(added) / deal.players - added[seat])


@inner
def totals_matter(deal: DealRow) -> bool:
    """False at the start of a long game, where playing for the deal is playing for the game."""
    any_total = 0
    for seat in range(MOST_PLAYERS):
        any_total |= deal.totals[seat]
    return bool(any_total != 0 or deal.target < 100)


@inner
def gain(deal: DealRow, seat: int, added: BySeat, before: float) -> float:
    """The rise in a seat's expected payout from `before`, in points."""
    if not totals_matter(deal):
        return margin(deal, seat, added)
    return (payout(deal, seat, added) - before) * points_per_payout(deal)


@inner
def payout_now(deal: DealRow, seat: int) -> float:
    nothing = deal.target * 0  # Not the literal 0, for which Numba would compile `payout` again.
    return payout(deal, seat, (nothing, nothing, nothing, nothing, nothing))


@compiled
def outcomes(deals: Deals) -> tuple[Floats, Floats]:
    """For each settled deal and seat: the expected final payout, and the gain in points."""
    payouts = np.empty((len(deals), players_in(deals)), np.float32)
    gains = np.empty(payouts.shape, np.float32)
    for index in range(len(deals)):
        deal = deals[index]
        added = all_scores(deal, deal.turn, deal.trick & 0)
        for seat in range(payouts.shape[1]):
            payouts[index, seat] = payout(deal, seat, added)
            gains[index, seat] = gain(deal, seat, added, payout_now(deal, seat))
    return payouts, gains
