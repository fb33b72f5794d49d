"""A tournament's files: its entry for a calendar, and its standings for a spreadsheet."""

import time
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Annotated, Final
from zoneinfo import ZoneInfo

import icalendar
from fastapi import APIRouter, Path, Request, Response

from hearts.fair_share import aside
from hearts.features.tournaments import storage
from hearts.features.tournaments.models import Tournament
from hearts.features.tournaments.pages import MINUTES_A_DEAL, read
from hearts.features.tournaments.storage import StoredTournament
from hearts.table.refusal import Refusal
from hearts.web.addresses import shared_origin
from hearts.web.context import Services, Visitor
from hearts.web.i18n import N_, language_of, translate
from hearts.web.spreadsheet import CsvCell, csv_response

router = APIRouter(prefix="/tournaments/{id}", include_in_schema=False)

_REMINDER: Final = timedelta(minutes=10)
_WEEKS_KNOWN: Final = timedelta(weeks=520)
_NOTES: Final = {"absent": N_("Absent"), "withdrawn": N_("Withdrew")}

_Id = Annotated[str, Path(alias="id")]


@router.get("/calendar.ics")
async def calendar_file(request: Request, site: Services, visitor: Visitor, key: _Id) -> Response:
    event = await read(request, site, visitor, key)
    if event.starts is None:
        raise Refusal("not_found")
    stored = await site.database.read(storage.get, event.id)
    # Working out a zone's changes of clock takes a while.
    body = await aside(_calendar, stored, event.name, shared_origin(request), language_of(request))
    headers = {
        "Content-Disposition": 'attachment; filename="hearts.ics"',
        "Cache-Control": "no-store",
    }
    return Response(body, media_type="text/calendar", headers=headers)


@router.get("/standings.csv")
async def standings_file(request: Request, site: Services, visitor: Visitor, key: _Id) -> Response:
    event = await read(request, site, visitor, key)
    return csv_response(request, event.name, _rows(event, language_of(request)))


def _span(event: StoredTournament) -> tuple[datetime, datetime]:
    """A weekly one is as announced, in its organiser's zone: it keeps its hour in summer time."""

    def at(seconds: float | None, local: str | None) -> datetime:
        if event.weekly and local:
            return datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(event.zone))
        return datetime.fromtimestamp(seconds or 0, UTC)

    starts = at(event.starts_at, event.local_start)
    if event.is_live:
        return starts, starts + timedelta(minutes=event.rounds * event.deals * MINUTES_A_DEAL)
    return starts, at(event.ends_at, event.local_end)


def _calendar(event: StoredTournament, name: str, origin: str, language: str) -> bytes:
    starts, ends = _span(event)
    url = f"{origin}/tournaments/{event.id}{'/latest' if event.weekly else ''}"

    entry = icalendar.Event()
    entry.add("uid", f"hearts-{event.series}")
    entry.add("sequence", int(time.time() // 60))  # A later file replaces an earlier one.
    entry.add("dtstamp", datetime.now(UTC))
    entry.add("dtstart", starts)
    entry.add("dtend", ends)
    entry.add("summary", name)
    entry.add("description", translate(language, "Play Hearts at %(link)s", link=url))
    entry.add("url", url)
    if event.weekly:
        entry.add("rrule", {"freq": "weekly"})
    elif event.phase == "over" and not event.round:
        entry.add("status", "CANCELLED")
    if event.is_live:
        alarm = icalendar.Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", name)
        alarm.add("trigger", -_REMINDER)
        entry.add_component(alarm)
    else:
        entry.add("transp", "TRANSPARENT")  # Nobody is busy for the whole of it.

    file = icalendar.Calendar()
    file.add("prodid", "-//Hearts//Tournaments//EN")
    file.add("version", "2.0")
    file.add_component(entry)
    day = starts.date()
    file.add_missing_timezones(first_date=day - timedelta(days=1), last_date=day + _WEEKS_KNOWN)
    return bytes(file.to_ical())


def _rows(event: Tournament, language: str) -> Iterator[Sequence[CsvCell]]:
    _ = partial(translate, language)
    count = event.round if event.format == "live" else 0
    rounds = [_("Round %(round)s", round=number + 1) for number in range(count)]
    yield [_("Place"), _("Player"), _("Score"), *rounds, _("Deals played"), _("Note")]
    for each in event.standings:
        notes = [each.program and _("Bot"), each.status in _NOTES and _(_NOTES[each.status])]
        yield [
            None if each.score is None else each.place,
            each.name,
            each.score,
            *[*each.rounds, *[None] * count][:count],
            each.played,
            ", ".join(note for note in notes if note),
        ]
