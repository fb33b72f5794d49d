"""Shuffle secrets that are committed to before their table exists.

A ticket stands for a secret that only the site's key unlocks, so handing one out stores nothing.
The store refuses a second table with the same commitment, which makes a ticket one-use.
"""

import hmac
import re
import secrets
import time
from typing import Final

from hearts.table.refusal import Refusal

LIFETIME_SECONDS: Final = 24 * 3600
_CLOCK_SKEW_SECONDS: Final = 60
_TICKET: Final = re.compile(r"([0-9]{1,12})\.[0-9a-f]{64}")


def new_ticket() -> str:
    return f"{int(time.time())}.{secrets.token_hex(32)}"


def secret_for(site_key: str, ticket: str | None) -> str:
    if ticket is None:
        return secrets.token_hex(32)
    parts = _TICKET.fullmatch(ticket)
    if not parts or not -_CLOCK_SKEW_SECONDS <= time.time() - int(parts[1]) <= LIFETIME_SECONDS:
        raise Refusal("bad_ticket")
    return hmac.digest(site_key.encode(), f"secret:{ticket}".encode(), "sha256").hex()
