"""The site's time zone governs every day, and changing it gives nobody a second go."""

from datetime import UTC, date, datetime
from itertools import permutations
from zoneinfo import ZoneInfo

import pytest
import time_machine

from hearts.accounts import chips
from hearts.features.daily import scores
from hearts.table.refusal import Refusal
from hearts.web import days
from hearts.web.figures import Formats
from support.bank import Bank
from support.clients import Player

ZONES = [UTC, ZoneInfo("Pacific/Kiritimati"), ZoneInfo("Pacific/Pago_Pago")]


@pytest.fixture(autouse=True)
def _back_to_utc():
    yield
    days.use_zone(UTC)


def go_broke(bank, player):
    """From 1,000 chips to 10."""
    for stake in (100, 100, 100, 10, 10, 10):
        bank.lose(player, stake=stake)


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("America/Mexico_City", date(2024, 3, 31), 24),
        ("Europe/Madrid", date(2024, 3, 31), 23),
        ("America/Santiago", date(2024, 9, 8), 23),  # It had no midnight.
        ("America/Havana", date(2024, 11, 3), 25),  # It had two.
    ],
)
def test_a_day_runs_from_midnight_to_midnight_there(zone, day, hours):
    days.use_zone(ZoneInfo(zone))
    start = days.start_of(day)
    assert days.day_at(start - 1) < days.day_at(start) == day
    assert Formats("en").date(start - 1) != Formats("en").date(start)
    with time_machine.travel(start, tick=False):
        assert (days.today(), days.hours_left()) == (day, hours)


def test_a_day_from_a_wrong_clock_does_not_stop_the_calendar():
    days.never_before(date(2999, 1, 1))
    assert days.today().year < 2999


def test_no_change_of_zone_gives_a_second_top_up_and_the_audit_passes(tmp_path):
    at = datetime(2040, 3, 1, 10, 30, tzinfo=UTC).timestamp()  # Three dates in these three zones.
    with Bank(tmp_path / "hearts.db") as bank:
        for before in ZONES:
            go_broke(bank, ana := bank.guest())
            bank.write(chips.top_up, ana, at, before)
            go_broke(bank, ana)
            for _, after in (pair for pair in permutations(ZONES, 2) if pair[0] is before):
                with pytest.raises(Refusal, match="already_topped_up"):
                    bank.write(chips.top_up, ana, at + 60, after)
            due = bank.read(chips.balance, ana, at, after).top_up_at
            assert datetime.fromtimestamp(due, after).hour == 0
            bank.write(chips.top_up, ana, due, after)
        assert bank.differences() == []


@pytest.mark.settings(time_zone="America/Mexico_City")
def test_the_deal_the_puzzle_and_the_top_up_change_at_midnight_there(controlled_server):
    server, ana = controlled_server, Player(controlled_server.url)

    def after(hours):
        server.stop()
        server.clock.advance(hours * 3600)
        server.start()
        return ana.call("GET", "/api/daily")["date"], ana.call("GET", "/api/puzzles/daily")["id"]

    with Bank(server.database) as bank:
        go_broke(bank, ana.id)
        ana.call("POST", "/api/me/top-up")
        go_broke(bank, ana.id)
    morning = after(0)
    assert after(17.9) == morning  # 23:54, and 05:54 in UTC.
    assert not ana.call("GET", "/api/me")["can_top_up"]
    day, puzzle = after(0.1)
    assert (morning[0], day) == ("2040-03-01", "2040-03-02")
    assert puzzle != morning[1]
    assert ana.call("POST", "/api/me/top-up")["chips"] == 1000

    attempt = ana.call("POST", "/api/daily", pace="instant")["id"]
    with Bank(server.database) as bank:
        bank.write(scores.add, bank.guest(), date.fromisoformat(day), "another's attempt", 5)
    server.settings["time_zone"] = "America/Los_Angeles"  # Where it is still the 1st.
    assert after(0) == (day, puzzle)
    assert ana.call("POST", "/api/daily", pace="instant")["id"] == attempt
