"""Kills a real server as it settles stake games, and checks every chip."""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.server import Server
from support.settlements import settle_through_kills

LONGEST_RUN_SECONDS = 3600


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--kills", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if not 1 <= options.kills <= options.games // 4:
        parser.error("give at least one kill, and at least four games for each")
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        run = settle_through_kills(server, **vars(options))
        counts = asyncio.run(asyncio.wait_for(run, LONGEST_RUN_SECONDS))
    for name, count in sorted(counts.items()):
        print(f"{name}: {count:,}")
    print("Every balance is right, nothing stays reserved, and `hearts audit` passes.")


if __name__ == "__main__":
    main()
