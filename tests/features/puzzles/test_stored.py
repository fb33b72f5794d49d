"""Ratings, the choice of the next puzzle and a player's own mistakes, on each real database."""

import asyncio
from contextlib import closing
from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from hearts.accounts import removal
from hearts.features.puzzles import api, choosing, collection, own, ratings
from hearts.features.puzzles.puzzle import write_puzzle
from hearts.features.review import Mistake, mistakes
from hearts.store.database import Database
from hearts.table.refusal import Refusal
from support.stored import add_people

NOW, DAY = 2e9, own.DAY
SOME = [collection.shipped_puzzle(key) for key in list(collection.shipped())[:8]]


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        asyncio.run(opened.write(add_people))
        yield opened


def on(database, work):
    asyncio.run(database.write(work))


def answer(db, player, puzzle, solved, now=NOW):
    card = puzzle.best[0] if solved else next(iter(puzzle.wrong))
    return api.store_answer(db, player, puzzle, card, now)


def test_answers_that_race_count_once_for_each_player(database, database_url):
    async def race(nodes):
        players = [(node, player) for player in ("ana", "ben") for node in nodes * 2]
        return await asyncio.gather(*(n.write(answer, p, SOME[0], True) for n, p in players))

    with closing(Database(database_url)) as other:
        results = asyncio.run(race([database, other]))
    counted = [result for result in results if result["rating_change"] is not None]
    assert len(counted) == 2
    assert all(result["rating_change"] > 0 for result in counted)
    assert len({result["puzzle_rating"] for result in counted} | {SOME[0].first_rating}) == 3


@pytest.mark.parametrize("skill", [1150, 1750])
def test_a_rating_finds_a_players_level_and_the_puzzles_follow(tmp_path, skill):
    def solve(db):
        add_people(db)
        dice, met = Random(skill), {}
        for _ in range(80):
            puzzle = choosing.choose(db, "ana", None, None, NOW)
            met[puzzle.id] = puzzle.first_rating
            answer(
                db, "ana", puzzle, dice.random() < 1 / (1 + 10 ** ((met[puzzle.id] - skill) / 400))
            )
        assert len(met) == 80
        assert ratings.solver(db, "ana").rating == pytest.approx(skill, abs=150)
        assert mean(list(met.values())[-20:]) == pytest.approx(skill - 100, abs=200)

    with closing(Database(str(tmp_path / "hearts.db"))) as database:
        on(database, solve)


def test_a_theme_that_is_used_up_goes_round_again_unrated(database):
    def solve(db):
        theme = min(collection.themes(), key=lambda theme: len(collection.ids_of(theme)))
        size, met = len(collection.ids_of(theme)), []
        for step in range(size + 2):
            puzzle = choosing.choose(db, "ana", theme, None, NOW)
            met.append((puzzle.id, answer(db, "ana", puzzle, True, NOW + step)["rating_change"]))
        assert {key for key, _ in met[:size]} == set(collection.ids_of(theme))
        assert met[size:] == [(met[0][0], None), (met[1][0], None)]

    on(database, solve)


def add_mistakes(db, puzzles, at=NOW):
    """Shipped positions under other ids, as if they had been checked."""
    puzzles = [replace(puzzle, position=f"{puzzle.position} at={at}") for puzzle in puzzles]
    made = [
        Mistake(f"t{at}", 1, trick, at, puzzle.position, "QD", "4D", "queen", trick)
        for trick, puzzle in enumerate(puzzles, start=1)
    ]
    mistakes.add(db, "ana", made)
    assert own.unchecked(db, "ana", at) == made[::-1]
    lines = dict(zip(made, map(write_puzzle, puzzles), strict=True))
    own.store_checked(db, "ana", lines | {made[0]: None})
    assert own.unchecked(db, "ana", at) == []
    return puzzles[1:]


def test_a_fair_mistake_comes_back_until_it_is_solved(database):
    def live(db):
        (puzzle,) = add_mistakes(db, SOME[:2])

        def mine(days):
            return choosing.choose(db, "ana", "mine", None, NOW + days * DAY)

        assert (mine(2.9), mine(3)) == (None, puzzle)
        missed = answer(db, "ana", puzzle, False, NOW + 3 * DAY)
        assert missed == {"rating": 1400, "rating_change": None, "puzzle_rating": None}
        answer(db, "ana", puzzle, True, NOW + 3 * DAY)  # Having just seen the answer.
        assert (mine(5.9), mine(6)) == (None, puzzle)
        answer(db, "ana", puzzle, True, NOW + 6 * DAY)
        assert mine(100) is None
        with pytest.raises(Refusal, match="unknown_puzzle"):
            choosing.find(db, "ben", puzzle.id)

    on(database, live)


def test_three_mistakes_a_day_come_unasked_and_go_with_their_player(database):
    def live(db):
        mine, later, met = add_mistakes(db, SOME), NOW + 3 * DAY, []
        for _ in range(5):
            met.append(choosing.choose(db, "ana", None, None, later))
            answer(db, "ana", met[-1], True, later)
        assert [puzzle in mine for puzzle in met] == [True, True, True, False, False]
        assert choosing.choose(db, "ana", "mine", None, later) in mine
        assert choosing.choose(db, "ana", None, None, later + DAY) in mine

        kept = api.export(db, "ana")
        assert (len(kept["answers"]), len(kept["own"])) == (2, len(mine))
        removal.delete(db, "ana", later)
        assert api.export(db, "ana") == {"rating": None, "answers": [], "own": []}
        assert ratings.of_puzzles(db, [met[-1].id])[met[-1].id] < met[-1].first_rating

    on(database, live)
