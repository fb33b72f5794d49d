"""Plays batches of deals with a policy network, each seat seeing only its own view."""

from collections.abc import Iterator

import numpy as np

from hearts.bots.network import Scorer
from hearts.kernel.deals import FIRST_STRANGER, Deals, Floats, Ints, skip_forced, step
from hearts.kernel.features import observe
from hearts.kernel.jit import compiled

POINTS_A_UNIT = 8.0  # The critic's output is in these units.
# More deals at once would push the layers' values out of the processor's cache.
_CHUNK = 256


def undecided(deals: Deals) -> Iterator[Ints]:
    """Yield the deals that wait for a choice, until all are settled. The caller moves in each."""
    which = np.arange(len(deals))
    while len(which := which[: skip_forced(deals, which)]):
        yield which


def by_network(deals: Deals, which: Ints) -> tuple[Ints, Ints]:
    """The deals `which`, split by who is on turn: the policy, or a stranger."""
    is_stranger = deals["style"][which, deals["turn"][which]] >= FIRST_STRANGER
    return which[~is_stranger], which[is_stranger]


@compiled
def best_rows(logits: Floats, starts: Ints, rows: Ints) -> None:
    for index in range(len(rows)):
        rows[index] = starts[index]
        for row in range(starts[index] + 1, starts[index + 1]):
            if logits[row, 0] > logits[rows[index], 0]:
                rows[index] = row


def best_cards(policy: Scorer, deals: Deals, which: Ints) -> Ints:
    """The policy's first choice in each of the deals `which`."""
    tables, options, cards, starts = observe(deals, which)
    rows = np.empty_like(which)
    best_rows(policy.run(tables, options, starts).output, starts, rows)
    return cards[rows]


def play_out(policy: Scorer, deals: Deals) -> None:
    """Settle every deal with the policy's first choice in every seat."""
    for start in range(0, len(deals), _CHUNK):
        chunk = deals[start : start + _CHUNK]
        for which in undecided(chunk):
            step(chunk, which, best_cards(policy, chunk, which))
