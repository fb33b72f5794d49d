"""When a tournament starts and ends, and when next week's does, by its organiser's clocks."""

from datetime import datetime, timedelta
from functools import cache
from typing import Any, Final
from zoneinfo import ZoneInfo, available_timezones

from hearts.features.tournaments.storage import StoredTournament
from hearts.table.refusal import Refusal

DAY: Final = 24 * 3600
FURTHEST_DAYS: Final = 366
LONGEST_DAYS: Final = 31
"""For a tournament at your own pace."""
_WEEK: Final = timedelta(weeks=1)
_JUST_PAST: Final = 3600
"""A start that passed while the form was being filled in means now."""


def check_zone(name: str) -> str:
    if found := _zones().get(name.strip().lower()):
        return found
    raise Refusal("bad_request", field="zone")


def scheduled(
    tournament: StoredTournament, starts: datetime | None, ends: datetime | None, now: float
) -> StoredTournament:
    """With these times, where given. A bare time is read in the tournament's zone."""
    zone, changes = ZoneInfo(tournament.zone), dict[str, Any]()
    if starts:
        at = _seconds(starts, zone)
        if not now - _JUST_PAST <= at <= now + FURTHEST_DAYS * DAY:
            raise Refusal("bad_start", limit=FURTHEST_DAYS)
        changes |= {"starts_at": max(at, now), "local_start": _local(starts, zone)}
    if ends:
        if tournament.is_live:
            raise Refusal("bad_request", field="ends")
        if not now < (at := _seconds(ends, zone)) <= now + (FURTHEST_DAYS + LONGEST_DAYS) * DAY:
            raise Refusal("bad_end", limit=LONGEST_DAYS)
        changes |= {"ends_at": at, "local_end": _local(ends, zone)}
    tournament = tournament._replace(**changes)
    if tournament.is_live:
        if tournament.weekly and not tournament.local_start:
            raise Refusal("weekly_needs_start")
        return tournament
    return _with_a_span(tournament, zone, now)


def next_week(tournament: StoredTournament, now: float) -> StoredTournament:
    """With the times of the first later week that is not already past."""
    zone = ZoneInfo(tournament.zone)
    while True:
        start = datetime.fromisoformat(tournament.local_start or "") + _WEEK
        end = datetime.fromisoformat(tournament.local_end) + _WEEK if tournament.local_end else None
        tournament = tournament._replace(
            local_start=start.isoformat(),
            local_end=end.isoformat() if end else None,
            starts_at=_seconds(start, zone),
            ends_at=_seconds(end, zone) if end else None,
        )
        if _seconds(end or start, zone) > now:
            return tournament


def _with_a_span(tournament: StoredTournament, zone: ZoneInfo, now: float) -> StoredTournament:
    """At your own pace, it starts now and lasts a week unless told otherwise."""
    start = tournament.local_start or _local(datetime.fromtimestamp(now, zone), zone)
    first = datetime.fromisoformat(start)
    last = datetime.fromisoformat(tournament.local_end) if tournament.local_end else first + _WEEK
    starts_at, ends_at = tournament.starts_at or now, tournament.ends_at or _seconds(last, zone)
    longest = _WEEK if tournament.weekly else timedelta(days=LONGEST_DAYS)
    if ends_at <= starts_at or last - first > longest:
        raise Refusal("bad_end", limit=longest.days)
    return tournament._replace(
        starts_at=starts_at, ends_at=ends_at, local_start=start, local_end=last.isoformat()
    )


def _seconds(when: datetime, zone: ZoneInfo) -> float:
    return (when if when.tzinfo else when.replace(tzinfo=zone)).timestamp()


def _local(when: datetime, zone: ZoneInfo) -> str:
    """A bare time is kept even if summer time skips it this week."""
    return (when.astimezone(zone).replace(tzinfo=None) if when.tzinfo else when).isoformat()


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
