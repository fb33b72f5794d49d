"""A node's checks, once a second, for whatever no request or timer would bring to its notice."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Final

from hearts import metrics
from hearts.accounts import players
from hearts.live import background
from hearts.live.capacity import Limits
from hearts.live.cluster.follower import agree_on_clocks
from hearts.live.table import LiveTable, Resources
from hearts.live.timer import OUTAGE_SECONDS, TAKE_OVER_SECONDS
from hearts.store import tables
from hearts.store.errors import StoreUnavailable
from hearts.table.refusal import Refusal

logger = logging.getLogger(__name__)

_EVERY_SECONDS: Final = 1
_KEEP_FINISHED_SECONDS: Final = 5
# A row is stamped before it is committed, and by a machine whose clock may differ a little.
_LOOK_BACK_SECONDS: Final = 5


class Housekeeping:
    def __init__(
        self,
        resources: Resources,
        awake: dict[str, LiveTable],
        wake: Callable[[str], Awaitable[LiveTable]],
        limits: Limits,
    ) -> None:
        self._reached_at = time.time()
        self._database = resources.database
        self._last_seen = resources.last_seen
        self._awake = awake
        self._wake = wake
        self._capacity = resources.capacity
        self._bots = resources.bots
        self._limits = limits
        self._failed = False
        self._overdue: list[str] = []
        self._found_overdue = asyncio.Event()

    @property
    def reaches_the_store(self) -> bool:
        return not self._failed and time.time() - self._reached_at < 2 * OUTAGE_SECONDS

    async def run(self) -> None:
        waking = background.spawn(self._wake_overdue())
        try:
            while True:
                await self._check()
                due = time.monotonic() + _EVERY_SECONDS
                await asyncio.sleep(_EVERY_SECONDS)
                self._capacity.measure(time.monotonic() - due, self._awake.values())
        finally:
            waking.cancel()

    async def _check(self) -> None:
        try:
            self._put_deserted_to_sleep()
            self._look_for_absent_hosts()
            self._bots.look_after(self._capacity.load)
            await self._check_the_store()
        except StoreUnavailable:
            self._failed = True
        except Exception:
            logger.exception("Housekeeping failed, and will run again")

    async def _check_the_store(self) -> None:
        since = self._reached_at - _LOOK_BACK_SECONDS
        self._overdue = await self._database.read(tables.overdue, time.time() - TAKE_OVER_SECONDS)
        self._found_overdue.set()
        if self._failed or time.time() - self._reached_at > OUTAGE_SECONDS:
            self._last_seen.up_since = time.time()
            for live in self._awake.values():
                live.renew_clock()
        if changed := await self._database.read(players.changed_since, since):
            names = await self._database.read(players.names, changed)
            self._update_players(names, await self._database.read(players.working_tokens, changed))
        self._failed, self._reached_at = False, time.time()
        if self._database.is_shared:
            with contextlib.suppress(StoreUnavailable):
                await agree_on_clocks(self._database, self._awake)

    async def _wake_overdue(self) -> None:
        """Apart from the other checks, as after a restart there may be thousands."""
        while await self._found_overdue.wait():
            self._found_overdue.clear()
            for table_id in self._overdue:
                try:
                    if table_id not in self._awake:
                        await self._wake(table_id)
                except (StoreUnavailable, Refusal):
                    continue  # The store has logged why. One damaged log stops no other table.
                except Exception:
                    logger.exception("A table could not be woken")

    def _update_players(self, names: dict[str, str], working_tokens: set[str]) -> None:
        """A check for each socket would let a few guests, by renaming, take up every reader."""
        for live in self._awake.values():
            live.rename(names)
            for subscriber in live.subscribers.here:
                if subscriber.player in names and subscriber.token_hash not in working_tokens:
                    background.spawn(subscriber.check_login())

    def _look_for_absent_hosts(self) -> None:
        """For those who wait on a socket and ask nothing. In a game, pings are enough."""
        for live in self._awake.values():
            if live.table.stage == "waiting" and live.subscribers.here and live.table.host:
                background.spawn(live.take_attendance())

    def _put_deserted_to_sleep(self) -> None:
        now = time.monotonic()
        for table_id, live in list(self._awake.items()):
            if live.subscribers.here or (live.table.must_finish and live.is_leading):
                live.used_at = now
                continue
            patience = self._limits.sleep_after
            if live.table.is_finished:
                patience = min(patience, _KEEP_FINISHED_SECONDS)
            if now - live.used_at > patience:
                self._awake.pop(table_id).sleep()
        metrics.TABLES.set(len(self._awake))
