"""Everything that a host can set. Each is also read from `HEARTS_<NAME>`."""

from typing import Annotated
from urllib.parse import urlsplit

from limits import parse
from pydantic import AfterValidator, Field, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict

from hearts.hall.limits import Limits

_HALL = Limits()


def _check_rate(text: str) -> str:
    try:
        parse(text)
    except ValueError:
        raise ValueError("write a rate like 5/second or 300/5 seconds") from None
    return text


def _check_origin(text: str) -> str:
    url = urlsplit(text.strip().lower())
    if url.scheme not in ("http", "https") or not url.netloc or url.path.strip("/"):
        raise ValueError("write an address with no path, like https://hearts.example.org")
    return f"{url.scheme}://{url.netloc}"


Rate = Annotated[str, AfterValidator(_check_rate)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HEARTS_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    database: str | None = None
    public_url: Annotated[str, AfterValidator(_check_origin)] | None = None
    trusted_proxies: str = ""

    site_name: str | None = None
    stakes: bool = True
    chat: bool = True
    public_tables: bool = True

    compile_at_start: bool = True
    sleep_after: PositiveFloat = _HALL.sleep_after

    rate_limits: bool = True
    message_bytes: int = Field(4096, ge=1024)
    move_rate: Rate = "300/5 seconds"
    chat_rate: Rate = "5/5 seconds"
    write_rate: Rate = "240/minute"
    guest_rate: Rate = "300/hour"
    code_rate: Rate = "120/10 minutes"
    tables_per_player: PositiveInt = _HALL.tables_per_player
    sockets_per_player: PositiveInt = 30
    spectators_per_address: PositiveInt = 200
