"""How many tables a node takes on, and how long a move may linger before its commit."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Final

from hearts import metrics
from hearts.live.listeners import Listener
from hearts.store import tables
from hearts.store.database import Connection, Work
from hearts.store.log import Change
from hearts.table.refusal import Refusal

if TYPE_CHECKING:
    from hearts.live.table import LiveTable

_RECENT_SECONDS: Final = 3600
_IN_PLAY_SECONDS: Final = 10
# So few tables are not what keeps a machine busy, and a family is never turned away.
_ALWAYS_ROOM_FOR: Final = 200
_LONGEST_LAG_SECONDS: Final = 0.1
_SMOOTHING: Final = 0.5
_LINGER_PER_TABLE: Final = 0.00005
_LONGEST_LINGER: Final = 0.02


@dataclass(frozen=True, slots=True)
class Limits:
    tables_per_player: int = 30
    """Unfinished tables that changed in the last hour; older ones cost nothing."""
    sleep_after: float = 60
    """Seconds with no socket and no request before a table leaves memory."""
    max_tables: int = 3000
    """Tables in play on this node."""
    max_load: float = 0.7
    """The share of a core past which the event loop is too busy for new tables; 0 for no limit."""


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

    def check_space(self, awake: Collection["LiveTable"]) -> None:
        most, max_load = self._limits.max_tables, self._limits.max_load
        if max_load and (self._load > max_load or self._lag > _LONGEST_LAG_SECONDS):
            most = min(most, _ALWAYS_ROOM_FOR)
        if len(awake) < most:
            return
        recently = time.monotonic() - _IN_PLAY_SECONDS
        if sum(live.used_at > recently and not live.table.is_finished for live in awake) >= most:
            metrics.TABLES_REFUSED.inc()
            raise Refusal("server_full")

    def _clocks(self) -> tuple[float, float]:
        """The time, and the work done. The event loop and the writer take turns in Python."""
        return time.monotonic(), time.thread_time() + self._writer_seconds()


class TablesPerPlayer(Listener):
    """Checked in the transaction that seats someone, so that it holds over all nodes."""

    def __init__(self, limit: int) -> None:
        self._limit = limit

    def store_with(self, change: Change) -> list[Work]:
        return [partial(self._check, player) for player in change.newcomers]

    def _check(self, player: str, db: Connection) -> None:
        since = time.time() - _RECENT_SECONDS
        recent = sum(sitting.changed_at > since for sitting in tables.sittings_of(db, player))
        if recent > self._limit:
            raise Refusal("too_many_tables", limit=self._limit)
