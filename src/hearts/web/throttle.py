"""Limits on how often, and on how many sockets at once."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from hearts.table.refusal import Refusal

_parse_rate = cache(parse)


class Throttle:
    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._sockets: Counter[str] = Counter()

    async def check(self, rate: str, action: str, who: str) -> None:
        if self._enabled and not self._limiter.hit(_parse_rate(rate), action, who):
            raise Refusal("rate_limited")

    @contextmanager
    def socket(self, who: str, limit: int) -> Iterator[None]:
        if self._enabled and self._sockets[who] >= limit:
            raise Refusal("too_many_sockets", limit=limit)
        self._sockets[who] += 1
        try:
            yield
        finally:
            self._sockets[who] -= 1
            if not self._sockets[who]:
                del self._sockets[who]
