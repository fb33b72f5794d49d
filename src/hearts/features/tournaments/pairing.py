"""Draws the seats of a round.

The players are ranked, and the ranking is cut into tables. Each may then move one table up or
down. Of all such draws, the one chosen has the fewest repeated meetings, and then the fewest moves.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate, combinations, pairwise
from random import Random
from typing import NamedTuple

Seating = Sequence[str | None]
"""A table's players by seat, with None for a bot."""
Meetings = Mapping[frozenset[str], int]


class _Partial(NamedTuple):
    """The best way found to fill the first tables."""

    repeats: int
    moves: int
    last: tuple[int, ...] = ()
    earlier: "_Partial | None" = None


def meetings(tables: Iterable[Seating]) -> Counter[frozenset[str]]:
    """How often each two players have shared a table."""
    pairs = (pair for seats in tables for pair in combinations(filter(None, seats), 2))
    return Counter(map(frozenset, pairs))


def draw(places: Mapping[str, int], met: Meetings, seats: int, lots: Random) -> list[Seating]:
    """Seat everyone who has a place. Lots decide between equals, and who takes which seat."""
    ranked = sorted(lots.sample(sorted(places), len(places)), key=places.__getitem__)
    return [_seated(group, seats, lots) for group in groups(ranked, met, seats)]


def table_sizes(players: int, seats: int) -> list[int]:
    """As few tables as hold everyone, with the bots spread over the last ones."""
    tables = -(-players // seats)
    return [players // tables + (number < players % tables) for number in range(tables)]


def groups(ranked: Sequence[str], met: Meetings, seats: int) -> list[list[str]]:
    """Who plays at each table, from the top one down.

    It fills one table at a time. All that matters for the rest is who is left of that table's own
    part of the ranking and of the next part, so the best way to each such remainder is kept.
    """
    sizes = table_sizes(len(ranked), seats)
    parts = [range(*ends) for ends in pairwise([0, *accumulate(sizes)])]

    @cache
    def repeats(one: int, other: int) -> int:
        return met.get(frozenset((ranked[one], ranked[other])), 0)

    @cache
    def repeats_at(table: tuple[int, ...]) -> int:
        return sum(repeats(*pair) for pair in combinations(table, 2))

    best = {tuple(parts[0]) if parts else (): _Partial(0, 0)}
    for own, below in pairwise([*parts, range(0)]):
        before, best = best, {}
        for waiting, so_far in before.items():
            moved_down = tuple(rank for rank in waiting if rank < own.start)
            free = (*waiting[len(moved_down) :], *below)
            for chosen in combinations(free, len(own) - len(moved_down)):
                table, left = moved_down + chosen, tuple(r for r in free if r not in chosen)
                moves = sum(rank not in own for rank in table)
                cost = so_far.repeats + repeats_at(table), so_far.moves + moves
                if left not in best or cost < best[left][:2]:
                    best[left] = _Partial(*cost, table, so_far)
    tables, found = [], best[()]
    while found.earlier:
        tables.append([ranked[rank] for rank in found.last])
        found = found.earlier
    return tables[::-1]


def _seated(group: Sequence[str], seats: int, lots: Random) -> Seating:
    """People sit side by side, so that two alone with bots are rivals and not partners."""
    row: list[str | None] = [*lots.sample(group, len(group)), *[None] * (seats - len(group))]
    turn = lots.randrange(seats)
    return row[turn:] + row[:turn]
