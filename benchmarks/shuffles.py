"""A chi-squared test of card against seat, over a million of the server's shuffles."""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.fairness import DEGREES_OF_FREEDOM, card_against_seat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shuffles", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    statistic, chance = card_against_seat(options.shuffles, options.seed)
    print(f"{options.shuffles:,} shuffles: chi-squared {statistic:.1f}", end=" ")
    print(f"with {DEGREES_OF_FREEDOM} degrees of freedom, p = {chance:.3f}")
    if not 0.001 < chance < 0.999:
        sys.exit("That is too uneven, or too even, for a fair shuffle.")


if __name__ == "__main__":
    main()
