"""`hearts doctor`: what is wrong with this installation, and how to cure it."""

from collections.abc import Iterator
from typing import Any

from hearts.server import start
from hearts.server.doctor import data, proxy, software
from hearts.server.doctor.findings import Finding, fault, ok
from hearts.server.settings import Settings, mistyped_variables
from hearts.store.errors import CannotOpen


def examine(**flags: Any) -> Iterator[Finding]:
    """With the settings that `hearts serve` would read. A server may be running, or not."""
    yield from software.versions()
    try:
        settings = start.read_settings(**flags)
        yield from _settings(settings)
    except (start.CannotStart, CannotOpen) as error:
        yield fault("settings", str(error), "Correct it, and run this again for the other checks.")
        return
    site = yield from data.database(settings)
    yield from data.disk(settings, site)
    yield from data.backups(settings, site)
    yield software.compiled_bots()
    if settings.broker:
        yield data.broker(settings.broker)
    if settings.public_url:
        yield from proxy.check(settings, site.site_key if site else None)


def _settings(settings: Settings) -> Iterator[Finding]:
    settings.backups_of(settings.database)  # It refuses a database that is misspelt.
    faults = [fault("settings", line, "Rename or remove it.") for line in mistyped_variables()]
    try:
        start.check_together(settings)
    except start.CannotStart as error:
        faults.append(fault("settings", str(error), "The server does not start until then."))
    yield from faults or [ok("settings", f"days change at midnight, {settings.time_zone}")]
