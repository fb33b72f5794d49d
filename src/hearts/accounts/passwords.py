"""User names, passwords and recovery codes: what is allowed, and how each is compared."""

import asyncio
import re
import secrets
import threading
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final, TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from hearts.accounts.players import token_hash
from hearts.accounts.text import is_invisible
from hearts.table.refusal import Refusal

T = TypeVar("T")

USERNAME_LENGTHS: Final = range(3, 21)
PASSWORD_LENGTHS: Final = range(8, 201)
MOST_WAITING: Final = 128

# Crockford's base 32, which can be copied by hand. Twenty of them make 100 bits.
_CODE_LETTERS: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES: Final = str.maketrans("OIL", "011")

# One hash at a time, on one core: a rush of log-ins costs 19 MiB and never stalls a table.
_ARGON2: Final = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_WORKER: Final = ThreadPoolExecutor(1, thread_name_prefix="argon2")
_PLACES: Final = threading.BoundedSemaphore(MOST_WAITING)


def clean_username(typed: str) -> str:
    name = _normal(typed).strip()
    allowed = all(
        (unicodedata.category(char)[0] in "LMN" or char in "._-") and not is_invisible(char)
        for char in name
    )
    if not (allowed and len(name) in USERNAME_LENGTHS and any(map(str.isalnum, name))):
        raise Refusal("bad_username")
    return name


def fold(username: str) -> str:
    """A user name as it is compared. Anything typed gives text that a query can hold."""
    folded = _normal(_normal(username).strip().casefold())
    return folded if folded.isprintable() else ""


async def hash_password(password: str, username: str) -> str:
    if len(_normal(password)) not in PASSWORD_LENGTHS or fold(password) == fold(username):
        raise Refusal("bad_password")
    return await _in_turn(lambda: _ARGON2.hash(_bytes(password)))


async def matches(password: str, stored_hash: str | None) -> bool:
    """With no hash it takes as long to say no, so the time shows nothing."""

    def check() -> bool:
        if stored_hash is None:
            _ARGON2.hash(_bytes(password))
            return False
        try:
            return _ARGON2.verify(stored_hash, _bytes(password))
        except VerifyMismatchError:
            return False

    return await _in_turn(check)


def new_recovery_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(5))


def recovery_hash(code: str) -> str:
    return token_hash(re.sub("[^0-9A-Z]", "", _normal(code).upper()).translate(_LOOK_ALIKES))


def _normal(text: str) -> str:
    # Keyboards differ in how they encode an accent.
    return unicodedata.normalize("NFKC", text)


def _bytes(password: str) -> bytes:
    return _normal(password).encode(errors="surrogatepass")


async def _in_turn(work: Callable[[], T]) -> T:
    if not _PLACES.acquire(blocking=False):
        raise Refusal("logins_busy")
    running = _WORKER.submit(work)
    running.add_done_callback(lambda _: _PLACES.release())
    return await asyncio.wrap_future(running)
