"""How busy this node is: whether it has room for a new table, and how long a move may linger."""

import time
from collections.abc import Callable, Collection
from typing import Final

from hearts import metrics
from hearts.hall.limits import Limits
from hearts.hall.room import Room
from hearts.table.refusal import Refusal

_IN_PLAY_SECONDS: Final = 10
# So few tables are not what keeps a machine busy, and a family is never turned away.
_ALWAYS_ROOM_FOR: Final = 200
_LONGEST_LAG_SECONDS: Final = 0.1
_SMOOTHING: Final = 0.5
_LINGER_PER_TABLE: Final = 0.00005
_LONGEST_LINGER: Final = 0.02


class Capacity:
    def __init__(self, limits: Limits, writer_seconds: Callable[[], float]) -> None:
        self.linger = 0.0
        """A commit costs more than its rows, but a quiet node has no company to wait for."""
        self.moving: set[str] = set()
        """The tables that have stored a row since the last measurement."""
        self._limits = limits
        self._load = self._lag = 0.0
        self._writer_seconds = writer_seconds
        self._measured = self._clocks()

    def measure(self, lag: float) -> None:
        """Call it about once a second, with how late the event loop was in doing so."""
        (then, used), self._measured = self._measured, self._clocks()
        load = (self._measured[1] - used) / (self._measured[0] - then)
        self._load += _SMOOTHING * (load - self._load)
        self._lag += _SMOOTHING * (min(lag, 1) - self._lag)
        self.linger = min((len(self.moving) - 1) * _LINGER_PER_TABLE, _LONGEST_LINGER)
        self.moving.clear()
        metrics.LOAD.set(self._load)

    def check_room(self, rooms: Collection[Room]) -> None:
        most, max_load = self._limits.max_tables, self._limits.max_load
        if max_load and (self._load > max_load or self._lag > _LONGEST_LAG_SECONDS):
            most = min(most, _ALWAYS_ROOM_FOR)
        if len(rooms) < most:
            return
        recently = time.monotonic() - _IN_PLAY_SECONDS
        if sum(room.used_at > recently and not room.table.is_finished for room in rooms) >= most:
            metrics.TABLES_REFUSED.inc()
            raise Refusal("server_full")

    def _clocks(self) -> tuple[float, float]:
        """The time, and the work done. The event loop and the writer take turns in Python."""
        return time.monotonic(), time.thread_time() + self._writer_seconds()
