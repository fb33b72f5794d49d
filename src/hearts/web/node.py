"""One server process, from its first request to a graceful stop."""

import contextlib
import logging
import signal
import socket
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Final

import uvicorn
from fastapi import FastAPI

from hearts.store.database import Database
from hearts.web.app import create_app
from hearts.web.garbage import Collector
from hearts.web.outbox import SocketProtocol
from hearts.web.settings import Settings

logger = logging.getLogger(__name__)

# A larger frame closes the socket unread; a smaller one that is over the limit gets a refusal.
_LARGEST_FRAME: Final = 2**20
_ENOUGH_FILES: Final = 65536
# Longer than a proxy keeps an idle connection, so that it never sends on one that is closing.
_KEEP_ALIVE_SECONDS: Final = 130


def run_node(
    settings: Settings, database: Database, listener: socket.socket, on_ready: Callable[[], object]
) -> None:
    _allow_many_sockets()
    app = create_app(settings, database)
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
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=5,
    )
    _Server(config, app, settings.drain_seconds, on_ready).run([listener])
    logger.info("Stopped")


class _Server(uvicorn.Server):
    def __init__(
        self, config: uvicorn.Config, app: FastAPI, drain: float, on_ready: Callable[[], object]
    ) -> None:
        super().__init__(config)
        self._state = app.state
        self._drain_seconds = drain
        self._on_ready = on_ready
        self._stop_at: float | None = None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._collector = Collector()
            self._on_ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """SIGTERM first gives a load balancer time to notice; Ctrl+C does not."""
        self._state.is_stopping = True
        wait = self._drain_seconds if sig == signal.SIGTERM else 0
        self._stop_at = min(self._stop_at or float("inf"), time.monotonic() + wait)

    async def on_tick(self, counter: int) -> bool:
        self._collector.tick()
        if self._stop_at and time.monotonic() >= self._stop_at:
            self.should_exit = True
        return await super().on_tick(counter)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _ENOUGH_FILES if hard == resource.RLIM_INFINITY else min(hard, _ENOUGH_FILES)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
