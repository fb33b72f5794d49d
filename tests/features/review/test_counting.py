"""Which games and moves count in a player's progress, on each real database.

Games are simulated and stored through the real listener. Their reviews are made up, with a known
cost for each move; `test_background.py` has the real ones.
"""

import asyncio
import time
from contextlib import closing
from dataclasses import replace

import pytest

from hearts.accounts import pruning, removal
from hearts.engine.rules import Rules
from hearts.features.review import counting, mistakes, mistakes_of, own_moves, pending, progress
from hearts.store import log
from hearts.store.database import Database
from hearts.table import commands as cmd
from hearts.table import openings
from hearts.table.formats import SET_DEAL
from hearts.table.options import Options
from support.stored import add_people, simulated, store

ONE_DEAL = Rules(target=1)
COST = 2.0


class Store:
    def __init__(self, database):
        self.database = database

    def read(self, query, *arguments):
        return asyncio.run(self.database.read(query, *arguments))

    def write(self, work, *arguments):
        return asyncio.run(self.database.write(work, *arguments))

    def add(self, simulation):
        return store(self.database, simulation, pending.EndedGames())

    def count(self, table, seat=0):
        deals = len(self.read(log.replay, table).game.scores)
        reviews = [made_up_review(number) for number in range(1, deals + 1)]
        asyncio.run(counting.count_if_pending(self.database, table, seat, reviews))

    def hint(self, table_id, as_it_stood, player):
        asyncio.run(own_moves.note_hint(self, replace(as_it_stood, id=table_id), player))

    def deals(self, player="ana"):
        return self.read(counting.latest_deals, player)[::-1]

    def tricks_mistaken(self, player="ana"):
        return {mistake.trick for mistake in self.read(mistakes_of, player)}


def made_up_review(number):
    """The first three tricks were mistakes, and the rest were forced."""
    mistake = {"verdict": "mistake", "given_away": COST, "why": {"theme": "queen"}}
    mistake |= {"position": "PLAY …", "cards": ["QD"], "advice": ["4D"]}
    forced = {"verdict": "forced", "given_away": 0}
    decisions = [{"trick": n, **(mistake if n <= 3 else forced)} for n in range(1, 14)]
    return {"deal": number, "given_away": 3 * COST, "decisions": decisions}


@pytest.fixture
def site(database_url):
    with closing(Database(database_url)) as database:
        asyncio.run(database.write(add_people))
        yield Store(database)


def at_anas_turn(game, trick, deal=1):
    wanted = deal, trick, [0]
    return game.play_until(lambda t: (t.deal_number, t.trick_number, t.deciding) == wanted)


def test_a_game_with_house_rules_counts_once_for_each_person(site):
    game = simulated(people=2, bots=2, rules=Rules(target=1, jack_of_diamonds=True))
    table = site.add(game.finish())
    assert [site.read(pending.count, player) for player in ("ana", "ben", "cai")] == [1, 1, 0]
    waiting = site.read(pending.of_seat, table, 0)
    moves = site.read(own_moves.moves_in, waiting)
    for _node in range(2):
        site.write(counting.count, waiting, moves, [made_up_review(1)])

    assert site.deals() == [(table, 1, game.now, 3 * COST, 1, {"queen": 3 * COST})]
    assert site.read(mistakes_of, "ana", None, 1) == [
        (table, 1, 3, game.now, "PLAY …", "QD", "4D", "queen", COST)
    ]
    assert site.read(mistakes_of, "ana", game.now) == []
    assert (site.deals("ben"), site.read(pending.count, "ben")) == ([], 1)


def test_moves_by_the_clock_by_a_stand_in_or_after_a_hint_do_not_count(site):
    timed = at_anas_turn(simulated(bots=3, rules=ONE_DEAL, clock=15), 2)
    timed.wait()
    site.count(site.add(timed.finish()))
    assert site.tricks_mistaken() == {1, 3}
    assert site.deals()[0][3:5] == (2 * COST, pytest.approx(2 / 3))

    left = simulated(people=2, bots=2, rules=ONE_DEAL)
    at_first_trick = left.play_until(lambda table: table.trick_number == 1).table
    left.play_until(lambda table: table.trick_number == 3).do(cmd.Vacate("ben", 1))
    table = site.add(left.finish())
    for _ in range(2):
        site.hint(table, at_first_trick, "ben")
    assert site.read(progress.export, "ben")["hints"] == [{"table": table, "deal": 1, "trick": 1}]
    site.count(table, seat=1)
    assert site.tricks_mistaken("ben") == {2}
    assert site.read(own_moves.hints_of, "ben") == []


def test_a_take_back_leaves_out_its_own_deal_and_no_other(site):
    first = at_anas_turn(simulated(bots=3, rules=Rules(target=60)), 5, deal=2)
    second = simulated(opening=openings.take_back(first.table, "ana", "another secret"))
    first.do(cmd.Continue("second"))
    second.now = first.now
    for game in (first, second.finish()):
        site.count(site.add(game))
    assert [deal.deal for deal in site.deals()] == [1, *range(3, second.table.deal_number + 1)]
    assert len(site.deals()) > 1


def test_set_deals_and_programs_do_not_count(site):
    deal = simulated(bots=3, rules=ONE_DEAL).finish().table.deal
    replay = openings.set_deal(deal, Options().with_format(SET_DEAL), "ana", "a secret")
    program = cmd.Sit("ana", program=True)
    by_program = cmd.Open(
        Options(rules=ONE_DEAL), "another", program, dict.fromkeys((1, 2, 3), "easy")
    )
    for opening in (replay, by_program):
        site.add(simulated(opening=opening).finish())
    assert site.read(pending.count, "ana") == 0


def test_only_the_latest_mistakes_are_kept(site, monkeypatch):
    monkeypatch.setattr(mistakes, "KEPT", 4)
    made = [mistakes.Mistake("t", 1, n, 10.0 - n // 2, "", "", "", "pass", 1) for n in range(6)]
    site.write(mistakes.add, "ben", made[-1:])
    site.write(mistakes.add, "ana", made[:3])
    site.write(mistakes.add, "ana", made[3:])
    assert [mistake.trick for mistake in site.read(mistakes_of, "ana")] == [1, 0, 3, 2]
    assert site.read(mistakes_of, "ben") == made[-1:]


def test_deleting_a_player_or_pruning_a_table_leaves_nothing_behind(site):
    site.count(site.add(simulated(bots=3, rules=ONE_DEAL).finish()))
    site.add(simulated(bots=3, rules=ONE_DEAL).finish())
    left = at_anas_turn(simulated(bots=3), 1, deal=2)
    left.do(cmd.Vacate("ana", 0))
    site.hint(site.add(left), left.table, "ana")

    def kept():
        return {name: len(rows) for name, rows in site.read(progress.export, "ana").items()}

    assert kept() == {"deals": 1, "mistakes": 3, "waiting": 2, "hints": 1}
    plan = asyncio.run(pruning.plan(site.database, days=1))
    asyncio.run(pruning.carry_out(site.database, plan._replace(guests=[])))
    assert kept() == {"deals": 1, "mistakes": 3, "waiting": 1, "hints": 0}
    site.write(removal.delete, "ana", time.time())
    assert set(kept().values()) == {0}
