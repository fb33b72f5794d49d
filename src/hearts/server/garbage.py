"""Decides when to look for garbage cycles, as every table stands still meanwhile.

Python's own schedule takes the turnover of states for growth. With a thousand tables it stops them
for 100 ms every few seconds, and finds next to nothing: tables and connections leave no cycles.
"""

import gc
import sys
import time
from typing import Final

_GROWTH: Final = 1.5
_LEAST_GROWTH_IN_BLOCKS: Final = 20_000
_LONGEST_REST_SECONDS: Final = 900  # Large buffers are not among the blocks.
_QUICK_TO_SEARCH: Final = 150_000
"""Blocks that take about 30 ms."""
_MOST_BLOCKS_EACH: Final = 1500
"""Far more than a table or a connection holds."""
_TICKS_A_CHECK: Final = 10


class Collector:
    """Takes over from the automatic collector. What exists by now is never looked at again.

    New objects are looked at once. Old ones wait until the node is quiet, unless they have become
    too many for its tables and connections to explain.
    """

    def __init__(self) -> None:
        gc.disable()
        gc.freeze()
        self._frozen = sys.getallocatedblocks()
        self._least = 0
        self._full_at = time.monotonic()
        self._ticks = 0

    def tick(self, in_use: int) -> None:
        """Call it ten times a second: new objects are then few, and still in the CPU's cache."""
        self._ticks += 1
        if self._ticks % _TICKS_A_CHECK or not self._is_full_collection_due(in_use):
            gc.collect(0)
        else:
            gc.collect()
            self._least, self._full_at = self._blocks(), time.monotonic()

    def _is_full_collection_due(self, in_use: int) -> bool:
        blocks = self._blocks()
        self._least = min(self._least, blocks)
        if _QUICK_TO_SEARCH < blocks < _QUICK_TO_SEARCH + in_use * _MOST_BLOCKS_EACH:
            return False
        has_grown = blocks > _GROWTH * self._least + _LEAST_GROWTH_IN_BLOCKS
        return has_grown or time.monotonic() - self._full_at > _LONGEST_REST_SECONDS

    def _blocks(self) -> int:
        return max(sys.getallocatedblocks() - self._frozen, 0)
