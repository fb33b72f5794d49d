"""The site's calendar: the one place that says which day it is for whatever changes daily."""

import math
import time
from datetime import UTC, date, datetime, timedelta
from typing import Final

_ZONE: Final = UTC


def day_at(seconds: float) -> date:
    return datetime.fromtimestamp(seconds, _ZONE).date()


def today() -> date:
    return day_at(time.time())


def hours_left() -> int:
    """Until tomorrow, rounded up."""
    now = time.time()
    midnight = datetime.combine(day_at(now) + timedelta(days=1), datetime.min.time(), _ZONE)
    return math.ceil((midnight.timestamp() - now) / 3600)
