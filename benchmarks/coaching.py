"""How long after a deal's last card its coaching is ready, on a real server.

Run it under `taskset -c 0` for one core. The player chooses cards at random.
"""

import argparse
import random
import statistics
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.clients import Player, http_client
from support.server import Server

ASKS_AHEAD_AT = (8, 10, 12)
"""The tricks in which the page asks."""


def waits(server, deals, asks_ahead, thinking):
    player, rng = Player(server.url), random.Random(0)
    table = player.open(bots=3, rules={"target": 500})
    path = f"/api/tables/{table}/coaching"
    with http_client(server.url, headers=player.headers) as page:
        for deal in range(1, deals + 1):
            while (state := player.wait_for_turn(table))["deal"] == deal:
                trick = state["trick"]
                if asks_ahead and trick >= ASKS_AHEAD_AT[0]:
                    if trick in ASKS_AHEAD_AT:
                        threading.Thread(target=page.get, args=[f"{path}/{deal}"]).start()
                    time.sleep(thinking)
                cards = rng.sample(state["legal"], 1 if trick else 3)
                player.move(table, deal=deal, trick=trick, cards=cards)
                moved_at = time.perf_counter()
            assert player.call("GET", f"{path}/{deal}")["status"] == "ready"
            yield time.perf_counter() - moved_at


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10)
    parser.add_argument("--thinking", type=float, default=1, help="seconds a trick")
    options = parser.parse_args()
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        list(waits(server, 1, False, 0))  # The bots load.
        for asks_ahead, label in ((True, "as the page asks"), (False, "asked only at the end")):
            seconds = list(waits(server, options.deals, asks_ahead, options.thinking))
            print(f"{label}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
