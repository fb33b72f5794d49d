"""Kills a real server again and again under many tables, and checks that no move is lost."""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.crashes import play_through_kills
from support.server import Server

LONGEST_RUN_SECONDS = 1800


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--target", type=int, default=100, help="the points that end a game")
    parser.add_argument("--seed", type=int, default=0)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        run = play_through_kills(server, **vars(parser.parse_args()))
        counts = asyncio.run(asyncio.wait_for(run, LONGEST_RUN_SECONDS))
    for name, count in counts.items():
        print(f"{name}: {count:,}")
    print("No confirmed move was lost, and none was applied twice.")


if __name__ == "__main__":
    main()
