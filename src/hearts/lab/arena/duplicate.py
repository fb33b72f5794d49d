"""Plays the same cards twice, with the sides swapped, so that the luck of the deal cancels."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass, field

from hearts.engine.deal import Deal
from hearts.engine.game import Game
from hearts.engine.rules import SEATS, STANDARD, Rules
from hearts.engine.settlement import settle
from hearts.engine.tricks import moon_shooter
from hearts.lab.arena.entrants import DecisionTimes, Entrant, start_entrant
from hearts.lab.arena.external import BotError


@dataclass(frozen=True, slots=True)
class Match:
    bots: tuple[str, str]
    count: int = 1000
    """The duplicates to play: each is one deal, or one game, from both sides."""
    whole_games: bool = False
    rules: Rules = STANDARD
    seed: int = 0
    timeout: float = 60

    @property
    def unit(self) -> str:
        return "game" if self.whole_games else "deal"


@dataclass(slots=True)
class SideStats:
    """What one bot made of a duplicate, summed over its four seats."""

    points: int = 0
    hands: int = 0
    moons: int = 0
    payout: int = 0
    games_won: float = 0.0
    times: DecisionTimes = field(default_factory=DecisionTimes)


Outcome = tuple[SideStats, SideStats]


@contextmanager
def entrants_of(match: Match) -> Iterator[list[Entrant]]:
    # What a bot prints must not end up in the report.
    with redirect_stdout(sys.stderr), ExitStack() as stack:
        yield [
            stack.enter_context(start_entrant(name, 2 * match.seed + side, match.timeout))
            for side, name in enumerate(match.bots)
        ]


def play_duplicate(match: Match, entrants: Sequence[Entrant], number: int) -> Outcome:
    outcome = (SideStats(), SideStats())
    for swap in (0, 1):
        seating = [(entrants[(seat + swap) % 2], outcome[(seat + swap) % 2]) for seat in SEATS]
        game = Game(match.rules, seed=(match.seed << 32) + number)
        try:
            if match.whole_games:
                _play_game(game, seating)
            else:
                _play_deal(game.next_deal(direction=match.rules.direction(number)), seating)
        except BotError as error:
            raise BotError(f"{match.unit} {number}: {error}") from None
    return outcome


def _play_game(game: Game, seating: Sequence[tuple[Entrant, SideStats]]) -> None:
    while not game.is_over:
        _play_deal(game.next_deal(), seating)
    for seat, payout in enumerate(settle(game.totals, 1)):
        _, stats = seating[seat]
        stats.payout += payout
        stats.games_won += (seat in game.winners) / len(game.winners)


def _play_deal(deal: Deal, seating: Sequence[tuple[Entrant, SideStats]]) -> None:
    for seat in SEATS if deal.is_passing else ():
        entrant, stats = seating[seat]
        entrant.move(deal, seat, stats.times)
    while deal.turn is not None:
        entrant, stats = seating[deal.turn]
        entrant.move(deal, deal.turn, stats.times)
    shooter = moon_shooter(deal.taken)
    for seat, points in enumerate(deal.scores):
        _, stats = seating[seat]
        stats.points += points
        stats.hands += 1
        stats.moons += seat == shooter
