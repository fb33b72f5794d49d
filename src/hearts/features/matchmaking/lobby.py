"""Chooses the tables that the lobby shows, so that nobody's can hide everyone else's."""

import time
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Final

from hearts import fair_share
from hearts.live.listeners import Listener
from hearts.store import tables
from hearts.store.log import Change
from hearts.table.schedule import START_WITHIN
from hearts.web.context import Site

SIZE: Final = 50
ALL_SHOWN_UP_TO: Final = 20
_A_PLAYER: Final = 3
_AN_ADDRESS: Final = 15
_COSTLY_PAST: Final = 200
_REUSE_SECONDS: Final = 2

_opened_from: Final[dict[str, tuple[float, float]]] = {}
"""For the public tables opened on this node: a number that stands for the address, and when."""
_last_choice: tuple[list[str], float] = ([], 0)


class NotesAddresses(Listener):
    def __init__(self, site: Site) -> None:
        self._peers = site.peers

    def after_commit(self, change: Change) -> None:
        table, share = change.after, fair_share.current()
        if share and table.seq == 1 and table.format.public and not table.format.matched:
            address = zlib.crc32(share.address.encode())
            self._peers.share(_key(table.id), address, START_WITHIN)
            _opened_from[table.id] = (address, change.at)
            while _opened_from[oldest := next(iter(_opened_from))][1] < change.at - START_WITHIN:
                del _opened_from[oldest]


async def shown(site: Site) -> list[str]:
    """The ids, oldest first."""
    global _last_choice
    if time.monotonic() < _last_choice[1]:
        return _last_choice[0]
    waiting = await site.database.read(tables.listed)
    if len(waiting) <= ALL_SHOWN_UP_TO:
        return list(waiting)
    ids = _a_few_of_each_player(waiting)
    shared = await site.peers.shared([_key(each) for each in ids if each not in _opened_from])
    addresses = {
        each: _opened_from[each][0] if each in _opened_from else shared.get(_key(each), each)
        for each in ids
    }
    ids = _addresses_in_turn(addresses)
    if len(waiting) > _COSTLY_PAST:  # Everyone in the lobby asks every few seconds.
        _last_choice = (ids, time.monotonic() + _REUSE_SECONDS)
    return ids


def _a_few_of_each_player(waiting: Mapping[str, Sequence[str]]) -> list[str]:
    """Their latest. Sitting down at somebody else's table does not hide it."""
    counts: Counter[str] = Counter()
    kept = []
    for table_id, people in reversed(list(waiting.items())):
        counts.update(people)
        if min(counts[player] for player in people) <= _A_PLAYER:
            kept.append(table_id)
    return kept[::-1]


def _addresses_in_turn(addresses: Mapping[str, object]) -> list[str]:
    counts: Counter[object] = Counter()
    turns = {}
    for table_id, address in reversed(list(addresses.items())):
        counts[address] += 1
        turns[table_id] = counts[address]
    few = [table_id for table_id in addresses if turns[table_id] <= _AN_ADDRESS]
    chosen = set(sorted(few, key=turns.__getitem__)[:SIZE])
    return [table_id for table_id in few if table_id in chosen]


def _key(table_id: str) -> str:
    return f"opened:{table_id}"
