"""What a deal scores, with its moon, its sun and the J♦."""

from typing import TypeAlias

import numpy as np

from hearts.engine.rules import MOST_PLAYERS
from hearts.kernel.deals import (
    JACK,
    PENALTIES,
    DealRow,
    Deals,
    Ints,
    players_in,
    players_of,
    points,
    pooled,
    side_of,
)
from hearts.kernel.jit import compiled, count, inner

BySeat: TypeAlias = tuple[int, int, int, int, int]
"""With zeros after the last seat. Unlike an array, a tuple stays in the processor's registers."""


@inner
def _taken(deal: DealRow, seat: int, taker: int, rest: int) -> int:
    return pooled(deal, seat) | rest * (side_of(deal, seat) == side_of(deal, taker))


@inner
def _jack_score(deal: DealRow, won: int) -> int:
    return int(-10 * count(won & JACK) * deal.jack_of_diamonds)


@inner
def _moon_would_lose(deal: DealRow, shooter: int, prize: int, taker: int, rest: int) -> bool:
    """Whether adding `prize` to the others would end the game with a total below the shooter's."""
    own = deal.totals[shooter] + _jack_score(deal, _taken(deal, shooter, taker, rest))
    top, least, firsts = own, own, 0
    for seat in range(players_of(deal)):
        if seat == side_of(deal, seat) != side_of(deal, shooter):
            total = deal.totals[seat] + prize + _jack_score(deal, _taken(deal, seat, taker, rest))
            firsts = 1 if total < least else firsts + (total == least)
            top, least = max(top, total), min(least, total)
    return bool(least < own) and ends_game(deal, top, firsts)


@inner
def ends_game(deal: DealRow, top: int, firsts: int) -> bool:
    """Given the highest total after the deal, and how many sides share the lowest."""
    return bool(
        (top >= deal.target or deal.target == 1) and (firsts == 1 or not deal.play_off_ties)
    )


@inner
def all_scores(deal: DealRow, taker: int, rest: int) -> BySeat:
    """Each seat's score if `taker` also took the cards `rest`."""
    zero = taker * 0  # For each literal, Numba would compile `_taken` again.
    won = (
        _taken(deal, zero, taker, rest),
        _taken(deal, zero + 1, taker, rest),
        _taken(deal, zero + 2, taker, rest),
        _taken(deal, zero + 3, taker, rest),
        _taken(deal, zero + 4, taker, rest),
    )
    shooter = -1
    for seat in range(MOST_PLAYERS - 1, -1, -1):  # Downwards, to end on a seat that there is.
        shooter = seat if ~won[seat] & PENALTIES == 0 else shooter
    own = others = 0  # What a moon adds to the points.
    if shooter >= 0:
        prize = 52 if deal.shoot_the_sun and won[shooter] == deal.deck else 26
        subtracts = deal.moon_subtracts or (
            deal.moon_never_loses and _moon_would_lose(deal, shooter, prize, taker, rest)
        )
        own, others = (-26 - prize, 0) if subtracts else (-26, prize)
    return (
        _score(deal, won[0], own, others),
        _score(deal, won[1], own, others),
        _score(deal, won[2], own, others),
        _score(deal, won[3], own, others) * (deal.players > 3),
        _score(deal, won[4], own, others) * (deal.players > 4),
    )


@inner
def _score(deal: DealRow, won: int, own: int, others: int) -> int:
    return points(won) + (own if won & PENALTIES else others) + _jack_score(deal, won)


@compiled
def scores(deals: Deals) -> Ints:
    """Each seat's score in each settled deal."""
    result = np.empty((len(deals), players_in(deals)), np.int64)
    for index in range(len(deals)):
        deal = deals[index]
        added = all_scores(deal, deal.turn, deal.trick & 0)
        for seat in range(result.shape[1]):
            result[index, seat] = added[seat]
    return result
