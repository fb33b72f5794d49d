"""Limits on how often, and on how many sockets at once, over all nodes."""

import re
import time
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from typing import Final

from hearts import fair_share
from hearts.live.cluster.peers import Peers
from hearts.table.refusal import Refusal

_SECONDS: Final = {"second": 1, "minute": 60, "hour": 3600, "day": 24 * 3600}
_RATE: Final = re.compile(rf"([0-9]+)(?:/|per)([1-9][0-9]{{0,4}})?({'|'.join(_SECONDS)})s?")
_FORGET_EVERY_SECONDS: Final = 60
SOCKETS_AN_ADDRESS: Final = 1000


@cache
def parse_rate(text: str) -> tuple[int, int]:
    """How many, in how many seconds."""
    found = _RATE.fullmatch("".join(text.lower().split()))
    if not found:
        raise ValueError("write a rate like 5/second or 300/5 seconds")
    return int(found[1]), int(found[2] or 1) * _SECONDS[found[3]]


class Throttle:
    """Each node also counts by itself, so a limit still holds there while the broker is down.

    The `limits` package would do this, but it scans all its counters a hundred times a second.
    """

    def __init__(self, enabled: bool, peers: Peers) -> None:
        self._enabled = enabled
        self._peers = peers
        self._windows: dict[str, tuple[int, float]] = {}
        self._forgot_at = time.monotonic()

    async def check(self, rate: str, action: str, who: str, times: int = 1) -> None:
        if self._enabled:
            (most, seconds), key = parse_rate(rate), f"rate:{action}:{who}"
            most *= times
            if self._count(key, seconds) > most or await self._peers.count(key, seconds) > most:
                raise Refusal("rate_limited")

    @asynccontextmanager
    async def guess(
        self, limits: Sequence[tuple[str, str, str]], wrong: Collection[str]
    ) -> AsyncIterator[None]:
        """Count an attempt by each rate, action and caller, if it ends in a `wrong` refusal.

        It is counted first and taken back after, so that no more get through by coming at once.
        """
        for limit in limits:
            await self.check(*limit)
        try:
            yield
        except Exception as error:
            if not (isinstance(error, Refusal) and error.code in wrong):
                self._take_back(limits)
            raise
        self._take_back(limits)

    @asynccontextmanager
    async def socket(self, who: str, limit: int) -> AsyncIterator[None]:
        group = f"sockets:{who}"
        with self._peers.joined(group), _one_of_its_address():
            if self._enabled and len(await self._peers.members(group)) > limit:
                raise Refusal("too_many_sockets", limit=limit)
            fair_share.step_aside()
            yield

    def _take_back(self, limits: Sequence[tuple[str, str, str]]) -> None:
        for _, action, who in limits:
            count, ends = self._windows.get(key := f"rate:{action}:{who}", (0, 0))
            if count and ends > time.monotonic():
                self._windows[key] = (count - 1, ends)
                self._peers.uncount(key)

    def _count(self, key: str, seconds: int) -> int:
        now = time.monotonic()
        if now - self._forgot_at > _FORGET_EVERY_SECONDS:
            self._windows = {key: kept for key, kept in self._windows.items() if kept[1] > now}
            self._forgot_at = now
        count, ends = self._windows.get(key, (0, now))
        if ends <= now:
            count, ends = 0, now + seconds
        self._windows[key] = (count + 1, ends)
        return count + 1


@contextmanager
def _one_of_its_address() -> Iterator[None]:
    if not (share := fair_share.current()):
        yield
        return
    if share.sockets >= SOCKETS_AN_ADDRESS:
        raise Refusal("address_full")
    share.sockets += 1
    try:
        yield
    finally:
        share.sockets -= 1
