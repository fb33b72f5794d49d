import asyncio
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts.live.cluster.peers import Peers
from hearts.table.refusal import Refusal
from hearts.web import throttle


@pytest.mark.parametrize(
    ("text", "meaning"),
    [("5/second", (5, 1)), ("300/5 seconds", (300, 5)), (" 10 per 2 Minutes ", (10, 120))],
)
def test_a_rate_is_read_as_people_write_it(text, meaning):
    assert throttle.parse_rate(text) == meaning


@pytest.mark.parametrize("text", ["", "5", "fast", "5/0 seconds", "-1/second", "5/fortnight"])
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="write a rate like"):
        throttle.parse_rate(text)


@given(st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from([0, 1, 30, 70])), max_size=40))
def test_each_caller_gets_the_limit_in_each_window_and_no_more(calls):
    async def run(clock):
        limits, allowed = throttle.Throttle(True, Peers("site")), {"a": [], "b": []}
        for who, pause in calls:
            now = clock.monotonic.return_value = clock.monotonic() + pause
            if allowed[who] and now >= allowed[who][0] + 100:
                allowed[who] = []
            try:
                await limits.check("3/100 seconds", "write", who)
            except Refusal:
                assert len(allowed[who]) == 3
            else:
                allowed[who].append(now)
                assert len(allowed[who]) <= 3

    with patch.object(throttle, "time", **{"monotonic.return_value": 0}) as clock:
        asyncio.run(run(clock))
