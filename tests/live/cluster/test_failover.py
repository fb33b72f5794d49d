"""The short form of benchmarks/failover.py."""

import asyncio

from support.failover import Failover, cluster
from support.services import Postgres, Valkey


def test_no_move_or_chip_is_lost_when_nodes_and_services_fail_in_turn(tmp_path):
    tables = [(4, {"stake": 10})] * 2 + [(2, {"level": "easy"}), (1, {"level": "easy"})]
    with (
        Postgres() as postgres,
        Valkey() as valkey,
        cluster(tmp_path, postgres.new_database(), valkey.url) as nodes,
    ):
        run = Failover(nodes, postgres, valkey, think=0.15, freeze=3, settle=0.3).run(tables)
        counts = asyncio.run(asyncio.wait_for(run, 600))
    assert counts["games ended"] == 4
    assert counts["tables in play after the last fault"] >= 2
    assert "Stake tables: 2 (2 settled)" in counts["hearts audit"]
