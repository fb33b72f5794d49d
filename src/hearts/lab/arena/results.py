"""The figures of a match, each with its standard error over duplicates."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from heapq import nsmallest
from itertools import combinations
from statistics import fmean
from typing import Any, Final

from hearts.lab.arena.duplicate import Match, Outcome, SideStats
from hearts.lab.arena.entrants import is_command

FORMAT: Final = "hearts-arena"
VERSION: Final = 1
INTERRUPTED: Final = "interrupted"

Figure = Callable[[SideStats, SideStats], float]
"""Of one duplicate, from a bot's side and its rival's."""


@dataclass(frozen=True, slots=True)
class Estimate:
    mean: float
    standard_error: float | None
    interval_95: tuple[float, float] | None

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        size = len(samples)
        mean = math.fsum(samples) / size
        if size < 2:
            return cls(mean, None, None)
        error = math.sqrt(math.fsum((x - mean) ** 2 for x in samples) / (size - 1) / size)
        reach = _student_95(size - 1) * error
        return cls(mean, error, (mean - reach, mean + reach))


@dataclass(slots=True)
class Results:
    match: Match
    outcomes: list[Outcome] = field(default_factory=list)
    stopped: str | None = None
    """Why the match was cut short, if it was."""

    @property
    def margin(self) -> Estimate:
        """The second bot's points a deal minus the first's; in a league, the mean over the rest."""
        return self.estimate(margin_of, 0)

    @property
    def payout(self) -> Estimate:
        """What a seat of the first bot wins in a game, in stakes."""
        return self.estimate(payout_of, 0)

    def estimate(self, figure: Figure, bot: int, rival: int | None = None) -> Estimate:
        """A bot's figure against one rival, or its mean against all of them."""
        return Estimate.of(
            [
                fmean(figure(*meeting) for meeting in _meetings(outcome, bot, rival))
                for outcome in self.outcomes
            ]
        )

    def to_dict(self, worst: int = 0) -> dict[str, Any]:
        """`worst` is how many of its heaviest losses to list for each bot."""
        match = self.match
        bots = range(len(match.bots) if self.outcomes else 0)
        return {
            "format": FORMAT,
            "version": VERSION,
            "unit": match.unit,
            "planned": match.count,
            "played": len(self.outcomes),
            "seed": match.seed,
            "rules": match.rules.to_dict(),
            "seatings": match.seatings,
            "stopped": self.stopped,
            **self._figures(0),
            "bots": [self._side(bot, worst) for bot in bots],
            "pairs": [{"bots": pair, **self._figures(*pair)} for pair in combinations(bots, 2)],
        }

    def _figures(self, bot: int, rival: int | None = None) -> dict[str, Any]:
        wanted = {
            "margin": margin_of,
            "luck": luck_of if self.match.subtract_luck else None,
            "payout": payout_of if self.match.whole_games else None,
        }
        return {
            name: asdict(self.estimate(figure, bot, rival)) if figure and self.outcomes else None
            for name, figure in wanted.items()
        }

    def _side(self, bot: int, worst: int) -> dict[str, Any]:
        name = self.match.bots[bot]
        meetings = [meeting for outcome in self.outcomes for meeting in _meetings(outcome, bot)]
        all_stats = [ours for ours, _ in meetings]
        wins = math.fsum(self._win(*meeting) for meeting in meetings)
        decisions = sum(stats.times.decisions for stats in all_stats)
        seconds = sum(stats.times.seconds for stats in all_stats)
        points = math.fsum(stats.points - stats.luck for stats in all_stats)
        losses = [meeting for meeting in meetings if margin_of(*meeting) < 0]
        heaviest = nsmallest(worst, losses, key=lambda each: (margin_of(*each), each[0].number))
        return {
            "name": name,
            **self._figures(bot),
            "points_a_deal": points / sum(stats.hands for stats in all_stats),
            "win_rate": wins / len(all_stats),
            "moons": sum(stats.moons for stats in all_stats),
            "decisions": decisions,
            "ms_a_decision": 1000 * seconds / max(decisions, 1),
            "slowest_ms": 1000 * max(stats.times.slowest for stats in all_stats),
            "clock": "wall" if is_command(name) else "cpu",
            "worst": [self._loss(*meeting) for meeting in heaviest],
        }

    def _loss(self, ours: SideStats, theirs: SideStats) -> dict[str, Any]:
        assert ours.worst_seat
        _, seat, seating = ours.worst_seat
        record = self.match.record_path(ours.number, seating)
        return {
            "number": ours.number,
            "rival": ours.rival,
            "margin": margin_of(ours, theirs),
            "seat": seat,
            "record": record and str(record),
        }

    def _win(self, ours: SideStats, theirs: SideStats) -> float:
        if self.match.whole_games:
            return ours.games_won / ours.tables
        return 0.5 if ours.points == theirs.points else float(ours.points < theirs.points)


def margin_of(ours: SideStats, theirs: SideStats) -> float:
    return (theirs.points - ours.points) / ours.hands - luck_of(ours, theirs)


def luck_of(ours: SideStats, theirs: SideStats) -> float:
    """The part of the margin as played that was luck."""
    return (theirs.luck - ours.luck) / ours.hands


def payout_of(ours: SideStats, _theirs: SideStats) -> float:
    return ours.payout / ours.seats


def _meetings(
    outcome: Outcome, bot: int, rival: int | None = None
) -> list[tuple[SideStats, SideStats]]:
    """A bot's side and its rival's, for one rival or for each."""
    theirs = {side.bot: side for side in outcome if side.rival == bot}
    return [(s, theirs[s.rival]) for s in outcome if s.bot == bot and rival in (None, s.rival)]


def _student_95(freedom: int) -> float:
    """Student's t for a two-sided 95% interval, to within 0.01."""
    if freedom <= 4:
        return (12.71, 4.30, 3.18, 2.78)[freedom - 1]
    return 1.96 + 2.37 / freedom + 3.3 / freedom**2
