import asyncio

from support.forked import ForkedServer
from support.settlements import settle_through_kills


def test_every_game_is_settled_once_through_kills(tmp_path):
    with ForkedServer(tmp_path) as server:
        counts = asyncio.run(asyncio.wait_for(settle_through_kills(server, 12, 2), 300))
    assert (counts["games settled exactly once"], counts["kills"]) == (12, 2)
    assert counts["games cut off by a kill"]
    assert counts["leavers"]
