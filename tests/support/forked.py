"""A real server, in real time, that starts in a tenth of the time that a `Server` takes.

It is forked from launcher.py. So a test of start-up, of memory or of another installation needs a
`Server`.
"""

import atexit
import json
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from support.server import Server


class ForkedServer(Server):
    _control = None

    def _launch(self, env, log):
        process = self._fork(log, env=env)
        self._hang_up()
        return process

    def _fork(self, log, **start):
        assert not self.prelude, "a prelude needs a `Server`"
        ours, theirs = socket.socketpair()
        with ours, theirs:
            socket.send_fds(_launcher(), [b"."], [theirs.fileno(), log.fileno()])
            self._control = ours.makefile("rw")
        return Forked(int(self._order(**start)))

    def _order(self, **order):
        print(json.dumps(order), file=self._control, flush=True)
        answer = self._control.readline()
        assert answer, f"the server has ended:\n{self.output}"
        return answer

    def _hang_up(self):
        if self._control:
            self._control.close()
        self._control = None


class Forked(psutil.Process):
    """As much of `Popen` as `Server` needs, for a process that is the launcher's child."""

    def poll(self):
        return None if self.is_running() else 1

    def send_signal(self, sig):
        with suppress(psutil.NoSuchProcess):
            super().send_signal(sig)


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
