"""Everything that an operator can set. Each is also read from `HEARTS_<NAME>`."""

import os
import re
from difflib import get_close_matches
from importlib.util import find_spec
from ipaddress import IPv4Network, ip_network
from typing import Annotated, Literal
from zoneinfo import available_timezones

from pydantic import AfterValidator, BeforeValidator, Field, PositiveFloat, PositiveInt
from pydantic_settings import SettingsConfigDict

from hearts.live.capacity import Limits
from hearts.store.backups import BackupSettings
from hearts.store.database import Database
from hearts.web.settings import SiteSettings

_LIMITS = Limits()
_ANY_CASE = BeforeValidator(lambda text: str(text).strip().lower())


def _check_broker(text: str) -> str:
    scheme, _, rest = text.strip().partition("://")
    url = f"{scheme.lower().replace('valkey', 'redis')}://{rest}"
    if not rest or not url.startswith(("redis:", "rediss:", "unix:")):
        raise ValueError("write an address like redis://HOST:6379")
    if not find_spec("redis"):
        raise ValueError("a broker needs the extra `cluster`: pip install '.[cluster]'")
    from redis.asyncio.connection import parse_url

    try:
        parse_url(url)
    except ValueError:  # Its message can quote a part of the password.
        raise ValueError(
            "write an address like redis://:PASSWORD@HOST:6379. In a password, write / ? # and @ "
            "as %2F %3F %23 and %40"
        ) from None
    return url


def _check_proxies(text: str) -> str:
    """uvicorn takes whatever it cannot read for a name, which no caller ever has."""
    if text.strip() == "*":
        return "*"
    networks: list[object] = []
    for entry in re.findall(r"[^\s,;]+", text):
        try:
            networks.append(network := ip_network(entry))
        except ValueError:
            raise ValueError(
                f"{entry!r} is neither an address like 127.0.0.1 nor a network like 10.0.0.0/8"
            ) from None
        if isinstance(network, IPv4Network):  # As a server that listens on `::` sees it.
            networks.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return ",".join(map(str, networks))


def _check_zone(text: str) -> str:
    if text == "UTC":  # Listing the zones reads hundreds of files.
        return text
    zones = {name.lower(): name for name in available_timezones()}
    if (wanted := text.strip().lower().replace(" ", "_")) in zones:
        return zones[wanted]
    alike = [name for name in zones if name.endswith(f"/{wanted}")]
    alike += get_close_matches(wanted, zones)
    example = zones[alike[0]] if alike else "America/Mexico_City"
    raise ValueError(f"write the name of a time zone, like {example}")


def _not_from_kubernetes(value: object) -> object:
    if str(value).startswith(("tcp://", "udp://")):
        raise ValueError(
            "Kubernetes sets that for a service named `hearts`. In the pod's spec, set "
            "`enableServiceLinks: false`, or set HEARTS_PORT=8000 yourself"
        )
    return value


def mistyped_variables() -> list[str]:
    """A line for each variable that is nearly a setting, and so has no effect."""
    known = [name.upper() for name in Settings.model_fields]
    given = (name.upper() for name in os.environ if name.upper().startswith("HEARTS_"))
    return [
        f"{name} is not a setting. Did you mean HEARTS_{alike[0]}?"
        for name in sorted(given)
        if (short := name.removeprefix("HEARTS_")) not in known
        and (alike := get_close_matches(short, known, cutoff=0.78))
    ]


class Settings(BackupSettings, SiteSettings):
    model_config = SettingsConfigDict(env_prefix="HEARTS_", env_ignore_empty=True, frozen=True)

    port: Annotated[int, BeforeValidator(_not_from_kubernetes)] = Field(8000, ge=0, le=65535)
    database: str | None = None
    broker: Annotated[str, AfterValidator(_check_broker)] | None = None
    workers: int = Field(1, ge=1, le=256)
    trusted_proxies: Annotated[str, AfterValidator(_check_proxies)] = ""
    time_zone: Annotated[str, AfterValidator(_check_zone)] = "UTC"

    log_format: Annotated[Literal["text", "json"], _ANY_CASE] = "text"
    log_level: Annotated[Literal["info", "warning", "error"], _ANY_CASE] = "warning"
    drain_seconds: float = Field(0, ge=0, le=3600)

    sleep_after: PositiveFloat = _LIMITS.sleep_after
    max_tables: PositiveInt = _LIMITS.max_tables
    max_load: float = Field(_LIMITS.max_load, ge=0, le=1)
    tables_per_player: PositiveInt = _LIMITS.tables_per_player

    def open_database(self) -> Database:
        return Database(self.database, serving=True, backups=self.backups_of(self.database))

    def limits(self) -> Limits:
        return Limits(
            tables_per_player=self.tables_per_player,
            sleep_after=self.sleep_after,
            max_tables=self.max_tables,
            max_load=self.max_load if self.rate_limits else 0,
            cores=(os.cpu_count() or 2) // self.workers,
        )
