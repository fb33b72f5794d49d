"""One address's share, on a real event loop whose only clock is the test's."""

import asyncio
import re
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from hearts import fair_share
from hearts.fair_share import AT_ONCE, BURST_SECONDS
from hearts.live import timing
from hearts.web import sharing


class Node:
    """Each path is a request's name. It costs `cost` seconds, and ends when it is let go."""

    def __init__(self, monkeypatch):
        self.now, self.begun, self.sent, self.holding, self.cost = 1000.0, [], [], {}, 0
        self.work = threading.local()
        self._timers, self._tasks = [], []
        clock = SimpleNamespace(
            monotonic=lambda: self.now, thread_time=lambda: getattr(self.work, "done", 0)
        )
        for module in (fair_share, sharing, timing):
            monkeypatch.setattr(module, "time", clock)
        self._site = sharing.Sharing(self._app, part_of_a_core=0.25)

    def take_time(self, seconds):
        self.work.done = getattr(self.work, "done", 0) + seconds

    async def _app(self, scope, _receive, _send):
        self.begun.append(scope["path"])
        self.share = fair_share.current()
        self.take_time(self.cost)
        if then := self.holding.get(scope["path"]):
            await then()

    async def _send(self, message):
        self.sent.append(message.get("status"))

    async def ask(self, *names, address="192.0.2.1", token=b"t", then=None):
        for name in names:
            self.holding[name] = then
            scope = {"type": "http", "method": "POST", "path": name, "client": (address, 1)}
            scope |= {"headers": [(b"authorization", token)], "query_string": b""}
            self._tasks.append(asyncio.create_task(self._site(scope, None, self._send)))
        await self.advance(0)

    async def advance(self, seconds):
        loop = asyncio.get_running_loop()
        loop.call_later = self._call_later
        self.now += seconds
        for _ in range(30):
            for timer in [each for each in self._timers if each.due <= self.now]:
                timer.cancel()
                timer.run()
            await asyncio.sleep(0)

    def _call_later(self, delay, run, *args):
        timer = SimpleNamespace(due=self.now + delay, run=lambda: run(*args))
        timer.cancel = lambda: self._timers.__setitem__(
            slice(None), [each for each in self._timers if each is not timer]
        )
        self._timers.append(timer)
        return timer


@pytest.fixture
def node(monkeypatch):
    return Node(monkeypatch)


def run(test):
    return lambda node: asyncio.run(test(node))


def names(count, prefix="a"):
    return [f"{prefix}{n}" for n in range(count)]


@run
async def test_an_address_runs_a_few_requests_at_once_and_holds_up_no_other(node):
    done = asyncio.Event()
    await node.ask(*names(10), then=done.wait)
    await node.ask("other", address="192.0.2.2")
    assert node.begun == [*names(AT_ONCE), "other"]
    done.set()
    await node.advance(0)
    assert [name for name in node.begun if name != "other"] == names(10)


@run
async def test_the_loop_turns_between_requests_that_never_wait(node):
    async def note_a_turn():
        asyncio.get_running_loop().call_soon(node.begun.append, "turn")

    await node.ask(*names(3 * AT_ONCE), then=note_a_turn)
    assert node.begun.index("turn") == AT_ONCE


@run
async def test_a_long_wait_gives_up_its_place_at_once_if_it_says_so_and_soon_if_not(node):
    async def poll():
        fair_share.step_aside()
        await asyncio.Event().wait()

    await node.ask(*names(20), then=poll)
    assert len(node.begun) == 20
    await node.ask(*names(20, "b"), then=asyncio.Event().wait)
    await node.advance(0.11)
    assert len(node.begun) == 20 + 2 * AT_ONCE


@run
async def test_past_its_savings_an_address_gets_its_part_and_its_callers_take_turns(node):
    node.cost = BURST_SECONDS + 1
    await node.ask("costly")
    node.cost = 1
    await node.ask(*names(20))
    await node.ask("classmate", token=b"another")
    await node.ask("other", address="192.0.2.2")
    await node.advance(3.9)
    assert node.begun == ["costly", "other"]
    await node.advance(0.1)
    assert node.begun[2:] == ["a0", "classmate", "a1", "a2"]
    await node.advance(4 * AT_ONCE - 0.1)
    assert len(node.begun) == 2 + AT_ONCE
    await node.advance(0.1)
    assert len(node.begun) == 2 + 2 * AT_ONCE


@run
async def test_work_on_other_threads_is_counted(node):
    done = asyncio.Event()

    async def read():
        await asyncio.to_thread(fair_share.charged(lambda: node.take_time(BURST_SECONDS + 1)))
        done.set()

    await node.ask("export", then=read)
    await done.wait()
    await node.ask("next")
    assert node.begun == ["export"]


@run
async def test_long_work_goes_one_piece_at_a_time_and_only_once_the_last_is_paid_for(node):
    done, finished = [], asyncio.Event()

    async def replay():
        await fair_share.aside(node.take_time, BURST_SECONDS + 1)
        done.append(fair_share.current().address)
        finished.set()

    await node.ask(*names(3), then=replay)
    await finished.wait()
    finished.clear()
    await node.ask("other", address="192.0.2.2", then=replay)
    await finished.wait()
    finished.clear()
    await node.advance(3.9)
    assert done == ["192.0.2.1", "192.0.2.2"]
    await node.advance(0.1)
    await finished.wait()
    assert len(done) == 3


def test_no_route_uses_a_thread_whose_time_is_not_counted():
    """`fair_share.aside` and the database count theirs."""
    root = Path(fair_share.__file__).parent
    uncounted = re.compile(r"to_thread|run_in_(executor|threadpool)|^@\w*router\..*\ndef ", re.M)
    files = [*root.glob("web/**/*.py"), *root.glob("features/**/*.py")]
    assert files
    assert [file for file in files if uncounted.search(file.read_text(encoding="utf-8"))] == []


@run
async def test_moves_are_counted_by_their_audience_and_wait_their_turn(node):
    await node.ask("a")
    moves = 0
    while not (waiting := node.share.spend("bots", sockets=1000)):
        moves += 1
    assert 700 < moves < 800
    waiting.cancel()
    following = node.share.spend("bots", sockets=1)
    await node.advance(0.03)
    assert following.done()
    assert node.share.waiting == 0


@run
async def test_the_line_is_bounded(node):
    node.cost = BURST_SECONDS + 1
    await node.ask("costly")
    await node.ask(*names(sharing.MOST_WAITING + 1))
    assert [status for status in node.sent if status] == [429]


@run
async def test_a_failure_or_a_cancellation_reaches_the_route_and_frees_its_place(node):
    caught = []

    async def wait():
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError as error:
            caught.append(error)
            raise

    await node.ask(*names(AT_ONCE + 1), then=wait)
    node._tasks[0].cancel()
    await node.advance(0)
    assert (len(caught), len(node.begun)) == (1, AT_ONCE + 1)
