"""The log and its writer, on both databases."""

import asyncio
import threading
from contextlib import closing

import pytest
import sqlalchemy as sa
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts.accounts import players
from hearts.store import log, tables
from hearts.store.database import Database
from hearts.store.errors import Conflict, DamagedLog, StoreUnavailable
from hearts.table import commands as cmd
from hearts.table.schedule import next_task
from hearts.table.state import moving_state, private_states, steady_state
from support.simulation import NAMES
from support.stored import add_people, changes_of, simulated, sql, store


def read(database, query, *arguments):
    return asyncio.run(database.read(query, *arguments))


def together(*writes):
    """The outcome of each (database, change), all sent at once."""

    async def run():
        sent = [
            database.writer.write_together(log.append, change, 0.02) for database, change in writes
        ]
        return await asyncio.gather(*sent, return_exceptions=True)

    return asyncio.run(run())


@settings(max_examples=8)
@given(people=st.integers(1, 4), steps=st.integers(0, 70), stake=st.sampled_from([0, 10]))
def test_the_log_replays_to_the_live_table_and_its_summary_keeps_step(
    database, people, steps, stake
):
    game = simulated(people=people, bots=4 - people, stake=stake)
    for _ in range(steps):
        game.step()
    table_id = store(database, game)
    replayed = read(database, log.replay, table_id)
    assert steady_state(replayed, NAMES) == steady_state(game.table, NAMES) | {"id": table_id}
    assert moving_state(replayed) == moving_state(game.table)
    assert private_states(replayed, ["ana"]) == private_states(game.table, ["ana"])
    assert table_id in [sitting.table_id for sitting in read(database, tables.sittings_of, "ana")]
    due = next_task(game.table).due if stake else 1e12
    assert table_id not in read(database, tables.overdue, due)
    assert (table_id in read(database, tables.overdue, due + 0.001)) == bool(stake)


def test_of_rivals_for_one_row_exactly_one_wins(database, database_url):
    game = simulated(people=4)
    table = read(database, log.replay, store(database, game))
    rivals = []
    for person in ("ana", "ben", "cai", "dee"):
        game.table, game.log = table, []
        events = game.do(game.move(person))
        rivals.append(log.Change(table, game.table, events, game.now))
    with closing(Database(database_url)) as other:
        won = together(*zip([database, other] * 2, rivals, strict=True))
    assert sorted(won) == [False, False, False, True]
    (row,) = read(database, log.rows_after, table.id, table.seq)
    assert row.events[0].seat == won.index(True)


def test_one_bad_change_in_a_batch_fails_alone(database):
    first, second = simulated(), simulated()
    batch = [changes_of(game)[0] for game in (first, first, second)]
    won, same_commitment, also_won = together(*[(database, change) for change in batch])
    assert (won, type(same_commitment), also_won) == (True, Conflict, True)
    assert read(database, log.rows_after, batch[1].after.id) == []


def test_a_stake_has_one_waiting_quick_table(database):
    games = [simulated(kind="quick"), simulated(kind="quick")]
    games[1].log = [(at, row.replace('"ana"', '"ben"')) for at, row in games[1].log]
    outcomes = together(*[(database, changes_of(game)[0]) for game in games])
    assert (outcomes[0], type(outcomes[1])) == (True, Conflict)


def test_one_query_finds_what_is_new_at_many_tables(database):
    one, other, unchanged = (store(database, simulated(people=4)) for _ in range(3))
    later = read(database, log.rows_after_each, {one: 1, other: 3, unchanged: 4, "unknown": 0})
    assert {table: [row.seq for row in rows] for table, rows in later.items()} == {
        one: [2, 3, 4],
        other: [4],
    }


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE table_log SET events = '[{' WHERE seq = 2",
        """UPDATE table_log SET events = '[{"type": "from_the_future"}]' WHERE seq = 2""",
        "DELETE FROM table_log WHERE seq = 2",
    ],
)
def test_a_damaged_log_is_named_and_never_half_replayed(database, database_url, damage):
    game = simulated(people=3)
    game.do(cmd.Start("ana"))
    table_id = store(database, game)
    sql(database_url, damage)
    with pytest.raises(DamagedLog, match=f"Row 2 of table {table_id}"):
        read(database, log.replay, table_id)


def test_a_read_sees_one_moment(database, database_url):
    def twice(db):
        before = players.names(db, ["ana"])
        sql(database_url, "UPDATE players SET name = 'Changed'")
        return before, players.names(db, ["ana"])

    assert read(database, twice) == ({"ana": "Ana"},) * 2


@pytest.fixture
def nodes(postgres):
    url = postgres.new_database()
    with closing(Database(url)) as one, closing(Database(url)) as other:
        asyncio.run(one.write(add_people))
        yield one, other


def mark(db, player):
    db.execute(sa.text("UPDATE players SET name = name || '+' WHERE id = :id"), {"id": player})


def all_at_once(*writes):
    async def run():
        return await asyncio.gather(*writes, return_exceptions=True)

    return asyncio.run(run())


def test_both_sides_of_a_deadlock_are_stored_once(nodes):
    both_hold_one, attempts = threading.Barrier(2), []

    def cross(db, first, second):
        attempts.append(first)
        mark(db, first)
        if len(attempts) <= 2:
            both_hold_one.wait(30)
        mark(db, second)

    all_at_once(nodes[0].write(cross, "ana", "ben"), nodes[1].write(cross, "ben", "ana"))
    assert len(attempts) == 3
    assert read(nodes[0], players.names, ["ana", "ben"]) == {"ana": "Ana++", "ben": "Ben++"}


def test_a_frozen_node_loses_its_locks_and_is_told_that_it_failed(nodes):
    holding, passed = threading.Event(), threading.Event()

    def freeze(db):
        mark(db, "ana")
        holding.set()
        assert passed.wait(30)

    async def go_past():
        await asyncio.to_thread(holding.wait)
        await nodes[1].write(mark, "ana")
        passed.set()

    frozen, waited = all_at_once(nodes[0].write(freeze), go_past())
    assert (type(frozen), waited) == (StoreUnavailable, None)
    assert read(nodes[0], players.names, ["ana"]) == {"ana": "Ana+"}


def test_connections_that_the_database_closed_are_replaced_unnoticed(nodes):
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    end_and_wait = sa.text(f"SELECT pg_terminate_backend(pid, 60000) {others}")
    read(nodes[1], lambda db: db.execute(end_and_wait).all())
    asyncio.run(nodes[0].write(mark, "ana"))
    assert read(nodes[0], players.names, ["ana"]) == {"ana": "Ana+"}


def test_a_move_does_not_wait_behind_a_crowd_of_other_writes(database):
    order, all_sent = [], threading.Event()

    def moves(_db, items):
        order.extend(items)
        return items

    def arrival(_db):
        all_sent.wait(10)
        order.append("arrival")

    async def run():
        crowd = [asyncio.create_task(database.write(arrival)) for _ in range(20)]
        await asyncio.sleep(0)
        move = database.writer.write_together(moves, "move")
        all_sent.set()
        await asyncio.gather(move, *crowd)

    asyncio.run(run())
    assert order.index("move") <= 1
    assert order.count("arrival") == 20
