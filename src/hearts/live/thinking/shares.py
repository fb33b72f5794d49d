"""How much of a whole search each asker may have, when there is not time for all.

Hints and `master` are each sure of half the time, and get what the other leaves. Within each, those
who ask for least get all that they ask for, and the rest get equal time.
"""

import math
from collections import Counter, deque
from collections.abc import Collection
from typing import Final, Literal

SearchPurpose = Literal["hint", "master"]

WINDOW_SECONDS: Final = 5
"""Demand is what was asked for in this long."""
_BUSY_SHARE: Final = 0.7
"""Searches come at random and differ tenfold in length, so a fuller worker makes long queues."""
_MACHINE_SHARE: Final = 0.5
"""Cores mostly come in pairs that slow each other, so past this the tables would pay for search."""
_LEAST_CORES: Final = 0.25
_MEMORY: Final = 0.98


def fair_level(demands: Collection[float], supply: float) -> float:
    """The most that any one may have, so that together they take no more than the supply."""
    for served, demand in enumerate(sorted(demands)):
        if demand * (len(demands) - served) > supply:
            return supply / (len(demands) - served)
        supply -= demand
    return math.inf


class Shares:
    def __init__(self, cores: float = math.inf) -> None:
        self.load = 0.0
        """The share of a core that the tables use."""
        self._cores = cores
        self._asked: deque[tuple[float, SearchPurpose, str]] = deque()
        self._demand: dict[SearchPurpose, Counter[str]] = {"hint": Counter(), "master": Counter()}
        self._seconds = self._searches = 0.0

    def note_request(self, purpose: SearchPurpose, asker: str, now: float) -> None:
        self._asked.append((now, purpose, asker))
        self._demand[purpose][asker] += 1

    def note_search(self, share: float, seconds: float) -> None:
        self._seconds = _MEMORY * self._seconds + seconds
        self._searches = _MEMORY * self._searches + share

    def share(self, purpose: SearchPurpose, asker: str, workers: int, now: float) -> float:
        level = self.level(purpose, workers, now)
        return min(level / max(self._demand[purpose][asker], 1), 1)

    def level(self, purpose: SearchPurpose, workers: int, now: float) -> float:
        """The whole searches that one asker may have in a window."""
        while self._asked and self._asked[0][0] < now - WINDOW_SECONDS:
            _, kind, asker = self._asked.popleft()
            self._demand[kind][asker] -= 1
            if not self._demand[kind][asker]:
                del self._demand[kind][asker]
        if not workers:
            return 0
        # So few just take turns: a lone table with no pauses would otherwise never be satisfied.
        if sum(map(len, self._demand.values())) <= workers + 1 or not self._seconds:
            return math.inf
        spare = max(self._cores * _MACHINE_SHARE - self.load, _LEAST_CORES)
        supply = WINDOW_SECONDS * min(workers * _BUSY_SHARE, spare) * self._searches / self._seconds
        own = fair_level([each.total() for each in self._demand.values()], supply)
        return fair_level(self._demand[purpose].values(), own)
