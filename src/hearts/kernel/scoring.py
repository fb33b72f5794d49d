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
)
from hearts.kernel.jit import compiled, count, inner

BySeat: TypeAlias = tuple[int, int, int, int, int]
"""With zeros after the last seat. Unlike an array, a tuple stays in the processor's registers."""


@inner
def _jack_score(deal: DealRow, won: int) -> int:
    return int(-10 * count(won & JACK) * deal.jack_of_diamonds)


@inner
def ends_game(deal: DealRow, top: int, firsts: int) -> bool:
    """Given the highest total after the deal, and how many seats share the lowest."""
    is_tied = firsts > (2 if deal.partners else 1)
    return bool((top >= deal.target or deal.target == 1) and not (is_tied and deal.play_off_ties))


@inner
def _moon_would_lose(deal: DealRow, won: BySeat, shooter: int, prize: int) -> bool:
    """Whether adding `prize` to the others would end the game with a total below the shooter's."""
    own = deal.totals[shooter] + _jack_score(deal, won[shooter])
    top, least, firsts = own, own, 0
    for seat in range(players_of(deal)):
        if not won[seat] & PENALTIES:
            total = deal.totals[seat] + prize + _jack_score(deal, won[seat])
            firsts = 1 if total < least else firsts + (total == least)
            top, least = max(top, total), min(least, total)
    return bool(least < own) and ends_game(deal, top, firsts)


@inner
def _score(deal: DealRow, won: int, own: int, others: int) -> int:
    return points(won) + (own if won & PENALTIES else others) + _jack_score(deal, won)


@inner
def all_scores(deal: DealRow, taker: int, rest: int) -> BySeat:
    """Each seat's score if `taker` also took the cards `rest`."""
    won = (
        deal.won[0] | rest * (taker == 0),
        deal.won[1] | rest * (taker == 1),
        deal.won[2] | rest * (taker == 2),
        deal.won[3] | rest * (taker == 3),
        deal.won[4] | rest * (taker == 4),
    )
    if deal.partners:
        won = (won[0] | won[2], won[1] | won[3], won[0] | won[2], won[1] | won[3], won[4])
    shooter = -1
    for seat in range(MOST_PLAYERS):
        shooter = seat if ~won[seat] & PENALTIES == 0 else shooter
    own = others = 0  # What a moon adds to the points.
    if shooter >= 0:
        prize = 52 if deal.shoot_the_sun and won[shooter] == deal.deck else 26
        subtracts = deal.moon_subtracts or (
            deal.moon_never_loses and _moon_would_lose(deal, won, shooter, prize)
        )
        own, others = (-26 - prize, 0) if subtracts else (-26, prize)
    return (
        _score(deal, won[0], own, others),
        _score(deal, won[1], own, others),
        _score(deal, won[2], own, others),
        _score(deal, won[3], own, others) if deal.players > 3 else 0,
        _score(deal, won[4], own, others) if deal.players > 4 else 0,
    )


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
