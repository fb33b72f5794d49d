"""Draws the seats of a round.

The players are ranked, and the ranking is cut into tables. Each may then move one table up or
down. Of all such draws, the one chosen has the fewest repeated meetings, with few moves.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, combinations, pairwise, permutations
from random import Random
from typing import NamedTuple

Seating = Sequence[str | None]
"""A table's players by seat, with None for a bot."""
Meetings = Mapping[frozenset[str], int]
_Ranks = tuple[int, ...]


class _Partial(NamedTuple):
    """The best way found to fill the first tables."""

    repeats: int
    moves: int
    last: _Ranks = ()
    earlier: "_Partial | None" = None


def meetings(tables: Iterable[Seating]) -> Counter[frozenset[str]]:
    """How often each two players have shared a table."""
    pairs = (pair for seats in tables for pair in combinations(filter(None, seats), 2))
    return Counter(map(frozenset, pairs))


def partnerships(tables: Iterable[Seating]) -> Counter[frozenset[str]]:
    """How often each two players have sat opposite each other, and each one opposite a bot."""
    pairs = (pair for seats in tables for pair in (seats[::2], seats[1::2]))
    return Counter(frozenset(filter(None, pair)) for pair in pairs if any(pair))


def draw(
    places: Mapping[str, int],
    met: Meetings,
    seats: int,
    lots: Random,
    partnered: Meetings | None = None,
) -> list[Seating]:
    """Seat everyone who has a place. Lots decide between equals, and who takes which seat.

    With partners, each table is seated to repeat as few of the `partnered` as it can.
    """
    ranked = sorted(lots.sample(sorted(places), len(places)), key=places.__getitem__)
    return [_seated(group, seats, lots, partnered or {}) for group in groups(ranked, met, seats)]


def table_sizes(players: int, seats: int) -> list[int]:
    """As few tables as hold everyone, with the bots spread over the last ones."""
    tables = -(-players // seats)
    return [players // tables + (number < players % tables) for number in range(tables)]


def groups(ranked: Sequence[str], met: Meetings, seats: int) -> list[list[str]]:
    """Who plays at each table, from the top one down."""
    ends = accumulate(table_sizes(len(ranked), seats), initial=0)
    parts = [range(*each) for each in pairwise(ends)]

    @cache
    def meetings_of(pair: tuple[int, int]) -> int:
        return met.get(frozenset(ranked[rank] for rank in pair), 0)

    @cache
    def repeats_at(table: _Ranks) -> int:
        return sum(map(meetings_of, combinations(table, 2)))

    # A large field is rid of repeats by a few moves, and these are found far sooner.
    for most_moved_up in (1, 2, seats):
        if not (found := _best(parts, repeats_at, most_moved_up)).repeats:
            break
    tables = []
    while found.earlier:
        tables.append([ranked[rank] for rank in found.last])
        found = found.earlier
    return tables[::-1]


def _best(parts: Sequence[range], repeats_at: Callable[[_Ranks], int], most: int) -> _Partial:
    """Fill one table at a time, from its own part of the ranking and those on either side.

    All that matters to the tables below is who is left, so one way to each remainder is kept.
    """
    best = {tuple(parts[0]) if parts else (): _Partial(0, 0)}
    for own, below in pairwise([*parts, range(0)]):
        before, best = best, {}
        for waiting, so_far in before.items():
            for table, left, moved_up in _fillings(waiting, own, below, most):
                cost = so_far.repeats + repeats_at(table), so_far.moves + moved_up
                if left not in best or cost < best[left][:2]:
                    best[left] = _Partial(*cost, table, so_far)
    return best[()]


def _fillings(
    waiting: _Ranks, own: range, below: range, most: int
) -> Iterator[tuple[_Ranks, _Ranks, int]]:
    """Each way to fill a table, with who is then left and how many came up from below."""
    moved_down = tuple(rank for rank in waiting if rank < own.start)
    free, room = waiting[len(moved_down) :], len(own) - len(moved_down)
    for count in range(min(most, room) + 1):
        from_below = _splits(below, count)
        for stay, go_down in _splits(free, room - count):
            for come_up, stay_below in from_below:
                yield moved_down + stay + come_up, go_down + stay_below, count


def _splits(ranks: Sequence[int], count: int) -> list[tuple[_Ranks, _Ranks]]:
    """Each choice of so many, with the rest."""
    chosen = combinations(ranks, count)
    return [(each, tuple(rank for rank in ranks if rank not in each)) for each in chosen]


def _seated(group: Sequence[str], seats: int, lots: Random, partnered: Meetings) -> Seating:
    """People sit side by side, so that two alone with bots are rivals and not partners."""
    order, bots = lots.sample(group, len(group)), [None] * (seats - len(group))
    row: list[str | None] = [*order, *bots]
    if partnered:
        row = min(
            ([*each, *bots] for each in permutations(order)),
            key=lambda tried: sum(partnered.get(pair, 0) for pair in partnerships([tried])),
        )
    turn = lots.randrange(seats)
    return row[turn:] + row[:turn]
