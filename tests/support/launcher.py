"""Runs the real `hearts serve`, if asked with its chance fixed and its time held.

It loads the site once and forks for each server, so that every test can afford a new one. See
forked.py and controlled.py.
"""

import _queue
import asyncio
import gc
import heapq
import json
import math
import os
import queue
import random
import runpy
import secrets
import signal
import socket
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import count
from typing import ClassVar

import time_machine
import uvloop

from hearts.engine import shuffle
from hearts.engine.cards import in_order, parse_cards

# More turns of the event loop than any chain of the site's callbacks takes.
QUIET_TURNS = 30
BOT_PROCESSES = []


def fix_chance(seed):
    """Each kind of secret has a stream of its own, so one more guest changes nobody's cards."""
    stream = cache(lambda name: random.Random(f"{seed}:{name}"))
    secrets.token_bytes = lambda size=32: stream(size).randbytes(size)
    secrets.token_urlsafe = lambda size=32: stream("urlsafe").randbytes(size).hex()
    secrets.choice = stream("choice").choice
    secrets.randbelow = stream("below").randrange
    secrets.randbits = lambda _: 0  # A bot's seed, which must not depend on who loaded one first.


def allow_set_deals():
    """Gives a queue of deals, which come before any that are shuffled."""
    deals, shuffled_hands = deque(), shuffle.shuffled_hands
    shuffle.shuffled_hands = lambda *key: deals.popleft() if deals else shuffled_hands(*key)
    return deals


def watch_bot_processes():
    from hearts.live.thinking.process import BotProcess

    make = BotProcess.__init__
    BotProcess.__init__ = lambda process: make(process) or BOT_PROCESSES.append(process)


def called_by_site():
    """Libraries keep real time, or uvicorn would drop every connection when time jumps."""
    frame = sys._getframe(2)
    while frame.f_globals["__name__"].startswith("asyncio."):
        frame = frame.f_back
    return frame.f_globals["__name__"].startswith("hearts.")


class WatchedQueue(queue.Queue):
    """Stands in for the `SimpleQueue` of each thread pool and of the writer."""

    _queues: ClassVar = []
    _working: ClassVar = set()

    def __init__(self):
        super().__init__()
        self._queues.append(self)

    @classmethod
    def all_done(cls):
        nothing_waits = all(each.empty() for each in cls._queues)
        return nothing_waits and not any(thread.is_alive() for thread in cls._working.copy())

    def get(self, block=True, timeout=None):
        try:
            return super().get(block=False)
        except queue.Empty:
            self._working.discard(threading.current_thread())
        return super().get(block, timeout)

    def _get(self):
        self._working.add(threading.current_thread())
        return super()._get()


class HeldTimer:
    def __init__(self, callback, args, context):
        self._call, self.context = lambda: callback(*args), context

    def cancel(self):
        self._call = lambda: None

    def run(self):
        self._call()


class HeldLoop(uvloop.Loop):
    """The site's clocks and timers stand still, except in `advance`. Times are in milliseconds."""

    def hold(self, now):
        self.is_holding = True
        self._now, self._slept = now, 0.0
        self._timers, self._order = [], count()
        self._wall = time_machine.travel(now / 1000, tick=False).start()
        monotonic, sleep = time.monotonic, time.sleep

        def counted_sleep(seconds):
            sleep(seconds)
            if called_by_site():
                self._slept += seconds  # Or a thread that sleeps until a deadline would never stop.

        time.monotonic = lambda: self._now / 1000 + self._slept if called_by_site() else monotonic()
        time.sleep = counted_sleep

    def call_later(self, delay, callback, *args, context=None):
        if delay <= 0 or not (self.is_holding and called_by_site()):
            return super().call_later(delay, callback, *args, context=context)
        # The hundredth forgives the rounding of a time of day.
        due = self._now + max(math.ceil(delay * 1000 - 0.01), 1)
        timer = HeldTimer(callback, args, context)
        heapq.heappush(self._timers, (due, next(self._order), timer))
        return timer

    async def advance(self, to):
        """Each timer runs at its own time, with all that follows from it, before the next."""
        await self._settle()
        while self._timers and self._timers[0][0] <= to:
            due, _, timer = heapq.heappop(self._timers)
            self._move(due)
            self.call_soon(timer.run, context=timer.context)
            await self._settle()
        self._move(to)

    def _move(self, to):
        self._now = to
        self._wall.move_to(to / 1000)

    def _bots_are_thinking(self):
        return any(process.unanswered for process in BOT_PROCESSES)

    async def _settle(self):
        turns = 0
        while turns < QUIET_TURNS:
            turns = turns + 1 if WatchedQueue.all_done() and not self._bots_are_thinking() else 0
            await asyncio.sleep(0 if turns else 0.001)


def obey(control, loop, deals):
    """Carries out the test's orders, and stops the server when the test hangs up."""
    with control.makefile("rw") as lines:
        for line in lines:
            order = json.loads(line)
            for hands in order.get("deals", ()):
                deals.append(tuple(in_order(parse_cards(hand)) for hand in hands))
            if "now" in order:
                asyncio.run_coroutine_threadsafe(loop.advance(order["now"]), loop).result()
            print("done", file=lines, flush=True)
    loop.is_holding = False
    os.kill(os.getpid(), signal.SIGINT)


def take_control(start, control, deals):
    fix_chance(start["seed"])
    loop = HeldLoop()
    loop.hold(start["now"])
    uvloop.new_event_loop = lambda: loop
    threading.Thread(target=obey, args=(control, loop, deals), daemon=True).start()


def serve(start, control, log, deals):
    for output in (sys.stdout, sys.stderr):
        os.dup2(log, output.fileno())
    os.environ.clear()
    os.environ.update(start["env"])
    if "now" in start:
        take_control(start, control, deals)
    else:
        control.close()
        queue.SimpleQueue = _queue.SimpleQueue
    if start["env"]["HEARTS_COMPILE_AT_START"] == "False":
        # It would take a second to find the cache full. If it is not, the bots compile themselves.
        import_module("hearts.live.thinking.pool")._COMPILE = ("true",)
    sys.argv[1:] = ["serve"]
    with suppress(SystemExit):
        runpy.run_module("hearts", run_name="__main__")
    for output in (sys.stdout, sys.stderr):
        output.flush()
    os._exit(0)  # Taking the interpreter apart would cost more than most tests.


def load_the_site():
    """All that a server would load or compile by its first page, and that no setting changes."""
    import sqlalchemy

    from hearts.server import features
    from hearts.server.app import create_app
    from hearts.server.settings import Settings
    from hearts.store.migrations import migrate
    from hearts.web import assets, i18n, rendering

    for module in ("hearts.cli.app", "hearts.server.start", "uvicorn.lifespan.on"):
        import_module(module)
    create_app(Settings.model_construct(), None, features.load())
    with sqlalchemy.create_engine("sqlite://").begin() as db:
        migrate(db)
    assert all(asset.zipped for asset in assets.assets().values())
    for templates in map(rendering._environment, i18n.LANGUAGES):
        for name in templates.list_templates():
            templates.get_template(name)


def main():
    tests = socket.socket(fileno=int(sys.argv[1]))
    queue.SimpleQueue = WatchedQueue
    deals = allow_set_deals()
    watch_bot_processes()
    load_the_site()
    gc.freeze()  # Or each server would copy every page of memory, to look for garbage in it.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Nobody waits for the servers.
    while files := socket.recv_fds(tests, 1, 2)[1]:
        if not os.fork():
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            tests.close()
            control = socket.socket(fileno=files[0])
            with control.makefile("rw") as lines:
                start = json.loads(lines.readline())
                print(os.getpid(), file=lines)
            serve(start, control, files[1], deals)
        for file in files:
            os.close(file)


if __name__ == "__main__":
    main()
