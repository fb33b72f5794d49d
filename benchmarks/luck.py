"""How many deals, and how much time, each way of running a match needs for one standard error."""

import argparse
import time
from statistics import variance

from hearts.lab.arena.duplicate import Match
from hearts.lab.arena.results import luck_of, margin_of
from hearts.lab.arena.runner import run_match

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("bots", nargs="*", default=["strong", "casual"])
parser.add_argument("--deals", type=int, default=1000, help="in two seatings; a third in all 14")
parser.add_argument("--seed", type=int, default=2026)
arguments = parser.parse_args()


def measure(deals, **options):
    match = Match(tuple(arguments.bots), deals, seed=arguments.seed, subtract_luck=True, **options)
    start = time.process_time()
    results = run_match(match, jobs=1)
    assert results.stopped is None, results.stopped
    return results, (time.process_time() - start) / deals


measure(2)  # Compiles.
usual = None
for name, (results, seconds) in {
    "2 seatings": measure(arguments.deals),
    "14 seatings": measure(arguments.deals // 3, all_seatings=True),
}.items():
    played = variance([margin_of(*sides) + luck_of(*sides) for sides in results.outcomes])
    without = variance([margin_of(*sides) for sides in results.outcomes])
    usual = usual or played
    luck, margin = results.estimate(luck_of, 0), results.margin
    decisions = sum(side.times.decisions for sides in results.outcomes for side in sides)
    print(
        f"{name}: a deal varies by {played**0.5:.2f} as played ({played / usual:.0%} of the deals),"
        f" and {without**0.5:.2f} less the luck ({without / usual:.0%});"
        f" margin {margin.mean:+.2f} ± {margin.standard_error:.2f},"
        f" luck {luck.mean:+.2f} ± {luck.standard_error:.2f};"
        f" {decisions / len(results.outcomes):.0f} decisions and {seconds:.3f} s a deal",
        flush=True,
    )
