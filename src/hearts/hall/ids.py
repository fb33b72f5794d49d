"""Table ids that cannot be guessed, and short codes that can be read out."""

import hmac
import re
import secrets
from base64 import b32encode
from typing import Final

_TABLE_ID: Final = re.compile("[a-z2-7]{24}")
# No vowels, so no words, and nothing that looks like another character.
_CODE_LETTERS: Final = "CDFGHJKMNPQRTVWXY34679"
_CODE_LENGTH: Final = 6


def new_table_id() -> str:
    return _as_id(secrets.token_bytes(15))


def derived_table_id(site_key: str, purpose: str) -> str:
    """The same id each time, so that two requests for one table cannot make two."""
    return _as_id(hmac.digest(site_key.encode(), f"table:{purpose}".encode(), "sha256")[:15])


def is_table_id(text: str) -> bool:
    return bool(_TABLE_ID.fullmatch(text))


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def tidy_code(typed: str) -> str:
    return re.sub("[^A-Z0-9]", "", typed.upper())


def _as_id(raw: bytes) -> str:
    return b32encode(raw).decode().lower()
