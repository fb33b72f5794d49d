"""How many deals, and how much time, each way of running a match needs for one standard error."""

import argparse
import time

import numpy as np

from hearts.lab.arena import luck
from hearts.lab.arena.duplicate import Match
from hearts.lab.arena.results import luck_of, margin_of
from hearts.lab.arena.runner import run_match

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("bots", nargs="*", default=["strong", "casual"])
parser.add_argument("--deals", type=int, default=500)
parser.add_argument("--seatings", type=int, nargs="*", default=[6, 14], help="besides 2")
parser.add_argument("--seed", type=int, default=2026)
arguments = parser.parse_args()

luck_of_passes, luck_seconds = luck.luck_of_passes, []


def timed_luck(tables, seed):
    start = time.process_time()
    lucks = luck_of_passes(tables, seed)
    luck_seconds.append(time.process_time() - start)
    return lucks


def measure(deals, seatings):
    """Each deal's margin and the mean seconds a deal: as played, and less the luck."""
    bots = tuple(arguments.bots)
    match = Match(bots, deals, seed=arguments.seed, seatings=seatings, subtract_luck=True)
    luck_seconds.clear()
    start = time.process_time()
    results = run_match(match, jobs=1)
    seconds = time.process_time() - start
    assert results.stopped is None, results.stopped
    margins, lucks = np.array([(margin_of(*s), luck_of(*s)) for s in results.outcomes]).T
    return {
        "as played": (margins + lucks, (seconds - sum(luck_seconds)) / deals),
        "less the luck": (margins, seconds / deals),
    }


luck.luck_of_passes = timed_luck
measure(1, 2)  # Compiles.
resamples = np.random.default_rng(0).integers(arguments.deals, size=(500, arguments.deals))
usual, usual_seconds = None, None
for seatings in (2, *arguments.seatings):
    for name, (margins, seconds) in measure(arguments.deals, seatings).items():
        if usual is None:
            usual, usual_seconds = margins, seconds
        share = margins.var() / usual.var()
        error = (margins[resamples].var(axis=1) / usual[resamples].var(axis=1)).std()
        print(
            f"{seatings} seatings, {name}: margin {margins.mean():+.2f}"
            f" ± {margins.std(ddof=1) / len(margins) ** 0.5:.2f}; {seconds:.3f} s a deal;"
            f" {share:.0%} ± {error:.0%} of the deals,"
            f" {share * seconds / usual_seconds:.0%} of the time",
            flush=True,
        )
