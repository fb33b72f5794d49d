"""Everything that a host can set. Each is also read from `HEARTS_<NAME>`."""

from importlib.util import find_spec
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict

from hearts.hall.limits import Limits
from hearts.web.throttle import parse_rate

_HALL = Limits()


def _check_rate(text: str) -> str:
    parse_rate(text)
    return text


def _check_origin(text: str) -> str:
    url = urlsplit(text.strip().lower())
    if url.scheme not in ("http", "https") or not url.netloc or url.path.strip("/"):
        raise ValueError("write an address with no path, like https://hearts.example.org")
    return f"{url.scheme}://{url.netloc}"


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


Rate = Annotated[str, AfterValidator(_check_rate)]
_ANY_CASE = BeforeValidator(lambda text: str(text).strip().lower())


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HEARTS_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    database: str | None = None
    broker: Annotated[str, AfterValidator(_check_broker)] | None = None
    workers: int = Field(1, ge=1, le=256)
    public_url: Annotated[str, AfterValidator(_check_origin)] | None = None
    trusted_proxies: str = ""

    log_format: Annotated[Literal["text", "json"], _ANY_CASE] = "text"
    log_level: Annotated[Literal["info", "warning", "error"], _ANY_CASE] = "warning"
    metrics_token: str | None = None
    drain_seconds: float = Field(0, ge=0, le=3600)

    site_name: str | None = None
    stakes: bool = True
    chat: bool = True
    public_tables: bool = True

    compile_at_start: bool = True
    sleep_after: PositiveFloat = _HALL.sleep_after
    max_tables: PositiveInt = _HALL.max_tables
    max_load: float = Field(_HALL.max_load, ge=0, le=1)

    rate_limits: bool = True
    message_bytes: int = Field(4096, ge=1024)
    move_rate: Rate = "300/5 seconds"
    chat_rate: Rate = "5/5 seconds"
    write_rate: Rate = "240/minute"
    guest_rate: Rate = "300/hour"
    login_rate: Rate = "10/10 minutes"
    login_total_rate: Rate = "100/10 minutes"
    code_rate: Rate = "120/10 minutes"
    tables_per_player: PositiveInt = _HALL.tables_per_player
    sockets_per_player: PositiveInt = 30
    spectators_per_address: PositiveInt = 200
