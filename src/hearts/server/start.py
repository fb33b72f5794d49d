"""Starts the server, saying clearly why when it cannot."""

import asyncio
import contextlib
import errno
import logging
import socket
import sys
from functools import partial
from typing import Any, Final

from pydantic import ValidationError

from hearts.accounts import invitations, operators
from hearts.server import logs
from hearts.server.app import routers
from hearts.server.features import load
from hearts.server.node import run_node
from hearts.server.settings import Settings, mistyped_variables
from hearts.server.workers import run_workers
from hearts.store.database import Database
from hearts.store.errors import CannotOpen
from hearts.store.urls import database_url, file_of
from hearts.web.addresses import network_hosts, origin

logger = logging.getLogger(__name__)

_MAY_HOLD_A_PASSWORD: Final = ("broker", "database", "metrics_token")


class CannotStart(Exception):
    """The message says why, for the operator."""


def read_settings(**flags: Any) -> Settings:
    """Settings from the flags that were given, then from `HEARTS_*`, then the defaults."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name, cause = str(error["loc"][0]), error["msg"].removeprefix("Value error, ")
        is_secret = name in _MAY_HOLD_A_PASSWORD or "@" in str(error["input"])
        fault = "be used" if is_secret else f"be {error['input']!r}"
        raise CannotStart(f"{name} (HEARTS_{name.upper()}) cannot {fault}: {cause}") from None


def serve(settings: Settings) -> None:
    logs.configure(settings)
    for line in mistyped_variables():
        logger.warning("%s", line)
    with contextlib.ExitStack() as resources:
        try:
            check_together(settings)
            listener = resources.enter_context(_listen(settings.host, settings.port))
            database = settings.open_database()
        except CannotOpen as error:
            raise CannotStart(str(error)) from None
        resources.callback(database.close)
        greeting = _greeting(settings, listener.getsockname()[1], database)
        greet = partial(logs.announce, settings, greeting)
        if settings.workers == 1:
            run_node(settings, database, listener, greet)
        else:
            database.close()  # It is migrated, and each worker opens it for itself.
            run_workers(settings, listener, greet)


def check_together(settings: Settings) -> None:
    """Refuse settings that are each well formed, but cannot work."""
    _check_workers(settings)
    _check_base_path(settings.base_path)


def _check_workers(settings: Settings) -> None:
    if settings.workers > 1 and sys.platform == "win32":
        # asyncio ties the listener to one process's completion port, and no other can accept on it.
        raise CannotStart(
            "several workers cannot share a port on Windows. Start several servers, each with a "
            "--port of its own, behind a proxy"
        )
    if settings.workers > 1 and (file_of(database_url(settings.database)) or not settings.broker):
        raise CannotStart(
            "several workers need PostgreSQL and a broker (Valkey or Redis), as an SQLite file "
            "takes one server. Install the extra `cluster`, and add --database postgresql://… "
            "and --broker redis://…. `hearts restore` moves a site from SQLite"
        )


def _check_base_path(base: str) -> None:
    """Under /tables, nothing could tell whether /tables/abc has had its base taken off."""
    if base:
        first = base.split("/")[1]
        paths = (getattr(route, "path", "/") for each in routers(load()) for route in each.routes)
        if any(path.split("/")[1] == first for path in paths):
            raise CannotStart(
                f"public_url (HEARTS_PUBLIC_URL) cannot be under /{first}, as the site has "
                "addresses of its own there. Choose another path, such as /hearts"
            )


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


def _greeting(settings: Settings, port: int, database: Database) -> list[str]:
    everywhere = settings.host in ("0.0.0.0", "::", "")
    lines = [f"Hearts is running at {origin('127.0.0.1' if everywhere else settings.host, port)}"]
    if settings.public_url:
        lines.append(f"Others can open {settings.public_url}")
    elif settings.container:
        lines.append("Open it at the port that you published for this container")
    elif hosts := network_hosts(settings.host):
        lines += [f"Others on your network can open {origin(host, port)}" for host in hosts]
    else:
        lines.append("Only this computer can open it. To let others in, add --host 0.0.0.0")
    if backups := database.backups:
        lines.append(f"The site backs itself up, in {backups.folder}")
    if not settings.private and asyncio.run(database.read(invitations.were_made)):
        lines.append("Anyone can join, with no invitation. To keep the site private, add --private")
    lines += _first_steps(settings, database)
    return [*lines, f"Games are kept in {database.name}. Press Ctrl+C to stop."]


def _first_steps(settings: Settings, database: Database) -> list[str]:
    """Until the site has an operator. No link is printed, as a log may have other readers."""
    if asyncio.run(database.read(operators.everyone)):
        return []
    same = " (with the same --database)" if settings.database else ""
    get_in = f"The site is private. For a link that lets you in, run: hearts invite{same}"
    operate = f"To operate it from /admin, make an account and run: hearts admin USERNAME{same}"
    return [get_in, operate] if settings.private else [operate]


def likely_address(settings: Settings) -> str:
    """Where others open a site with these settings."""
    host = next(iter(network_hosts(settings.host)), "127.0.0.1")
    return settings.public_url or origin(host, settings.port)
