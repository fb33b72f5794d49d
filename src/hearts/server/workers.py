"""Several nodes on one machine and one port. One that dies is replaced."""

import contextlib
import logging
import multiprocessing
import os
import signal
import socket
import tempfile
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Final

from prometheus_client.multiprocess import mark_process_dead

from hearts import _ctrl_c
from hearts.metrics import WORKERS_FOLDER
from hearts.server import logs
from hearts.server.node import run_node
from hearts.server.settings import Settings
from hearts.store.errors import CannotOpen

logger = logging.getLogger(__name__)

_CHECK_SECONDS: Final = 0.2
_RESTART_SECONDS: Final = 1


def run_workers(
    settings: Settings, listener: socket.socket, on_ready: Callable[[], object]
) -> None:
    context, stopping = multiprocessing.get_context("spawn"), threading.Event()
    ready, say_ready = context.Pipe(duplex=False)

    def start(first: bool) -> BaseProcess:
        # The workers share the compiler's cache, so one of them fills it.
        own = settings if first else settings.model_copy(update={"compile_at_start": False})
        worker = context.Process(target=_work, args=(own, listener, say_ready))
        with _ctrl_c.held_back():
            worker.start()
        return worker

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopping.set())
    with tempfile.TemporaryDirectory(prefix="hearts-metrics-") as folder:
        os.environ[WORKERS_FOLDER] = folder
        workers = [start(first=not number) for number in range(settings.workers)]
        starts = 0
        while not stopping.is_set():
            if ready.poll(_CHECK_SECONDS) and (starts := starts + ready.recv()) == len(workers):
                on_ready()
            for number, worker in enumerate(workers):
                if not worker.is_alive() and not stopping.is_set():
                    logger.error("A worker ended with status %s; starting another", worker.exitcode)
                    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
                    time.sleep(_RESTART_SECONDS)
                    workers[number] = start(first=False)
        listener.close()
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _work(settings: Settings, listener: socket.socket, say_ready: Connection) -> None:
    _ctrl_c.disregard()  # Until the node is up and handles it.
    logs.configure(settings)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    try:
        with contextlib.closing(settings.open_database()) as database:
            run_node(settings, database, listener, lambda: say_ready.send(1))
    except CannotOpen as error:
        logger.error("%s", error)
        raise SystemExit(1) from None


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
