"""Numbers, dates and a line chart, for pages to show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Final, NamedTuple
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_datetime, format_timedelta
from babel.numbers import format_decimal, format_percent

from hearts.web import days
from hearts.web.i18n import locale_of

_CHART_STEP: Final = 50


@dataclass(frozen=True, slots=True)
class Formats:
    language: str

    def number(self, value: float, pattern: str = "#,##0") -> str:
        # Spanish leaves four digits ungrouped. Browsers know that, and Babel does not.
        grouped = self.language != "es" or abs(value) >= 10_000
        text = format_decimal(value, pattern, locale_of(self.language), group_separator=grouped)
        return text.replace("-", "−")

    def signed(self, value: int) -> str:
        return ("+" if value > 0 else "") + self.number(value)

    def percent(self, share: float) -> str:
        return format_percent(share, locale=locale_of(self.language))

    def date(self, seconds: float) -> str:
        return format_date(days.day_at(seconds), locale=locale_of(self.language))

    def ago(self, seconds: float) -> str:
        """Such as "5 minutes ago", which needs no time zone."""
        past = timedelta(seconds=-max(seconds, 1))
        return format_timedelta(
            past, threshold=1, add_direction=True, locale=locale_of(self.language)
        )

    def ahead(self, seconds: float) -> str:
        """Such as "in 3 hours"."""
        wait = timedelta(seconds=max(seconds, 60))
        return format_timedelta(
            wait, threshold=1, add_direction=True, locale=locale_of(self.language)
        )

    def moment(self, seconds: float, zone: str) -> str:
        """The day and the time in a zone, which it names."""
        at = datetime.fromtimestamp(seconds, ZoneInfo(zone))
        return f"{format_datetime(at, 'd MMM y, HH:mm', locale=locale_of(self.language))} {at:%Z}"

    def instant(self, seconds: float) -> str:
        return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


class Chart(NamedTuple):
    levels: tuple[int, int, int]
    """The values at the top, the middle and the bottom."""
    points: list[str]
    """Each as `x,y` in a square of 100, with y downwards."""


def chart(values: Sequence[int]) -> Chart:
    """A line through two or more values, between round ones."""
    low = math.ceil(min(values) / _CHART_STEP - 1) * _CHART_STEP
    high = math.floor(max(values) / _CHART_STEP + 1) * _CHART_STEP
    points = [
        f"{100 * n / (len(values) - 1):.1f},{100 * (high - value) / (high - low):.1f}"
        for n, value in enumerate(values)
    ]
    return Chart((high, (high + low) // 2, low), points)
