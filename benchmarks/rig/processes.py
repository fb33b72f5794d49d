"""The servers under test, each on a core of its own."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil

from support.server import Server

PEER = Path(__file__).parents[1] / "peer"
_CORES = sorted(os.sched_getaffinity(0))


@contextmanager
def on_its_own_core():
    """What is started within gets the last core, and this process then keeps off it."""
    os.sched_setaffinity(0, _CORES[-1:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, _CORES[:-1] or _CORES)


@contextmanager
def hearts_server(**settings):
    with tempfile.TemporaryDirectory() as folder:
        with on_its_own_core():
            server = Server(Path(folder), **settings).start()
        try:
            yield psutil.Process(server.process.pid), server.settings["port"]
        finally:
            server.__exit__()


@contextmanager
def peer_server():
    if not (PEER / "node_modules").exists():
        raise SystemExit("Install the peer first: npm ci --prefix benchmarks/peer")
    env = os.environ | {"NODE_ENV": "production"}
    with on_its_own_core():
        node = subprocess.Popen(["node", PEER / "server.js"], stdout=subprocess.PIPE, env=env)
    with node:
        try:
            port = next(line for line in node.stdout if line.startswith(b"port ")).split()[1]
            yield psutil.Process(node.pid), int(port)
        finally:
            node.kill()


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def megabytes(process):
    return process.memory_info().rss / 1e6
