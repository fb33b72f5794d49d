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
    collector.tick()
    assert not cycle()


def test_old_cycles_are_looked_for_only_once_memory_has_grown(collector):
    def age_and_drop(count):
        cycles = [Cycle() for _ in range(count)]
        collector.tick()
        last = weakref.ref(cycles[-1])
        del cycles
        for _ in range(20):
            collector.tick()
        return last

    few = age_and_drop(100)
    assert few()
    assert not age_and_drop(50_000)()
    assert not few()
