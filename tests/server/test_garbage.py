import gc
import weakref

import pytest

from hearts.server.garbage import Collector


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
