"""What takes days, or a crowd, on a real database with the time handed in."""

import asyncio
from contextlib import closing
from datetime import datetime

import pytest

from hearts.accounts import players
from hearts.features.tournaments import home, organising, steps, storage
from hearts.features.tournaments.models import NewTournament, TournamentChanges
from hearts.features.tournaments.times import DAY
from hearts.store.database import Database
from hearts.table.refusal import Refusal
from support.stored import add_people


def at(text):
    return datetime.fromisoformat(text).timestamp()


NOW = at("2027-03-01T12:00Z")


@pytest.fixture
def do(tmp_path):
    with closing(Database(str(tmp_path / "hearts.db"))) as database:

        def write(work, *args):
            return asyncio.run(database.write(work, *args))

        write(add_people)
        yield write


def make(do, **asked):
    return do(organising.create, "ana", NewTournament(name="Cup", **asked), NOW)


def looked_at(do, tournament, now):
    do(steps.go_on, tournament.id, now)
    return do(storage.find, tournament.id)


def following(do, tournament):
    """Nobody comes to it."""
    over = looked_at(do, tournament, tournament.ends_at or tournament.starts_at + 1800)
    assert over.phase == "over"
    return over.next_id and do(storage.get, over.next_id)


@pytest.mark.parametrize(
    ("zone", "first", "later"),
    [
        ("Europe/Madrid", "2027-03-21T19:00Z", ["2027-03-28T18:00Z", "2027-04-04T18:00Z"]),
        ("america/new_york", "2027-10-31T20:00", ["2027-11-08T01:00Z", "2027-11-15T01:00Z"]),
        # On the 28th the clocks skip 02:30, and the week after is not moved by that.
        ("Europe/Madrid", "2027-03-21T02:30", ["2027-03-28T01:30Z", "2027-04-04T00:30Z"]),
    ],
)
def test_a_weekly_one_keeps_its_hour_across_summer_time(do, zone, first, later):
    second = following(do, make(do, weekly=True, zone=zone, starts=first))
    third = following(do, second)
    assert [second.starts_at, third.starts_at] == list(map(at, later))
    assert second.secret != third.secret
    assert do(storage.latest_of_series, second.series).id == third.id


def test_a_week_at_your_own_pace_ends_as_the_next_begins(do):
    first = make(
        do, format="own_pace", weekly=True, zone="Europe/Madrid", starts="2027-10-25T00:00"
    )
    assert first.ends_at - first.starts_at == 7 * DAY + 3600
    second = following(do, first)
    assert (second.starts_at, second.ends_at) == (first.ends_at, first.ends_at + 7 * DAY)


def test_calling_a_week_off_or_being_down_for_weeks_keeps_the_day(do):
    first = make(do, weekly=True, starts="2027-03-05T20:00Z")
    do(organising.finish, first.id, "ana", NOW)
    second = do(storage.get, looked_at(do, first, NOW).next_id)
    assert second.starts_at == at("2027-03-12T20:00Z")
    third = do(storage.get, looked_at(do, second, at("2027-04-01T00:00Z")).next_id)
    assert third.starts_at == at("2027-04-02T20:00Z")
    looked_at(do, second, at("2027-04-01T00:01Z"))
    assert [each.event.id for each in do(home.on_home_page, "ana")] == [third.id]


@pytest.mark.parametrize("cause", ["empty", "told", "banned", "deleted"])
def test_a_series_stops(do, cause):
    week = make(do, weekly=True, starts="2027-03-05T20:00Z")
    match cause:
        case "empty":
            week = following(do, following(do, following(do, week)))
        case "told":
            do(organising.change, week.id, "ana", TournamentChanges(weekly=False), NOW)
        case "banned":
            do(players.set_banned, "ana", True)
        case "deleted":
            do(players.delete, "ana")
    assert following(do, week) is None


def test_one_that_is_never_started_is_called_off_and_later_deleted(do):
    unused = make(do)
    assert looked_at(do, unused, NOW).due_at == NOW + 30 * DAY
    assert looked_at(do, unused, NOW + 30 * DAY).phase == "over"
    assert looked_at(do, unused, NOW + 59 * DAY).phase == "over"
    assert looked_at(do, unused, NOW + 60 * DAY) is None


def test_a_round_is_drawn_once_and_leaves_out_whoever_went_meanwhile(do):
    made = make(do)
    for player in ("ana", "ben"):
        do(organising.enter, made.id, player, False, NOW)
    do(organising.start, made.id, "ana", NOW)
    tables = do(steps.draw, made.id)
    do(organising.take_out, made.id, "ana", "ben", NOW)
    for _node in range(2):
        do(steps.begin_round, made.id, 1, tables, NOW)
    (game,) = do(storage.games_of, made.id)
    assert (list(filter(None, game.seats)), do(storage.get, made.id).round) == (["ana"], 1)


def test_the_limits_on_entrants_and_unfinished_tournaments(do):
    made = make(do)

    def fill(db):
        for number in range(500):
            players.add(db, players.Identity(f"p{number}", "P"), f"hash{number}", NOW)
            db.execute(
                storage.entries.insert(), storage.StoredEntry(f"p{number}", made.id, NOW)._asdict()
            )
        for _ in range(49):
            organising.create(db, "ana", NewTournament(name="Cup"), NOW)

    do(fill)
    with pytest.raises(Refusal, match="tournament_full"):
        do(organising.enter, made.id, "ben", False, NOW)
    with pytest.raises(Refusal, match="too_many_tournaments"):
        make(do)
    assert len(do(steps.draw, made.id)) == 125
