import asyncio

import pytest

from support.classroom import PUPILS, lesson
from support.forked import ForkedServer
from support.stored import sql


@pytest.mark.slow
def test_a_class_behind_one_address_meets_no_refusal(tmp_path):
    with ForkedServer(tmp_path, rate_limits=True, tables_per_player=30) as server:
        asyncio.run(lesson(server.url))
    assert sql(server.settings["database"], "SELECT count(*) FROM analyses") == [(PUPILS,)]
