"""How the store fails."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Final

import sqlalchemy as sa

from hearts.metrics import STORE_ERRORS

logger = logging.getLogger(__name__)

_REPEAT_WARNING_SECONDS: Final = 10


class CannotOpen(Exception):
    """The database cannot be used. The message says why, for the operator."""


class StoreUnavailable(Exception):
    """The database did not answer. A write may or may not have been stored."""


class DamagedLog(StoreUnavailable):
    """One table's log cannot be replayed. Every other table is unharmed."""


class Conflict(Exception):
    """A write lost a race for a unique key, and stored nothing."""


def cause_of(error: Exception) -> str:
    """The driver's own words, on one line. Later lines may quote the row's values."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


@contextmanager
def store_errors() -> Iterator[None]:
    try:
        yield
    except sa.exc.IntegrityError as error:
        raise Conflict(cause_of(error)) from error
    except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
        STORE_ERRORS.inc()
        _warn(cause_of(error), int(time.monotonic() // _REPEAT_WARNING_SECONDS))
        raise StoreUnavailable(cause_of(error)) from error


@lru_cache(32)
def _warn(cause: str, _period: int) -> None:
    """Once a period for each cause, as in an outage every table's every call fails alike."""
    logger.warning("The database failed: %s", cause)
