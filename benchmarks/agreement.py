"""Plays deals of each size at random, under random house rules, in the engine and the kernel."""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.deals import SHAPES
from support.kernel_deals import compare


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=5000)
    deals = parser.parse_args().deals
    for shape in SHAPES:
        reached = sorted(compare(shape, range(deals)).items())
        print(f"{shape}: {deals:,} deals agree;", ", ".join(f"{n} {rule}" for rule, n in reached))


if __name__ == "__main__":
    main()
