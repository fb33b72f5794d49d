"""Ctrl+C reaches a whole process group, but is the parent's to handle."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker


@contextmanager
def held_back() -> Iterator[None]:
    """A worker started within hears no Ctrl+C while it imports, until it calls `disregard`."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Or the first worker starts it, which lifts the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def disregard() -> None:
    # Not SIG_IGN or a block, which the programs that a worker starts would inherit.
    signal.signal(signal.SIGINT, lambda *_: None)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
