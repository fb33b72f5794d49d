"""Plays guessed worlds on, fast, with every seat in its style and kept to its own view."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hearts.bots.policy import best_rows
from hearts.bots.weights import SHIPPED, loaded
from hearts.engine.rules import STANDARD
from hearts.kernel.deals import (
    FIRST_STRANGER,
    Deals,
    Floats,
    Ints,
    skip_forced,
    step,
    sun_is_at_stake,
)
from hearts.kernel.features import observe
from hearts.kernel.jit import compiled
from hearts.kernel.sparse import Packed, pack, score_options

_CHUNK = 256  # More deals at once would push their features out of the processor's cache.
NOBODY = -1


class Players(NamedTuple):
    policy: Packed
    strangers: Packed


@lru_cache(maxsize=8)
def players(weights: Path = SHIPPED, seats: int = STANDARD.players) -> Players:
    return Players(*(pack(loaded(weights, seats)[part]) for part in Players._fields))


def copies(deals: Deals, which: Ints) -> Deals:
    """`deals[which]`, as bytes, because NumPy would copy the records field by field."""
    return deals.view(np.uint8).reshape(-1, deals.itemsize)[which].ravel().view(deals.dtype)


@compiled
def _by_network(deals: Deals, which: Ints, seat: int, left: Ints) -> tuple[int, int]:
    """Put the deals in which the policy is on turn first in `which`, then the strangers'.

    Gives where each group ends. A deal is left out when `seat` is on turn with no choices `left`.
    """
    of_policy = going = 0
    for index in range(len(which)):
        number = which[index]
        deal = deals[number]
        if deal.turn == seat and not sun_is_at_stake(deal):  # No critic can judge a sun.
            left[number] -= 1
            if left[number] < 0:
                continue
        which[going] = number
        if deal.style[deal.turn] < FIRST_STRANGER:
            which[going], which[of_policy] = which[of_policy], number
            of_policy += 1
        going += 1
    return of_policy, going


def scored_options(
    networks: Players, deals: Deals, which: Ints, of_policy: int
) -> tuple[Floats, Ints, Ints]:
    """Logits, cards and starts, as in `observe`. Strangers are on turn from `of_policy` on."""
    tables, options, cards, starts = observe(deals, which)
    logits = np.empty((len(cards), 1), np.float32)
    score_options(*networks.policy, tables[:of_policy], options, starts, logits)
    if of_policy < len(which):
        score_options(*networks.strangers, tables[of_policy:], options, starts[of_policy:], logits)
    return logits, cards, starts


def play_on(networks: Players, deals: Deals, seat: int = NOBODY, choices: int = 0) -> Ints:
    """Play until each deal is settled, or `seat` has made `choices` choices and faces another.

    Gives the deals that stopped there.
    """
    left = np.full(len(deals), choices)
    for start in range(0, len(deals), _CHUNK):
        which = np.arange(start, min(start + _CHUNK, len(deals)))
        while True:
            of_policy, going = _by_network(deals, which[: skip_forced(deals, which)], seat, left)
            if not going:
                break
            which, rows = which[:going], np.empty(going, np.int64)
            logits, cards, starts = scored_options(networks, deals, which, of_policy)
            best_rows(logits, starts, rows)
            step(deals, which, cards[rows])
    return np.flatnonzero(left < 0)
