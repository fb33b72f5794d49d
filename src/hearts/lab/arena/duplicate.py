"""Plays the same cards from both sides, so that the luck of the deal cancels."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass, field
from itertools import combinations, permutations, product
from pathlib import Path
from string import ascii_uppercase
from typing import Final

from hearts.engine.deal import Deal
from hearts.engine.game import Game
from hearts.engine.record import Player, Record
from hearts.engine.rules import STANDARD, Rules
from hearts.engine.settlement import worth
from hearts.engine.tricks import moon_shooter
from hearts.lab.arena.entrants import DecisionTimes, Entrant, start_bot
from hearts.lab.arena.external import BotError

LETTERS: Final = ascii_uppercase
"""They stand for the bots in a league's table and in the names of records."""


@dataclass(frozen=True, slots=True)
class Match:
    bots: tuple[str, ...]
    """With three or more it is a league: every pair plays every duplicate."""
    count: int = 1000
    """The duplicates to play: each is one deal, or one game, in every seating."""
    whole_games: bool = False
    rules: Rules = STANDARD
    seed: int = 0
    timeout: float = 60
    seatings: int = 2
    subtract_luck: bool = False
    records: Path | None = None
    """The folder in which to save every table's game."""

    def __post_init__(self) -> None:
        if not 2 <= len(self.bots) <= len(LETTERS):
            raise ValueError(f"the arena takes 2 to {len(LETTERS)} bots, not {len(self.bots)}")
        if self.seatings not in (known := _seatings(self.rules)):
            counts = " or ".join(", ".join(map(str, known)).rsplit(", ", 1))
            under = "" if self.rules.sides == STANDARD.sides else " under these rules"
            raise ValueError(f"the arena plays {counts} seatings{under}, not {self.seatings}")
        if self.subtract_luck and self.rules.sides != STANDARD.sides:
            raise ValueError("the luck can be subtracted only where four play each for themselves")
        if self.subtract_luck and self.whole_games:
            raise ValueError("the luck can be subtracted from deals, but not from whole games")

    @property
    def unit(self) -> str:
        return "game" if self.whole_games else "deal"

    def tables(self, first: int, second: int) -> list[tuple[int, ...]]:
        """Which bot has each seat, at each table. Both bots have every seat equally often."""
        pair = (first, second)
        return [tuple(pair[bot] for bot in each) for each in _seatings(self.rules)[self.seatings]]

    def record_path(self, number: int, seating: Sequence[int]) -> Path | None:
        letters = "".join(LETTERS[bot] for bot in seating)
        return self.records and self.records / f"{number:0{len(str(self.count))}}-{letters}.json"


def _seatings(rules: Rules) -> dict[int, list[tuple[int, ...]]]:
    """By their count: two bots in alternate seats; sharing evenly, in every order; in every mix."""
    alternate = [tuple((seat + swap) % 2 for seat in rules.seats) for swap in (0, 1)]
    mixed = [each for each in product((0, 1), repeat=rules.players) if len(set(each)) > 1]
    even = [each for each in mixed if abs(each.count(0) - each.count(1)) <= 1]
    # A bot that partnered its rival would share its score.
    return {
        len(each): each for each in ([alternate] if rules.partners else [alternate, even, mixed])
    }


@dataclass(slots=True)
class SideStats:
    """What one bot made of a duplicate against one rival, summed over its seats."""

    number: int
    bot: int
    rival: int
    points: int = 0
    luck: float = 0.0
    """How many of those points were luck. It averages zero."""
    hands: int = 0
    moons: int = 0
    tables: int = 0
    seats: int = 0
    payout: float = 0
    games_won: float = 0.0
    worst_seat: tuple[int, int, tuple[int, ...]] | None = None
    """Its highest total, with the seat and the seating."""
    times: DecisionTimes = field(default_factory=DecisionTimes)


Outcome = tuple[SideStats, ...]
"""One for each bot and rival, in that order."""


@contextmanager
def entrants_of(match: Match) -> Iterator[list[Entrant]]:
    # What a bot prints must not end up in the report.
    with redirect_stdout(sys.stderr), ExitStack() as stack:
        first_seed = len(match.bots) * match.seed
        yield [
            Entrant(name, stack.enter_context(start_bot(name, first_seed + side, match.timeout)))
            for side, name in enumerate(match.bots)
        ]


def play_duplicate(match: Match, entrants: Sequence[Entrant], number: int) -> Outcome:
    bots = range(len(entrants))
    sides = {pair: SideStats(number, *pair) for pair in permutations(bots, 2)}
    tables = []
    for entrant in entrants:
        entrant.forget_answers()
    for first, second in combinations(bots, 2):
        side_of = {first: sides[first, second], second: sides[second, first]}
        for seating in match.tables(first, second):
            seated = [side_of[bot] for bot in seating]
            try:
                game = _play_table(match, number, entrants, seated)
                _save(match, number, seating, game)
            except BotError as error:
                raise BotError(f"{match.unit} {number}: {error}") from None
            _count(game, seated)
            tables.append((game.deals[0], seated))
    if match.subtract_luck:
        _note_luck(tables, seed=(match.seed, number))
    return tuple(sides.values())


def _play_table(
    match: Match, number: int, entrants: Sequence[Entrant], seated: Sequence[SideStats]
) -> Game:
    def play(deal: Deal) -> None:
        for seat, side in enumerate(seated) if deal.is_passing else ():
            entrants[side.bot].move(deal, seat, side.times)
        while deal.turn is not None:
            side = seated[deal.turn]
            entrants[side.bot].move(deal, deal.turn, side.times)

    game = Game(match.rules, seed=(match.seed << 32) + number)
    if not match.whole_games:
        play(game.next_deal(direction=match.rules.direction(number)))
    while match.whole_games and not game.is_over:
        play(game.next_deal())
    return game


def _count(game: Game, seated: Sequence[SideStats]) -> None:
    seating = tuple(side.bot for side in seated)
    shooters = [moon_shooter(deal.taken, game.rules) for deal in game.deals]
    totals, payouts, winners = game.totals, worth(game.totals, game.rules), game.winners
    for seat, side in enumerate(seated):
        side.points += totals[seat]
        side.hands += len(game.deals)
        side.moons += shooters.count(seat)
        side.tables += seat == seating.index(side.bot)
        side.seats += 1
        side.payout += payouts[seat]
        side.games_won += 1 / len(winners) if seat in winners else 0
        if side.worst_seat is None or totals[seat] > side.worst_seat[0]:
            side.worst_seat = (totals[seat], seat, seating)


def _save(match: Match, number: int, seating: Sequence[int], game: Game) -> None:
    if path := match.record_path(number, seating):
        players = tuple(Player(None, match.bots[bot]) for bot in seating)
        try:
            path.write_bytes(Record(game, players).to_json().encode(errors="replace"))
        except OSError as error:
            raise BotError(f"cannot save {path}: {error.strerror}") from None


def _note_luck(tables: Sequence[tuple[Deal, Sequence[SideStats]]], seed: Sequence[int]) -> None:
    # Imported here so that other matches need not load Numba.
    from hearts.lab.arena.luck import luck_of_passes

    lucks = luck_of_passes([deal for deal, _ in tables], seed)
    for (_, seated), luck in zip(tables, lucks, strict=True):
        for side, points in zip(seated, luck, strict=True):
            side.luck += points
