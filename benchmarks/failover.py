"""Three nodes under many stake tables: one dies, one freezes, and each service restarts."""

import argparse
import asyncio
import tempfile
from pathlib import Path

import rig  # noqa: F401
import uvloop

from support.clients import Player
from support.failover import Failover, cluster
from support.server import Server
from support.services import Postgres, Valkey


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--think", type=float, default=1.5, help="a person's mean seconds a move")
    parser.add_argument("--freeze", type=float, default=30, help="seconds")
    parser.add_argument("--limit", type=float, default=3600, help="seconds before giving up")
    options = parser.parse_args()
    tables = [(4 - number % 3, {"stake": 50}) for number in range(options.tables)]
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres(durable=True) as postgres,
        Valkey() as valkey,
        cluster(Path(folder), postgres.new_database(), valkey.url, kind=Server) as nodes,
    ):
        for node in nodes:  # A master at a table that never starts has the node load the bots.
            host = Player(node.url)
            host.wait_for(host.open(bots=1, level="master"), lambda state: not state["preparing"])
        failover = Failover(nodes, postgres, valkey, options.think, options.freeze, settle=5)
        try:
            counts = uvloop.run(asyncio.wait_for(failover.run(tables), options.limit))
        finally:
            for name, seconds in failover.longest_waits().items():
                print(f"longest wait of any table {name}: {seconds:.1f} s")
    for name, count in counts.items():
        print(f"{name}: {count}")
    print("No confirmed move was lost, and none was applied twice.")


if __name__ == "__main__":
    main()
