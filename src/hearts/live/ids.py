"""What a new table draws: an id that cannot be guessed, a code to read out, and a shuffle secret.

A ticket stands for a secret that only the site's key unlocks, so a secret can be committed to
before its table exists, with nothing stored. The store refuses a second table with the same
commitment, which makes a ticket one-use.
"""

import hmac
import re
import secrets
import time
from base64 import b32encode
from typing import Final

from hearts.table.refusal import Refusal

TABLE_ID: Final = re.compile("[a-z2-7]{24}")
# No vowels, so no words, and nothing that looks like another character.
CODE_LETTERS: Final = "CDFGHJKMNPQRTVWXY34679"
CODE_LENGTH: Final = 6
TICKET_SECONDS: Final = 24 * 3600
_CLOCK_SKEW_SECONDS: Final = 60
_TICKET: Final = re.compile(r"([0-9]{1,12})\.[0-9a-f]{64}")


def new_table_id() -> str:
    return _as_id(secrets.token_bytes(15))


def derived_table_id(site_key: str, purpose: str) -> str:
    """The same id each time, so that two requests for one table cannot make two."""
    return _as_id(hmac.digest(site_key.encode(), f"table:{purpose}".encode(), "sha256")[:15])


def is_table_id(text: str) -> bool:
    return bool(TABLE_ID.fullmatch(text))


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def tidy_code(typed: str) -> str:
    return re.sub("[^A-Z0-9]", "", typed.upper())


def _as_id(raw: bytes) -> str:
    return b32encode(raw).decode().lower()


def new_ticket() -> str:
    return f"{int(time.time())}.{secrets.token_hex(32)}"


def secret_for(site_key: str, ticket: str | None) -> str:
    if ticket is None:
        return secrets.token_hex(32)
    parts = _TICKET.fullmatch(ticket)
    if not parts or not -_CLOCK_SKEW_SECONDS <= time.time() - int(parts[1]) <= TICKET_SECONDS:
        raise Refusal("bad_ticket")
    return hmac.digest(site_key.encode(), f"secret:{ticket}".encode(), "sha256").hex()
