"""How often a bot makes the move that any player expects, in generated positions."""

import argparse
import sys
from itertools import islice
from pathlib import Path

from hearts import bots

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.bot_cases import CASES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=["strong", "master"])
    parser.add_argument("--positions", type=int, default=500)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    for name, case in CASES.items():
        positions = list(islice(case(options.seed), options.positions))
        for level in options.levels:
            bot = bots.load(level, seed=options.seed)
            right = sum(bot.choose_card(view) in acceptable for view, acceptable in positions)
            print(f"{name:22}{level:8}{right}/{len(positions)}  {right / len(positions):.1%}")


if __name__ == "__main__":
    main()
