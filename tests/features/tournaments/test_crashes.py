"""A tournament goes on when its server is killed, alone or among others."""

import asyncio

from support.failover import cluster
from support.field import Field
from support.forked import ForkedServer

SMALL = {"programs": 6, "rounds": 2, "deals": 1, "comings": 1, "think": 0.02, "poll": 0.1}


def run(servers):
    field = asyncio.run(asyncio.wait_for(Field(servers, **SMALL).run(), 120))
    assert (field.kills, [len(tables) for tables in field.tables.values()]) == (2, [2, 2])


def test_on_one_server(tmp_path):
    with ForkedServer(tmp_path) as server:
        run([server])


def test_on_two_nodes_that_both_direct_it(tmp_path, postgres, valkey):
    with cluster(tmp_path, postgres.new_database(), valkey.url, 2) as nodes:
        run(nodes)
