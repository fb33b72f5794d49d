"""How long a reader waits for a review from a real server, with a new worker and a waiting one.

Run it under `taskset -c 0` for one core. It reads the worker's CPU time from /proc, so needs Linux.
"""

import argparse
import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from hearts.bots.strong import warm_up

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.clients import Player, play
from support.reviews import children, status_of, worked_out
from support.server import Server


def worker_cpu_seconds(server: Server) -> float:
    ticks = sum(int(field) for pid in children(server) for field in status_of(pid)[11:13])
    return ticks / os.sysconf("SC_CLK_TCK")


def measure(server: Server, player: Player, path: str, label: str) -> None:
    began, cpu_before = time.monotonic(), worker_cpu_seconds(server)
    total = player.call("GET", path)["total"]
    for wanted in sorted({1, total}):
        worked_out(
            lambda n=wanted: player.call("GET", f"{path}?after={total}")["done"] >= n or None
        )
        wall, cpu = time.monotonic() - began, worker_cpu_seconds(server) - cpu_before
        print(f"{label}, {wanted} of {total} deals: {wall:.1f} s, {cpu:.1f} s of the worker's CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", type=int, default=100, help="the score that ends the game")
    target = parser.parse_args().target
    warm_up()  # Fills the compiler's cache, as a server does when it starts.
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        player = Player(server.url)
        table = player.open(bots=3, rules={"target": target})
        play(table, player)
        for seat, label in enumerate(("new worker", "waiting worker")):
            measure(server, player, f"/api/tables/{table}/review/{seat}", label)


if __name__ == "__main__":
    main()
