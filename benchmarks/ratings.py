"""What ratings make of an honest site of ten people, and of schemes to farm them."""

import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.rating_site import SCHEMES, eight_established_friends_who_lose, farmed, ten_people


def main():
    for weeks in (13, 52):
        listed, fits, best = zip(*(ten_people(seed, weeks) for seed in range(30)), strict=True)
        print(
            f"30 sites of ten, {weeks} weeks: all qualify by week {statistics.median(listed):.0f}"
            f" (at worst {max(listed)}); correlation with strength {statistics.mean(fits):.2f};"
            f" the leader gains {statistics.mean(best):.0f}"
        )
    for scheme in (*SCHEMES, eight_established_friends_who_lose):
        print(
            f"{scheme.__name__.replace('_', ' ')}: {farmed(scheme, 20):+.0f} in 20 games,"
            f" {farmed(scheme, 365, days_between=1):+.0f} in one a day for a year"
        )


if __name__ == "__main__":
    main()
