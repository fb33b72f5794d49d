"""A real server on which nothing is left to chance, and time passes only when the test says.

Every new one makes the same secrets, so a test meets the same cards and bots' moves on each run.
A test that needs particular cards says so with `server.deal`.

    table = ana.open(bots=3, clock=15)
    clock.advance(30)  # Returns at once, with Ana's cards passed for her.

A table at the pace `instant` has no pauses, so its bots move while time stands still.
"""

from datetime import UTC, datetime

import time_machine

from support.clients import eventually
from support.forked import ForkedServer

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


class ControlledServer(ForkedServer):
    def __init__(self, folder, **settings):
        super().__init__(folder, **settings)
        self.clock = Clock()
        self.clock.followers.append(self)
        self._starts = 0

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
        # A restart has a seed of its own, or it would make the same ids again.
        self._starts += 1
        return self._fork(log, env=env, seed=self._starts, now=self.clock.now)

    def _interrupt(self):
        self._hang_up()
