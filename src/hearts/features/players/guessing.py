"""Limits on trying passwords. Only a wrong one uses up the allowance."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final
from weakref import WeakValueDictionary

from fastapi import Request

from hearts import fair_share
from hearts.accounts import passwords
from hearts.accounts.players import token_hash
from hearts.table.refusal import Refusal
from hearts.web.addresses import client_address
from hearts.web.context import Site

# Each tells a guesser something.
_WRONG: Final = ("wrong_login", "wrong_password", "wrong_recovery_code", "username_taken")
_AT_ONCE: Final = 2
_RIGHT_FOR_EACH_WRONG: Final = 10
"""Right passwords cost as much to hash, so they have a limit too."""

_lines: Final[WeakValueDictionary[str, asyncio.Semaphore]] = WeakValueDictionary()


@asynccontextmanager
async def password_attempt(
    request: Request, site: Site, action: str, whose: str
) -> AsyncIterator[None]:
    """One address soon runs out of guesses at one account, and so cannot lock its owner out.

    An address's attempts go two at a time, so a class neither fills the line for hashing nor
    runs out while its right passwords are still being checked.
    """
    address, account = client_address(request), token_hash(passwords.fold(whose))
    throttle, total_rate = site.throttle, site.settings.login_total_rate
    limits = [
        (total_rate, "logins from", address),
        (site.settings.login_rate, action, f"{account} {address}"),
        (total_rate, action, account),
    ]
    fair_share.step_aside()
    try:
        await throttle.check(total_rate, "hashes for", address, times=_RIGHT_FOR_EACH_WRONG)
        line = _lines.setdefault(address, asyncio.Semaphore(_AT_ONCE))
        async with line, throttle.guess(limits, _WRONG):
            yield
    except Refusal as refusal:
        if refusal.code == "rate_limited":
            raise Refusal("too_many_attempts") from None
        raise
