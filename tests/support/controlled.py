"""A real server on which nothing is left to chance, and time passes only when the test says.

Every new one makes the same secrets, so a test meets the same cards and bots' moves on each run.
A test that needs particular cards says so with `server.deal`.

    table = ana.open(bots=3, clock=15)
    clock.advance(30)  # Returns at once, with Ana's cards passed for her.

A table at the pace `instant` has no pauses, so its bots move while time stands still.
"""

import atexit
import json
import socket
import subprocess
import sys
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import psutil
import time_machine

from support.clients import eventually
from support.server import Server

# In the future, or a browser would find every file that it is sent too old to keep.
START = datetime(2040, 3, 1, 12, tzinfo=UTC)


class Clock:
    """The time of the server, of the test's own process, and of the browsers that it opens."""

    def __init__(self):
        self.now = int(START.timestamp()) * 1000
        """In milliseconds since 1970, as in a state."""
        self.followers = []
        """Each has `move_to(now)`, which returns once it has done all that was due by then."""
        self._travel = time_machine.travel(START, tick=False)

    def __enter__(self):
        self._own = self._travel.start()
        return self

    def __exit__(self, *_):
        self._travel.stop()

    def advance(self, seconds):
        # Whatever is under way ends first, or it would seem to have taken all that time.
        for now in (self.now, self.now + round(seconds * 1000)):
            self.now = now
            self._own.move_to(now / 1000)
            for follower in self.followers:
                follower.move_to(now)

    def advance_until(self, check, step=1):
        """For when it does not matter how long something takes. Gives what `check` gave."""
        return eventually(lambda: check() or self.advance(step))


class ControlledServer(Server):
    def __init__(self, folder, **settings):
        super().__init__(folder, **settings)
        self.clock = Clock()
        self.clock.followers.append(self)
        self._starts = 0
        self._control = None

    def __enter__(self):
        self.start()
        self.clock.__enter__()
        return self

    def __exit__(self, *_):
        self.clock.__exit__()
        super().__exit__()

    def deal(self, *deals):
        """Sets the next deals, at whichever table, each as a hand for every seat.

        They do not follow from the table's secret, so they fail the check of its shuffle.
        """
        self._order(deals=[[" ".join(hand) for hand in hands] for hands in deals])

    def move_to(self, now):
        if self._control:
            self._order(now=now)

    def kill(self):
        super().kill()
        self._hang_up()

    def _launch(self, env, log):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            socket.send_fds(_launcher(), [b"."], [theirs.fileno(), log.fileno()])
            self._control = ours.makefile("rw")
        # A restart has a seed of its own, or it would make the same ids again.
        self._starts += 1
        return Forked(int(self._order(env=env, seed=self._starts, now=self.clock.now)))

    def _order(self, **order):
        print(json.dumps(order), file=self._control, flush=True)
        answer = self._control.readline()
        assert answer, f"the server has ended:\n{self.output}"
        return answer

    def _hang_up(self):
        if self._control:
            self._control.close()
        self._control = None

    _interrupt = _hang_up


class Forked(psutil.Process):
    """As much of `Popen` as `Server` needs, for a process that is the launcher's child."""

    def poll(self):
        return None if self.is_running() else 1


@cache
def _launcher():
    """A socket to the launcher, which ends when it is closed."""
    ours, theirs = socket.socketpair()
    with theirs:
        script = Path(__file__).with_name("launcher.py")
        command = [sys.executable, "-P", script, str(theirs.fileno())]
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()])
    atexit.register(lambda: (ours.close(), process.wait()))
    return ours
