"""How a row of features grows with the number of seats, and which seats are alike between sizes."""

from typing import TypeAlias

import numpy as np

from hearts.kernel.deals import Floats
from hearts.kernel.jit import inner

ONCE, EACH_SEAT, EACH_RIVAL = "once", "each seat", "each rival"
Layout: TypeAlias = tuple[tuple[str, int], ...]
"""The blocks of a row: how often each is repeated, and its width. A partner counts as a rival."""


@inner
def bearing(place: int, players: int) -> int:
    """Where the seat `place` on from one's own is: 0 there, 1 left, 2 across or 3 right."""
    return 3 if place == players - 1 else min(place, 2)


def size_of(layout: Layout, players: int) -> int:
    repeats = {ONCE: 1, EACH_SEAT: players, EACH_RIVAL: players - 1}
    return sum(repeats[kind] * width for kind, width in layout)


def counterparts(layout: Layout, players: int, others: int) -> Floats:
    """A row for each feature at a table of `players`, with a 1 at each like it among `others`."""
    ours, theirs = _meanings(layout, players), _meanings(layout, others)
    return np.array(np.equal.outer(ours, theirs), np.float32)


def _meanings(layout: Layout, players: int) -> list[int]:
    """For each feature, a number that says its block, its seat's bearing and its column."""
    bearings = [bearing(place, players) for place in range(players)]
    repeats = {ONCE: [0], EACH_SEAT: bearings, EACH_RIVAL: bearings[1:]}
    meanings, start = list[int](), 0
    for kind, width in layout:
        meanings += [start + width * at + column for at in repeats[kind] for column in range(width)]
        start += 4 * width
    return meanings
