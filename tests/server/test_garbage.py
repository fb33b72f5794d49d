import gc
import re
import signal
import time
import weakref
from contextlib import ExitStack

import pytest

from hearts.server.garbage import Collector
from support.clients import Player, eventually, first_choice
from support.server import Server


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    yield Collector()
    gc.unfreeze()
    gc.enable()


def test_a_short_lived_cycle_goes_at_the_next_tick(collector):
    cycle = weakref.ref(Cycle())
    assert cycle()
    collector.tick(in_use=0)
    assert not cycle()


def test_old_cycles_are_looked_for_only_once_memory_has_grown(collector):
    def age_and_drop(count):
        cycles = [Cycle() for _ in range(count)]
        collector.tick(in_use=0)
        last = weakref.ref(cycles[-1])
        del cycles
        for _ in range(20):
            collector.tick(in_use=0)
        return last

    few = age_and_drop(100)
    assert few()
    assert not age_and_drop(50_000)()
    assert not few()


def test_a_busy_node_puts_off_a_long_search_unless_its_tables_cannot_explain_the_memory(collector):
    cycles = [Cycle() for _ in range(200_000)]
    collector.tick(in_use=1000)
    last = weakref.ref(cycles[-1])
    del cycles
    for in_use, is_kept in ((1000, True), (10, False)):
        for _ in range(10):
            collector.tick(in_use)
        assert bool(last()) == is_kept


COUNT_CYCLES = """
import collections, gc, signal
def count_cycles(*_):
    gc.collect(0)
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    gc.set_debug(0)
    print(len(gc.garbage), "in cycles", collections.Counter(map(type, gc.garbage)), flush=True)
    gc.garbage.clear()
    gc.collect()
signal.signal(signal.SIGUSR1, count_cycles)
from hearts.server.garbage import Collector
Collector._is_full_collection_due = lambda *_: False
"""


def test_tables_and_connections_leave_no_old_cycles_as_a_busy_node_would_keep_them(tmp_path):
    def cycles_after(visits):
        with ExitStack() as open_now:
            for _ in range(visits):
                player = Player(server.url)
                open_now.callback(player.http.close)
                table = player.open(bots=3, pace="slow")
                socket = open_now.enter_context(player.socket(table))
                socket.send(type="move", **first_choice(player.state(table)))
            time.sleep(0.2)  # So that all of it outlives a look at new objects.
        eventually(lambda: server.metric("hearts_tables") == 0)
        before = len(server.output)
        server.process.send_signal(signal.SIGUSR1)
        return eventually(lambda: re.search(r"(\d+) in cycles.*", server.output[before:]))

    server = Server(tmp_path, sleep_after=1, rate_limits=True)
    server.prelude = COUNT_CYCLES
    with server:
        cycles_after(1)
        found = cycles_after(20)
    assert int(found[1]) < 20, found[0]
