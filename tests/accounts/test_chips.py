import asyncio
import contextlib
import time
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts.accounts import chips, entries, ledger
from hearts.features.players.game_results import GameResults
from hearts.store import log
from hearts.store.errors import Conflict, StoreUnavailable
from hearts.table import commands as cmd
from hearts.table.refusal import Refusal
from support.bank import NEAR_THE_END, Bank, Game, game_ending, store_change

DAY = 24 * 3600
INSERT = "INSERT INTO ledger (debit, credit, amount, id, kind, at) VALUES"
TIES = {
    (70, 80, 90, 100): (3, 1, -1, -3),
    (70, 70, 90, 100): (2, 2, -1, -3),
    (70, 80, 80, 100): (3, 0, 0, -3),
    (70, 80, 100, 100): (3, 1, -2, -2),
    (70, 70, 100, 100): (2, 2, -2, -2),
    (70, 70, 70, 100): (1, 1, 1, -3),
    (70, 100, 100, 100): (3, -1, -1, -1),
    (100, 100, 100, 100): (0, 0, 0, 0),
}


def kinds(bank, player):
    return [entry.kind for entry in reversed(bank.read(chips.statement, player))]


def test_the_ties_listed_are_all_that_there_are():
    patterns = {tuple(map(sorted(t).index, sorted(t))) for t in product(range(4), repeat=4)}
    assert {tuple(map(totals.index, totals)) for totals in TIES} == patterns


@pytest.mark.parametrize("totals", TIES, ids=str)
def test_every_pattern_of_ties_settles_by_the_rules(bank, totals):
    people, order = bank.guests(4), (2, 0, 3, 1)
    bank.store(game_ending(people, [totals[n] for n in order], stake=50))
    assert [bank.balance(who) for who in people] == [
        (1000 + 50 * TIES[totals][n], 0) for n in order
    ]


def test_a_guest_who_never_stakes_has_1000_chips_and_leaves_no_entry(bank):
    ana = bank.guest()
    bank.finish([ana])
    assert bank.balance(ana) == (1000, 0)
    assert bank.read(ledger.of_player, ana) == []
    (promised,) = bank.read(chips.statement, ana)
    bank.lose(ana, 10)
    assert bank.read(chips.statement, ana)[-1] == promised


def test_bots_play_for_the_house(bank):
    ana = bank.guest()
    stored = bank.read(ledger.of_table, bank.lose(ana, 100).id)
    assert bank.balance(ana) == (700, 0)
    assert sum(entries.effect(entry, entries.HOUSE) for entry in stored) == 300
    assert kinds(bank, ana) == ["welcome", "reserve", "release", "result"]


@pytest.mark.parametrize("ending", ["leaves", "is removed", "never starts"])
def test_the_reserve_comes_back_before_the_start(bank, ending):
    ana, ben = bank.guests(2)
    game = bank.store(Game([ana, ben], stake=100))
    assert bank.balance(ben) == (700, 300)
    command = {"leaves": cmd.Vacate(ben, 1), "is removed": cmd.Vacate(ana, 1)}
    bank.store(game.do(command.get(ending, cmd.Expire())))
    assert bank.balance(ben) == (1000, 0)


def test_a_leaver_s_result_is_still_theirs(bank):
    ana = bank.guest()
    game = bank.store(Game([ana], 3, NEAR_THE_END, stake=10).leave(ana))
    assert bank.balance(ana) == (970, 30)
    bank.store(game.play())
    assert kinds(bank, ana)[-1] == "result"
    assert bank.balance(ana)[1] == 0


def test_an_unaffordable_seat_is_refused_and_nothing_is_stored(bank):
    ana = bank.guest()
    game = Game([ana], stake=500)
    with pytest.raises(Refusal, match="not_enough_chips") as refusal:
        bank.store(game)
    assert refusal.value.details == {"needed": 1500, "chips": 1000}
    assert bank.read(log.replay, game.id).seq == 0
    assert bank.read(ledger.of_player, ana) == []


def test_an_ordinary_move_asks_nothing_of_the_books():
    changes = Game(["ana"], 3, NEAR_THE_END, stake=10).play().changes
    assert [n for n, change in enumerate(changes) if GameResults().store_with(change)] == [
        0,
        len(changes) - 1,
    ]


def test_a_game_is_settled_once_however_often_its_end_is_stored(bank):
    ana = bank.guest()
    game = game_ending([ana], (50, 100, 60, 70), stake=10)
    ending = game.changes[-1]
    bank.store(game)
    assert bank.write(store_change, ending) is False
    with pytest.raises(Conflict):
        bank.write(*GameResults().store_with(ending))
    bank.store(game.do(cmd.Continue("next")))
    assert bank.balance(ana) == (1030, 0)


def test_a_failure_after_the_settlement_undoes_it_along_with_the_last_move(bank):
    ana = bank.guest()
    game = game_ending([ana], (50, 100, 60, 70), stake=10)
    ending = game.changes.pop()
    bank.store(game)
    with pytest.raises(ZeroDivisionError):
        bank.write(log.append_with, ending, [*GameResults().store_with(ending), lambda db: 1 / 0])
    assert (bank.balance(ana), bank.read(log.replay, game.id).stage) == ((970, 30), "started")
    assert bank.write(store_change, ending)
    assert bank.balance(ana) == (1030, 0)


def test_the_top_up_needs_under_30_in_all_and_comes_once_a_day(bank):
    ana, noon = bank.guest(), (time.time() // DAY + 0.5) * DAY

    def go_broke():
        for stake in (100, 100, 100, 10, 10):
            bank.lose(ana, stake)
        game = game_ending([ana], (100, 50, 60, 70), stake=10)
        ending = game.changes.pop()
        bank.store(game)
        assert bank.balance(ana) == (10, 30)
        with pytest.raises(Refusal, match="too_many_chips"):
            bank.write(chips.top_up, ana, noon)
        bank.write(store_change, ending)

    go_broke()
    bank.write(chips.top_up, ana, noon)
    assert bank.balance(ana) == (1000, 0)
    go_broke()
    with pytest.raises(Refusal, match="already_topped_up"):
        bank.write(chips.top_up, ana, noon + 3600)
    assert bank.read(chips.balance, ana, noon).top_up_at == noon + DAY / 2
    bank.write(chips.top_up, ana, noon + DAY / 2)
    assert bank.balance(ana) == (1000, 0)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE ledger SET amount = amount + 1",
        "DELETE FROM ledger",
        "UPDATE wallets SET chips = -1",
        f"{INSERT} ('a', 'b', -1, 'x', 'x', 0)",
        f"{INSERT} ('a', 'a', 1, 'x', 'x', 0)",
        f"{INSERT} ('a', NULL, 1, 'x', 'x', 0)",
        {
            "sqlite": "REPLACE INTO ledger SELECT * FROM ledger",
            "postgresql": "TRUNCATE ledger",
        },
    ],
    ids=str,
)
def test_the_database_itself_guards_the_books(bank, statement):
    bank.store(Game([bank.guest()], stake=10))
    if isinstance(statement, dict):
        statement = statement[bank.read(lambda db: db.dialect.name)]
    with pytest.raises(Conflict):
        bank.sql(statement)


def test_nodes_that_race_never_overdraw_or_lose_an_update(bank, url):
    ana, people = bank.guest(), bank.guests(4)
    seats = [Game([ana], stake=50).changes[0] for _ in range(20)]
    # The same four people in different seats, so that a careless order of locks would deadlock.
    games = [
        Game(people[n % 4 :] + people[: n % 4], 0, NEAR_THE_END, kind="quick", stake=10)
        for n in range(8)
    ]
    endings = [game.play().changes.pop() for game in games]
    for game in games:
        bank.store(game)

    async def write(node, change):
        while True:
            with contextlib.suppress(StoreUnavailable):  # On a crowded machine, a wait runs out.
                return await node.database.write(store_change, change)

    async def race(nodes):
        changes = enumerate(endings + seats)
        writes = [write(nodes[n % 4], change) for n, change in changes]
        return await asyncio.gather(*writes, return_exceptions=True)

    with contextlib.ExitStack() as stack:
        outcomes = bank.run(race([stack.enter_context(Bank(url)) for _ in range(4)]))
    assert outcomes[:8] == [True] * 8
    assert sorted(map(str, outcomes[8:])) == ["True"] * 6 + ["not_enough_chips"] * 14
    assert bank.balance(ana) == (100, 900)
    assert sum(bank.balance(who)[0] for who in people) == 4000


@settings(max_examples=15)
@given(st.lists(st.tuples(st.sampled_from(["sit", "leave", "start", "expire"]), st.integers(0, 3))))
def test_whatever_happens_at_a_table_the_reserve_is_what_can_be_lost(bank, steps):
    people = bank.guests(4)
    game = bank.store(Game(people[:1], totals=NEAR_THE_END, stake=50))
    for action, number in steps:
        who, table = people[number], game.table
        command = {
            "sit": cmd.Sit(who),
            "leave": cmd.Vacate(who, table.seat_of(who) or 0),
            "start": cmd.Start(who),
            "expire": cmd.Expire(),
        }[action]
        with contextlib.suppress(Refusal):
            game.attempt(command)
        bank.store(game)
        seated = [] if game.table.is_finished else game.table.people
        assert bank.balance(who) == ((850, 150) if who in seated else (1000, 0))
    bank.store(game.play() if game.table.stage == "started" else game.attempt(cmd.Expire()))
    assert [bank.balance(who)[1] for who in people] == [0] * 4
