"""Starts the server, saying clearly why when it cannot."""

import contextlib
import errno
import logging
import socket
from typing import Any, Final

import uvicorn
from pydantic import ValidationError

from hearts.store.database import Database
from hearts.store.errors import CannotOpen
from hearts.web.addresses import network_hosts, origin
from hearts.web.app import create_app
from hearts.web.settings import Settings

# A larger frame closes the socket unread; a smaller one that is over the limit gets a refusal.
_LARGEST_FRAME: Final = 2**20


class CannotStart(Exception):
    """The message says why, for the host."""


def read_settings(**flags: Any) -> Settings:
    """Settings from the flags that were given, then from `HEARTS_*`, then the defaults."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name, cause = str(error["loc"][0]), error["msg"].removeprefix("Value error, ")
        raise CannotStart(
            f"{name} (HEARTS_{name.upper()}) cannot be {error['input']!r}: {cause}"
        ) from None


def serve(settings: Settings) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    with _listen(settings.host, settings.port) as listener:
        try:
            database = Database(settings.database)
        except CannotOpen as error:
            raise CannotStart(str(error)) from None
        config = uvicorn.Config(
            create_app(settings, database),
            ws="websockets-sansio",
            ws_max_size=max(_LARGEST_FRAME, settings.message_bytes),
            ws_per_message_deflate=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=settings.trusted_proxies,
            # Paths hold table ids, which are invitations.
            access_log=False,
            log_config=None,
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        greeting = _greeting(settings, listener.getsockname()[1], database)
        with contextlib.closing(database), contextlib.suppress(KeyboardInterrupt):
            _Server(config, greeting).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, greeting: str) -> None:
        super().__init__(config)
        self._greeting = greeting

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            print(self._greeting, flush=True)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(
                f"port {port} is already in use. Stop what uses it, or pick another with --port"
            ) from None
        raise CannotStart(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _greeting(settings: Settings, port: int, database: Database) -> str:
    everywhere = settings.host in ("0.0.0.0", "::", "")
    lines = [f"Hearts is running at {origin('127.0.0.1' if everywhere else settings.host, port)}"]
    if settings.public_url:
        lines.append(f"Others can open {settings.public_url}")
    elif hosts := network_hosts(settings.host):
        lines += [f"Others on your network can open {origin(host, port)}" for host in hosts]
    else:
        lines.append("Only this computer can open it. To let others in, add --host 0.0.0.0")
    return "\n".join([*lines, f"Games are kept in {database.name}. Press Ctrl+C to stop."])
