import json
from datetime import UTC, date, datetime, timedelta

import sqlalchemy as sa
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts.accounts import history, players
from hearts.features.daily import scores
from hearts.live.ids import derived_table_id
from hearts.store import schema
from hearts.store.connections import connect
from hearts.store.migrations import migrate
from hearts.store.urls import database_url as url_of

FIRST = date(2040, 2, 25)


def day(number):
    return FIRST + timedelta(days=number)


def test_streaks_count_days_in_a_row_in_whatever_order_they_were_finished(database_url):
    engine = connect(url_of(database_url), "upkeep")
    with engine.begin() as db:
        migrate(db)
        players.add(db, players.Identity("ana", "Ana"), "hash", 0)

    @settings(max_examples=25)
    @given(st.lists(st.integers(0, 8), max_size=9))
    def check(played):
        def run_up_to(number):
            return 1 + run_up_to(number - 1) if number in played else 0

        with engine.connect() as db:  # Rolled back.
            for number in played:
                scores.add(db, "ana", day(number), f"table {number}", number)
                scores.add(db, "deleted", day(number), "other", number)
            found = {each.day: each.streak for each in scores.of_player(db, "ana")}
            assert found == {day(number): run_up_to(number) for number in played}
            assert scores.of_day(db, day(3)) == ({3: 1} if 3 in played else {})
            for today in (8, 9, 10):
                expected = run_up_to(today) or run_up_to(today - 1)
                assert scores.streak_on(day(today), scores.latest(db, "ana")) == expected

    check()
    engine.dispose()


def test_attempts_from_before_there_were_streaks_count(database_url):
    engine = connect(url_of(database_url), "upkeep")
    with engine.begin() as db:
        migrate(db, "0004")
        players.add(db, players.Identity("ana", "Ana"), "hash", 0)
        key = db.scalar(sa.select(schema.site_keys.c.value))
        # The second opened a moment after its day had ended, and the last is no attempt.
        for number, hours, mark in ((0, 9, "daily"), (1, 24, "daily"), (3, 9, "daily"), (4, 9, "")):
            table = derived_table_id(key, f"daily {day(number)} ana")
            at = datetime(2040, 2, 25, tzinfo=UTC).timestamp() + (24 * number + hours) * 3600
            summary = {"stage": "over", "stake": 0, "deal": 1, "opened_at": at, "changed_at": at}
            db.execute(sa.insert(schema.tables), {"id": table, "commitment": table, **summary})
            seats = json.dumps([{"player": "ana", "bot": None, "total": 10 + number}])
            result = {"section": "bots", "ended_at": at, "seat": 0, "seats": seats, "stake": 0}
            whose = {"player_id": "ana", "number": number + 1, "table_id": table, "mark": mark}
            db.execute(sa.insert(history.results), result | whose)
        migrate(db)
        found = [(each.day, each.score, each.streak) for each in scores.of_player(db, "ana")]
    engine.dispose()
    assert found == [(day(3), 13, 1), (day(1), 11, 2), (day(0), 10, 1)]
