"""The draw: everyone has one seat, near their rank, and repeats are as few as that allows."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from hearts.features.tournaments import pairing


def repeats(tables, met):
    return sum(met[frozenset(pair)] for table in tables for pair in combinations(table, 2))


def tables_by_rank(players, seats):
    return [n for n, size in enumerate(pairing.table_sizes(players, seats)) for _ in range(size)]


def can_do_better(ranked, met, seats, to_beat):
    """Tries every draw that keeps each player within one table of their rank's, unlike the draw."""
    homes, sizes = tables_by_rank(len(ranked), seats), pairing.table_sizes(len(ranked), seats)
    tables, tried = [[] for _ in sizes], {}

    def place(rank, cost):
        if cost >= to_beat or rank == len(ranked):
            return cost < to_beat
        home = homes[rank]
        if any(len(tables[n]) < sizes[n] for n in range(home - 1)):
            return False
        unfilled = tuple(tuple(t) if len(t) < n else () for t, n in zip(tables, sizes, strict=True))
        key = rank, unfilled, tuple(map(len, tables))
        if tried.get(key, to_beat) <= cost:
            return False
        tried[key] = cost
        for number in range(max(home - 1, 0), min(home + 2, len(sizes))):
            if len(table := tables[number]) < sizes[number]:
                more = sum(met[frozenset((ranked[rank], other))] for other in table)
                table.append(ranked[rank])
                is_better = place(rank + 1, cost + more)
                table.pop()
                if is_better:
                    return True
        return False

    return place(0, 0)


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_fields_of_2_to_60_are_seated_once_by_score_with_no_repeat_that_could_be_avoided(seats):
    unavoidable = 0
    for size in range(2, 61) if seats == 4 else (2, 5, 6, 7, 11, 23):
        rng, history = Random(size), []
        points = dict.fromkeys((f"p{n}" for n in range(size)), 0.0)
        for _ in range(4):
            present = [player for player in points if rng.random() < 0.95] or ["p0"]
            ranked = sorted(present, key=points.get)
            met = pairing.meetings(history)
            places = {player: rank + 1 for rank, player in enumerate(ranked)}
            drawn = pairing.draw(places, met, seats, rng)
            tables = [list(filter(None, each)) for each in drawn]

            assert {len(each) for each in drawn} == {seats}
            assert Counter(player for table in tables for player in table) == Counter(present)
            assert len(tables) * seats - len(present) < seats
            assert max(map(len, tables)) - min(map(len, tables)) <= 1
            home = dict(zip(ranked, tables_by_rank(len(ranked), seats), strict=True))
            assert all(abs(home[who] - n) <= 1 for n, table in enumerate(tables) for who in table)
            assert not can_do_better(ranked, met, seats, repeats(tables, met))

            unavoidable += repeats(tables, met)
            history += drawn
            points = {player: total + rng.uniform(0, 26) for player, total in points.items()}
    assert unavoidable, "small fields must meet again, so the search above was put to work"


def test_nobody_moves_from_their_ranks_table_unless_that_saves_a_repeat():
    ranked = list("abcdefghijkl")
    assert pairing.groups(ranked, {}, 4) == [list("abcd"), list("efgh"), list("ijkl")]
    met = pairing.meetings([["c", "d"]])
    moved = pairing.groups(ranked, met, 4)
    assert (repeats(moved, met), len(set(moved[0]) - set("abcd")), moved[2]) == (0, 1, list("ijkl"))
    assert can_do_better(ranked, met, 4, to_beat=1)


@pytest.mark.parametrize("people", ["ab", "abc", "abcd"])
def test_one_table_plays_each_partnership_before_any_is_repeated(people):
    for seed in range(20):
        lots, history = Random(seed), []
        for _ in range(3):
            partnered = pairing.partnerships(history)
            history += pairing.draw(dict.fromkeys(people, 1), {}, 4, lots, partnered)
        partners = [seats[seats.index("a") - 2] for seats in history]
        # Two alone stay rivals, each with a bot.
        expected = [None] * 3 if people == "ab" else [*people[1:], None][:3]
        assert Counter(partners) == Counter(expected)


def test_lots_decide_between_equals():
    places = dict.fromkeys("abcdefgh", 1)
    tops = {frozenset(pairing.draw(places, {}, 4, Random(seed))[0]) for seed in range(20)}
    assert len(tops) > 10
