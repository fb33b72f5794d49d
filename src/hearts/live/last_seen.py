"""When each player was last heard from, at a table or anywhere on the site, on any node."""

import time
from collections.abc import Collection
from typing import Final

from hearts.live.cluster.peers import Peers

ANYWHERE: Final = ""
"""In place of a table, for a request that is about none."""

_KEPT_SECONDS: Final = 3600
_PRECISION_SECONDS: Final = 1


class LastSeen:
    def __init__(self, peers: Peers) -> None:
        self.up_since = time.time()
        """When this node started, or came out of an outage. Nobody was gone before that."""
        self._peers = peers
        self._seen: dict[str, float] = {}
        self._forgot_at = self.up_since

    def note(self, player: str, table_id: str) -> None:
        key, now = _key(player, table_id), time.time()
        # Only what the broker is told is spaced out, so that one node alone is exact.
        if now // _PRECISION_SECONDS != self._seen.get(key, 0) // _PRECISION_SECONDS:
            self._peers.share(key, now, _KEPT_SECONDS)
        self._seen[key] = now
        if now - self._forgot_at > _KEPT_SECONDS:
            self._seen = {key: at for key, at in self._seen.items() if at > self._forgot_at}
            self._forgot_at = now

    def note_elsewhere(self, player: str, table_id: str) -> None:
        """They have a socket now. Should its node die, it will not say when they went."""
        self._seen[_key(player, table_id)] = time.time()

    def since(self, moment: float) -> set[str]:
        """The players whom this node has heard from since then."""
        return {key.split(":")[1] for key, at in self._seen.items() if at >= moment}

    async def times(self, players: Collection[str], table_id: str) -> dict[str, float]:
        keys = {each: [_key(each, table_id), _key(each, ANYWHERE)] for each in players}
        shared = await self._peers.shared([key for own in keys.values() for key in own])
        earliest = max(self.up_since, time.time() - _KEPT_SECONDS)
        return {
            each: max(earliest, *(at.get(key, 0) for key in own for at in (self._seen, shared)))
            for each, own in keys.items()
        }


def _key(player: str, table_id: str) -> str:
    return f"seen:{player}:{table_id}"
