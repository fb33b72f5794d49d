"""Sets the bots' moves and processor time, for four players, beside those of another checkout.

Each checkout runs in its own process. They take short turns, so that both meet the same load.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from decisions import views

from hearts import View, bots
from hearts.bots.strong import warm_up
from hearts.kernel.random_deals import play_randomly, shuffled

TURNS = 100
EVERY = {"kernel": 1, "easy": 1, "casual": 1, "strong": 1, "master": 12}


def moves(level: str, positions: list[View], seed: int) -> list[str]:
    if level == "kernel":
        play_randomly(deals := shuffled(4096, rng := np.random.default_rng(seed)), rng)
        return [plays.tobytes().hex() for plays in deals["plays"][:5]]
    bot = bots.load(level, seed=seed)
    return ["".join(bot.choose_pass(v)) if v.is_passing else bot.choose_card(v) for v in positions]


def answer() -> None:
    warm_up()
    positions = views(TURNS)
    moves("kernel", [], 0)
    for line in sys.stdin:
        level, turn = json.loads(line)
        began = time.process_time()
        made = moves(level, positions[turn :: TURNS * EVERY[level]], turn)
        print(json.dumps([made, time.process_time() - began]), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    roots = parser.parse_args().checkout.resolve(), Path(__file__).parents[1].resolve()
    command = [sys.executable, "-c", "import against_checkout; against_checkout.answer()"]
    with ExitStack() as stack:
        sides = [
            stack.enter_context(
                subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                    cwd=Path(__file__).parent,
                    env=os.environ | {"PYTHONPATH": str(root / "src")},
                )
            )
            for root in roots
        ]
        for level in EVERY:
            seconds, alike = np.zeros((2, TURNS)), Counter()
            for turn in range(TURNS):
                made = {}
                for index in (turn % 2, 1 - turn % 2):
                    print(json.dumps([level, turn]), file=sides[index].stdin, flush=True)
                    made[index], seconds[index, turn] = json.loads(sides[index].stdout.readline())
                alike.update(old == new for old, new in zip(made[0], made[1], strict=True))
            changes = 100 * (seconds[1] - seconds[0]) / seconds[0].mean()
            print(
                f"{level:8}{alike[True]:6,} of {alike.total():,} alike, time "
                f"{changes.mean():+.1f}% ± {changes.std(ddof=1) / TURNS**0.5:.1f}"
            )


if __name__ == "__main__":
    main()
