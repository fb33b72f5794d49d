"""The settings that pages and routes read. `server/settings.py` adds those of the process."""

import re
from typing import Annotated, Final
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PositiveInt

from hearts.table.options import Options
from hearts.table.refusal import Refusal
from hearts.web.throttle import parse_rate

_PLAIN_PATH: Final = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)


def _check_rate(text: str) -> str:
    parse_rate(text)
    return text


def _check_address(text: str) -> str:
    url = urlsplit(text.strip())
    if url.scheme not in ("http", "https") or not url.netloc:
        raise ValueError("write an address like https://example.org or https://example.org/hearts")
    path = url.path.rstrip("/")
    if not _PLAIN_PATH.fullmatch(path):
        raise ValueError("its path may have only letters without accents, digits and - _ . ~")
    return f"{url.scheme}://{url.netloc.lower()}{path}"


Rate = Annotated[str, AfterValidator(_check_rate)]


class SiteSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    host: str = "127.0.0.1"
    public_url: Annotated[str, AfterValidator(_check_address)] | None = None
    metrics_token: str | None = None
    container: bool = False

    site_name: str | None = None
    stakes: bool = True
    chat: bool = True
    public_tables: bool = True
    private: bool = False
    compile_at_start: bool = True

    rate_limits: bool = True
    message_bytes: int = Field(4096, ge=1024)
    move_rate: Rate = "300/5 seconds"
    chat_rate: Rate = "5/5 seconds"
    write_rate: Rate = "240/minute"
    analysis_rate: Rate = "60/minute"
    guest_rate: Rate = "300/hour"
    login_rate: Rate = "10/10 minutes"
    login_total_rate: Rate = "100/10 minutes"
    code_rate: Rate = "120/10 minutes"
    sockets_per_player: PositiveInt = 30
    spectators_per_address: PositiveInt = 200
    address_share: float = Field(0.3, ge=0, le=1)

    @property
    def base_path(self) -> str:
        """Such as `/hearts`; empty for a site at the root of its host."""
        return urlsplit(self.public_url or "").path

    @property
    def public_origin(self) -> str | None:
        return self.public_url and self.public_url.removesuffix(self.base_path)

    def check_offered(self, options: Options) -> None:
        if options.stake and not self.stakes:
            raise Refusal("turned_off")
        if options.format.public and not self.public_tables:
            raise Refusal("turned_off")
