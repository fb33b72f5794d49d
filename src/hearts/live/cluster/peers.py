"""The other nodes, as the broker shows them: their news, their sockets and their rate counts.

None of it is needed for a game to go on. With no broker, or while it is down, a node sees only
its own sockets and counts.

A table's news goes to the inbox of each node that follows the table. Earlier releases know only
the common channel, so while such a node is alive, all news goes there instead.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Final

import orjson

from hearts import metrics
from hearts.live import background

if TYPE_CHECKING:
    from hearts.live.cluster.broker import Broker

logger = logging.getLogger(__name__)

_HEARTBEAT_SECONDS: Final = 1
_GONE_AFTER_SECONDS: Final = 3
_RESTATE_EVERY: Final = 3600
_COUNT: Final = """
    local count = redis.call('INCR', KEYS[1])
    if count == 1 then redis.call('EXPIRE', KEYS[1], ARGV[1]) end
    return count
"""
# KEYS are the followers of some tables. Each inbox gets one message, with its tables' items.
_TELL_FOLLOWERS: Final = """
    local own, head, tail, items = ARGV[1], ARGV[2], ARGV[3], {}
    for number, followers in ipairs(KEYS) do
        for _, inbox in ipairs(redis.call('SMEMBERS', followers)) do
            if inbox ~= own then
                items[inbox] = items[inbox] or {}
                table.insert(items[inbox], ARGV[number + 3])
            end
        end
    end
    for inbox, news in pairs(items) do
        redis.call('PUBLISH', inbox, head .. table.concat(news, ',') .. tail)
    end
"""
_HAS_INBOX: Final = {"inbox": True}
_UNCOUNT: Final = """
    if tonumber(redis.call('GET', KEYS[1]) or 0) > 0 then redis.call('DECR', KEYS[1]) end
"""


class Peers:
    def __init__(self, site_key: str) -> None:
        self.listeners: dict[str, Callable[[Any], None]] = {}
        """What to do with each kind of news. Other kinds come from a newer release."""
        # Named after the site, so that sites can share a broker.
        self._prefix = f"hearts:{sha256(site_key.encode()).hexdigest()[:12]}:"
        self._broker: Broker | None = None
        self._node = ""
        self._inbox = f"{self._prefix}inbox:{secrets.token_hex(6)}"
        self._following: set[str] = set()
        self._older_node_until = 0.0
        self._heard_at: dict[str, float] = {}
        self._members: dict[str, list[str]] = {}
        self._moved: dict[str, int] = {}

    @property
    def broker_is_up(self) -> bool | None:
        """None when there is no broker."""
        return self._broker.is_up if self._broker else None

    @property
    def is_refused_by_broker(self) -> bool:
        return bool(self._broker and self._broker.refusal)

    async def connect(self, url: str) -> None:
        from hearts.live.cluster.broker import Broker

        self._broker = Broker(url, f"{self._prefix}news", self._inbox, self._hear, self._introduce)
        self._beating = background.spawn(self._beat())
        await self._broker.first_attempt()

    async def close(self) -> None:
        if self._broker:
            await background.stop(self._beating)
            await self._broker.close()

    def tell(self, kind: str, news: object = None) -> None:
        if self._broker:
            self._broker.publish(orjson.dumps([self._node, kind, news]))

    def follow(self, table_id: str) -> None:
        """Hear a table's news, from when `settled` next returns."""
        if self._broker:
            self._following.add(table_id)
            self._broker.send("SADD", self._followers(table_id), self._inbox)
            self._broker.send("EXPIRE", self._followers(table_id), 2 * _RESTATE_EVERY)

    def follow_only(self, table_ids: Container[str]) -> None:
        if self._broker:
            for table_id in [each for each in self._following if each not in table_ids]:
                self._following.remove(table_id)
                self._broker.send("SREM", self._followers(table_id), self._inbox)

    async def settled(self) -> None:
        """The broker has had all that was sent so far, unless it is down."""
        if self._broker:
            await self._broker.ask("PING")

    def tell_followers(self, table_id: str, kind: str, news: object) -> None:
        self._tell_each(kind, {table_id: orjson.dumps(news)}, b"", b"")

    def announce(self, table_id: str, seq: int) -> None:
        """Hint that a table has a new row. The hints of one commit go out as one message."""
        if self._broker:
            if not self._moved:
                asyncio.get_running_loop().call_soon(self._tell_moved)
            self._moved[table_id] = seq

    @contextmanager
    def joined(self, group: str, member: str = "") -> Iterator[None]:
        """Count as one of a group, such as a table's sockets, on every node."""
        members = self._members.setdefault(group, [])
        members.append(member)
        self._state(group)
        try:
            yield
        finally:
            members.remove(member)
            if not members:
                del self._members[group]
            self._state(group)

    async def members(self, group: str) -> list[str]:
        stated = self._broker and await self._broker.ask("HGETALL", self._prefix + group)
        found, recently = list(self._members.get(group, ())), time.monotonic() - _GONE_AFTER_SECONDS
        for node, members in (stated or {}).items():
            if self._heard_at.get(node.decode(), recently) > recently:
                found += orjson.loads(members)
        return found

    async def count(self, key: str, seconds: int) -> int:
        """Add one to the whole site's count for a window of time. It is 0 if not known."""
        if not self._broker:
            return 0
        return await self._broker.ask("EVAL", _COUNT, 1, self._prefix + key, seconds) or 0

    def uncount(self, key: str) -> None:
        if self._broker:
            self._broker.send("EVAL", _UNCOUNT, 1, self._prefix + key)

    def share(self, key: str, value: float, seconds: int) -> None:
        if self._broker:
            self._broker.send("SET", self._prefix + key, repr(value), "EX", seconds)

    async def shared(self, keys: Sequence[str]) -> dict[str, float]:
        """The numbers that any node has lately shared under these keys."""
        if not (self._broker and keys):
            return {}
        values = await self._broker.ask("MGET", *(self._prefix + key for key in keys)) or ()
        return {key: float(value) for key, value in zip(keys, values, strict=False) if value}

    def _tell_moved(self) -> None:
        moved, self._moved = self._moved, {}
        items = {table: b'"%b":%d' % (table.encode(), seq) for table, seq in moved.items()}
        self._tell_each("moved", items, b"{", b"}")

    def _tell_each(self, kind: str, items: dict[str, bytes], start: bytes, end: bytes) -> None:
        """Each table's item is JSON that may stand in a list between `start` and `end`."""
        if not self._broker:
            return
        head, tail = b'["%b","%b",%b' % (self._node.encode(), kind.encode(), start), end + b"]"
        if time.monotonic() < self._older_node_until:
            self._broker.publish(head + b",".join(items.values()) + tail)
        else:
            keys, values = map(self._followers, items), (head, tail, *items.values())
            self._broker.send("EVAL", _TELL_FOLLOWERS, len(items), *keys, self._inbox, *values)

    def _followers(self, table_id: str) -> str:
        return f"{self._prefix}followers:{table_id}"

    def _hear(self, message: bytes) -> None:
        try:
            node, kind, news = orjson.loads(message)
            if node == self._node:
                return
            if node not in self._heard_at:
                self.tell("alive", _HAS_INBOX)
            if kind == "alive" and not news:
                self._older_node_until = time.monotonic() + _GONE_AFTER_SECONDS
            self._heard_at[node] = time.monotonic()
            if listener := self.listeners.get(kind):
                metrics.NEWS_HEARD.inc()
                listener(news)
        except Exception:
            logger.exception("News from another node was not understood")

    def _introduce(self) -> None:
        # Under a new name, so that whatever was stated before the gap no longer counts.
        self._node = secrets.token_hex(6)
        self._restate()
        self.tell("alive", _HAS_INBOX)

    def _restate(self) -> None:
        self._restated_at = time.monotonic()
        for group in self._members:
            self._state(group)
        for table_id in self._following:
            self.follow(table_id)

    def _state(self, group: str) -> None:
        if not self._broker:
            return
        key = self._prefix + group
        if members := self._members.get(group):
            self._broker.send("HSET", key, self._node, orjson.dumps(members))
            self._broker.send("EXPIRE", key, 2 * _RESTATE_EVERY)  # In case this node dies.
        else:
            self._broker.send("HDEL", key, self._node)

    async def _beat(self) -> None:
        self._restated_at = time.monotonic()
        while True:
            await asyncio.sleep(_HEARTBEAT_SECONDS)
            self.tell("alive", _HAS_INBOX)
            metrics.BROKER_UP.set(bool(self.broker_is_up))
            if (long_ago := time.monotonic() - _RESTATE_EVERY) > self._restated_at:
                self._heard_at = {node: at for node, at in self._heard_at.items() if at > long_ago}
                self._restate()
