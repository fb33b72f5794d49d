"""What a game is worth in a club's season, and how those add up to its standings.

A game scores the share of one's opponents who finished behind, from 0 to 100. That averages 50
for any number of players and under any rules, and the season is the mean, so playing more earns
nothing by itself.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from hearts.engine.settlement import places
from hearts.table.table import Table

FEWEST_GAMES: Final = 5
"""Whoever has fewer is given middling ones to make them up, so that one lucky game is no 100."""
_MIDDLING: Final = 50


class Finish(NamedTuple):
    place: int
    side: int
    """Partners share one, and are not each other's opponents."""


class SeasonTotal(NamedTuple):
    id: str
    name: str
    summed: float
    games: int
    wins: int


class SeasonLine(NamedTuple):
    id: str
    name: str
    place: int
    score: float
    games: int
    wins: int
    provisional: bool


def finishes_at(table: Table) -> dict[str, Finish]:
    """Those of the people who were there from the first deal."""
    seats, rules = table.seats, table.options.rules
    ranking, last = places(table.own_totals, rules), len(seats) + 1
    # Everyone who was there from the start has faced the same number of decisions.
    whole = max(seat.decisions for seat in seats)
    return {
        # As in a rated game, nobody gains from a seat that a bot mostly played.
        seat.player: Finish(last if 2 * seat.own_decisions < whole else place, min(rules.side(n)))
        for n, (seat, place) in enumerate(zip(seats, ranking, strict=True))
        if seat.player and seat.player not in table.programs and seat.decisions == whole
    }


def game_scores(finishes: Mapping[str, Finish]) -> dict[str, float]:
    """A tie counts as half. Empty if nobody had an opponent."""
    everyone = sorted(each.place for each in finishes.values())
    sides: dict[int, list[int]] = defaultdict(list)
    for place, side in sorted(finishes.values()):
        sides[side].append(place)
    return {
        player: 100 * (_behind(place, everyone) - _behind(place, sides[side])) / opponents
        for player, (place, side) in finishes.items()
        if (opponents := len(everyone) - len(sides[side]))
    }


def _behind(place: int, ascending: Sequence[int]) -> float:
    return len(ascending) - (bisect_left(ascending, place) + bisect_right(ascending, place)) / 2


def ranked(totals: Iterable[SeasonTotal]) -> list[SeasonLine]:
    """Scores that look equal, to one decimal, share a place."""
    lines = [
        SeasonLine(id, name, 0, _average(summed, games), games, wins, games < FEWEST_GAMES)
        for id, name, summed, games, wins in totals
    ]
    lines.sort(key=lambda line: (-line.score, line.name.casefold(), line.id))
    ascending = [-line.score for line in lines]
    return [line._replace(place=1 + bisect_left(ascending, -line.score)) for line in lines]


def _average(summed: float, games: int) -> float:
    missing = max(0, FEWEST_GAMES - games)
    return round((summed + _MIDDLING * missing) / (games + missing), 1)
