"""The site's calendar: the one place that says which day it is for whatever changes daily."""

import math
import time
from datetime import UTC, date, datetime, timedelta, tzinfo

_zone: tzinfo = UTC
_earliest = date.min


def use_zone(zone: tzinfo) -> None:
    global _zone, _earliest
    _zone, _earliest = zone, date.min


def never_before(day: date) -> None:
    """A day that has begun goes on, though the site has moved to a zone where it has not."""
    global _earliest
    # No two zones are further apart. A later day comes from a clock that was wrong.
    if day <= day_at(time.time() + 26 * 3600):
        _earliest = day


def zone() -> tzinfo:
    return _zone


def day_at(seconds: float) -> date:
    return datetime.fromtimestamp(seconds, _zone).date()


def start_of(day: date) -> float:
    return datetime.combine(day, datetime.min.time(), _zone).timestamp()


def today() -> date:
    return max(day_at(time.time()), _earliest)


def hours_left() -> int:
    """Until tomorrow, rounded up."""
    return math.ceil((start_of(today() + timedelta(days=1)) - time.time()) / 3600)
