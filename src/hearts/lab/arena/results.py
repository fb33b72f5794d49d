"""The figures of a match, each with its standard error over duplicates."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Final

from hearts.lab.arena.duplicate import Match, Outcome, SideStats
from hearts.lab.arena.entrants import is_command

FORMAT: Final = "hearts-arena"
VERSION: Final = 1
INTERRUPTED: Final = "interrupted"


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
        """The second bot's points a deal minus the first's."""
        return Estimate.of([(b.points - a.points) / a.hands for a, b in self.outcomes])

    @property
    def payout(self) -> Estimate:
        """What a seat of the first bot wins in a game, in stakes."""
        return Estimate.of([first.payout / 4 for first, _ in self.outcomes])

    def to_dict(self) -> dict[str, Any]:
        match, played = self.match, len(self.outcomes)
        return {
            "format": FORMAT,
            "version": VERSION,
            "unit": match.unit,
            "planned": match.count,
            "played": played,
            "seed": match.seed,
            "rules": match.rules.to_dict(),
            "stopped": self.stopped,
            "margin": asdict(self.margin) if played else None,
            "payout": asdict(self.payout) if played and match.whole_games else None,
            "bots": [self._side(0), self._side(1)] if played else [],
        }

    def _side(self, side: int) -> dict[str, Any]:
        name = self.match.bots[side]
        all_stats = [outcome[side] for outcome in self.outcomes]
        wins = math.fsum(self._win(outcome[side], outcome[1 - side]) for outcome in self.outcomes)
        decisions = sum(stats.times.decisions for stats in all_stats)
        seconds = sum(stats.times.seconds for stats in all_stats)
        return {
            "name": name,
            "points_a_deal": sum(t.points for t in all_stats) / sum(t.hands for t in all_stats),
            "win_rate": wins / len(all_stats),
            "moons": sum(stats.moons for stats in all_stats),
            "decisions": decisions,
            "ms_a_decision": 1000 * seconds / max(decisions, 1),
            "slowest_ms": 1000 * max(stats.times.slowest for stats in all_stats),
            "clock": "wall" if is_command(name) else "cpu",
        }

    def _win(self, ours: SideStats, theirs: SideStats) -> float:
        if self.match.whole_games:
            return ours.games_won / 2
        return 0.5 if ours.points == theirs.points else float(ours.points < theirs.points)


def _student_95(freedom: int) -> float:
    """Student's t for a two-sided 95% interval, to within 0.01."""
    if freedom <= 4:
        return (12.71, 4.30, 3.18, 2.78)[freedom - 1]
    return 1.96 + 2.37 / freedom + 3.3 / freedom**2
