"""Everything that an operator can set. Each is also read from `HEARTS_<NAME>`."""

import os
from importlib.util import find_spec
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict

from hearts.live.capacity import Limits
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

    parse_url(url)
    return url


class Settings(BaseSettings, SiteSettings):
    model_config = SettingsConfigDict(env_prefix="HEARTS_", env_ignore_empty=True, frozen=True)

    port: int = Field(8000, ge=0, le=65535)
    database: str | None = None
    broker: Annotated[str, AfterValidator(_check_broker)] | None = None
    workers: int = Field(1, ge=1, le=256)
    trusted_proxies: str = ""

    log_format: Annotated[Literal["text", "json"], _ANY_CASE] = "text"
    log_level: Annotated[Literal["info", "warning", "error"], _ANY_CASE] = "warning"
    drain_seconds: float = Field(0, ge=0, le=3600)

    sleep_after: PositiveFloat = _LIMITS.sleep_after
    max_tables: PositiveInt = _LIMITS.max_tables
    max_load: float = Field(_LIMITS.max_load, ge=0, le=1)
    tables_per_player: PositiveInt = _LIMITS.tables_per_player

    def limits(self) -> Limits:
        return Limits(
            tables_per_player=self.tables_per_player,
            sleep_after=self.sleep_after,
            max_tables=self.max_tables,
            max_load=self.max_load if self.rate_limits else 0,
            cores=(os.cpu_count() or 2) // self.workers,
        )
