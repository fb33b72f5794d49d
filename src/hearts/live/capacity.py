"""How many tables a node takes on, and how long a move may linger before its commit."""

import logging
import math
import operator
import time
from collections import deque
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

logger = logging.getLogger(__name__)

_WARNING_SECONDS: Final = 60
_RECENT_SECONDS: Final = 3600
_IN_PLAY_SECONDS: Final = 10
# So few tables are not what keeps a machine busy, and a family is never turned away.
_ALWAYS_ROOM_FOR: Final = 200
_LONGEST_LAG_SECONDS: Final = 0.1
_TABLES_A_CORE: Final = 2500
"""A guess, which only sets how boldly the spare time is filled before it is measured again."""
_MEASUREMENTS_KEPT: Final = 30
_LATE_IN_A_ROW: Final = 3
_LINGER_PER_TABLE: Final = 0.0001
_LONGEST_LINGER: Final = 0.04
_BEAT_SECONDS: Final = 0.04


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
    cores: int = 2
    """This node's share of the machine."""


class Capacity:
    """There is room for the tables in play, and for as many more as the spare time would hold.

    The best of the last half minute counts, as a crowd costs more on arriving than afterwards.
    """

    def __init__(self, limits: Limits, writer_seconds: Callable[[], float]) -> None:
        self.linger = 0.0
        """A commit costs more than its rows, but a quiet node has no company to wait for."""
        self.load = 0.0
        self.moving: set[str] = set()
        """The tables that have stored a row since the last measurement."""
        self._limits = limits
        self._in_play = self._times_late = 0
        self._room = deque([self._room_at(load=0)], maxlen=_MEASUREMENTS_KEPT)
        self._lent_seconds = self._warn_after = 0.0
        self._writer_seconds = writer_seconds
        self._measured = self._clocks()

    def measure(self, lag: float, awake: Collection["LiveTable"]) -> None:
        """Call it about once a second, with how late the event loop was in doing so."""
        before, self._measured = self._measured, self._clocks()
        passed, loop, writer = map(operator.sub, self._measured, before)
        self.load = (loop + writer) / passed
        self._in_play = _in_play(awake)
        # A node that shares its core is late long before it has used much of one.
        self._times_late = self._times_late + 1 if lag > _LONGEST_LAG_SECONDS else 0
        if self._times_late >= _LATE_IN_A_ROW:
            self._room.clear()
        # The writer works mostly outside Python, so the two run side by side.
        self._room.append(self._room_at(1 if self._times_late else max(loop, writer) / passed))
        self.linger = min((len(self.moving) - 1) * _LINGER_PER_TABLE, _LONGEST_LINGER)
        self.moving.clear()
        metrics.LOAD.set(self.load)

    def lend(self, seconds: float) -> None:
        """Time that the tables had to spare is no load, or refusing a crowd would keep it out."""
        self._lent_seconds += seconds

    def in_step(self, due: float) -> float:
        """On a busy node the bots move together, with the code in the processor's cache."""
        is_busy = self.linger > _LONGEST_LINGER / 4
        return round(due / _BEAT_SECONDS) * _BEAT_SECONDS if is_busy else due

    def make_room(self, awake: Collection["LiveTable"], continues_a_game: bool) -> None:
        """Count one more table, or refuse it. People in a game come first."""
        most = math.inf if continues_a_game else max(*self._room, _ALWAYS_ROOM_FOR)
        limit = self._limits.max_tables
        if self._in_play >= most or (len(awake) >= limit and _in_play(awake) >= limit):
            metrics.TABLES_REFUSED.inc()
            if time.monotonic() > self._warn_after:
                self._warn_after = time.monotonic() + _WARNING_SECONDS
                cause = "its load" if self._in_play >= most else f"HEARTS_MAX_TABLES={limit}"
                logger.warning("This node is refusing new tables, for %s", cause)
            raise Refusal("server_full")
        self._in_play += 1

    def _room_at(self, load: float) -> float:
        if not self._limits.max_load:
            return math.inf
        return self._in_play + (self._limits.max_load - load) * _TABLES_A_CORE

    def _clocks(self) -> tuple[float, float, float]:
        """The time, and the work done by the event loop and by the writer."""
        return time.monotonic(), time.thread_time() - self._lent_seconds, self._writer_seconds()


def _in_play(awake: Collection["LiveTable"]) -> int:
    recently = time.monotonic() - _IN_PLAY_SECONDS
    return sum(live.used_at > recently and not live.table.is_finished for live in awake)


class TablesPerPlayer(Listener):
    """Checked in the transaction that seats someone, so that it holds over all nodes."""

    def __init__(self, limit: int) -> None:
        self._limit = limit

    def store_with(self, change: Change) -> list[Work]:
        if change.after.format.directed or change.after.format.sealed:
            return []  # A feature seated them, within limits of its own.
        return [partial(self._check, player) for player in change.newcomers]

    def _check(self, player: str, db: Connection) -> None:
        since = time.time() - _RECENT_SECONDS
        recent = sum(sitting.changed_at > since for sitting in tables.sittings_of(db, player))
        if recent > self._limit:
            raise Refusal("too_many_tables", limit=self._limit)
