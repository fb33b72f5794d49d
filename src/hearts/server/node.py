"""One server process, from its first request to a graceful stop."""

import contextlib
import logging
import math
import signal
import socket
import sys
import time
from collections.abc import Callable
from typing import Final

import uvicorn
from fastapi import FastAPI

from hearts.server import features
from hearts.server.accepting import IDLE_SECONDS
from hearts.server.app import create_app
from hearts.server.garbage import Collector
from hearts.server.settings import Settings
from hearts.server.uvicorn_internals import HookedServer, SocketProtocol
from hearts.store.database import Database

logger = logging.getLogger(__name__)

# A larger frame closes the socket unread; a smaller one that is over the limit gets a refusal.
_LARGEST_FRAME: Final = 2**20
_ENOUGH_FILES: Final = 65536
_FILES_ON_ANY_MAC: Final = 10240
"""macOS starts at 256 and claims no ceiling, but may refuse more than this."""


def run_node(
    settings: Settings, database: Database, listener: socket.socket, on_ready: Callable[[], object]
) -> None:
    most_files = _allow_many_sockets()
    app = create_app(settings, database, features.load())
    config = uvicorn.Config(
        app,
        ws=SocketProtocol,
        ws_max_size=max(_LARGEST_FRAME, settings.message_bytes),
        ws_per_message_deflate=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        # Paths hold table ids, which are invitations.
        access_log=False,
        log_config=None,
        server_header=False,
        timeout_keep_alive=2 * IDLE_SECONDS,  # `Stalled` comes first.
        timeout_graceful_shutdown=5,
    )
    lifecycle = _Lifecycle(app, settings.drain_seconds, on_ready)
    HookedServer(config, lifecycle, listener, most_files).run([])
    logger.info("Stopped")


class _Lifecycle:
    def __init__(self, app: FastAPI, drain_seconds: float, on_ready: Callable[[], object]) -> None:
        self._state = app.state
        self._drain_seconds = drain_seconds
        self._on_ready = on_ready
        self._stop_at = math.inf

    def started(self) -> None:
        self._collector = Collector()
        self._on_ready()

    def signalled(self, number: int) -> None:
        """SIGTERM first gives a load balancer time to notice; Ctrl+C does not."""
        self._state.is_stopping = True
        wait = self._drain_seconds if number == signal.SIGTERM else 0
        self._stop_at = min(self._stop_at, time.monotonic() + wait)

    def tick(self, connections: int) -> bool:
        self._collector.tick(in_use=connections + self._state.site.tables.awake)
        return time.monotonic() >= self._stop_at


def _allow_many_sockets() -> int:
    """Gives how many files may be open."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for enough in (_FILES_ON_ANY_MAC, _ENOUGH_FILES):
            wanted = enough if hard == resource.RLIM_INFINITY else min(hard, enough)
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        if (soft := resource.getrlimit(resource.RLIMIT_NOFILE)[0]) != resource.RLIM_INFINITY:
            return soft
    return _ENOUGH_FILES
