import asyncio
from collections import Counter

import pytest

from support.bank import Bank
from support.swarm import async_http


def chips(player):
    me = player.call("GET", "/api/me")
    return me["chips"], me["reserved"]


@pytest.mark.parametrize("path", ["/api/tables", "/api/quick-match"])
def test_a_bad_stake_is_refused_by_name_and_moves_no_chips(new_player, path):
    ana = new_player()
    for stake in (-10, 10.5, 7, "ten", True, 10**30):
        assert ana.refusal("POST", path, stake=stake) == (422, "bad_stake")
    assert ana.refusal("POST", path, stake=500) == (409, "not_enough_chips")
    with_rules = ana.refusal("POST", "/api/tables", stake=10, rules={"target": 50})
    assert with_rules == (422, "standard_rules_only")
    assert chips(ana) == (1000, 0)
    assert ana.call("GET", "/api/me/tables") == {"tables": []}
    assert [line["kind"] for line in ana.call("GET", "/api/me/statement")["entries"]] == ["welcome"]


def test_sitting_at_twenty_tables_at_once_never_overdraws(server, new_player):
    hosts, ana = [new_player() for _ in range(4)], new_player()
    tables = [host.open(stake=50) for host in hosts for _ in range(5)]

    async def rush():
        async with async_http() as http:
            paths = [f"{server.url}/api/tables/{table}/seats" for table in tables]
            return await asyncio.gather(*(http.post(path, headers=ana.headers) for path in paths))

    answers = Counter(answer.json().get("code") for answer in asyncio.run(rush()))
    assert answers == {None: 6, "not_enough_chips": 14}
    assert chips(ana) == (100, 900)
    seated = [table for table in tables if ana.state(table)["seat"] == 1]
    assert len(seated) == 6
    for table in seated:
        ana.call("DELETE", f"/api/tables/{table}/seats/1")
    assert chips(ana) == (1000, 0)


def test_the_statement_pages_back_to_the_first_chips(new_player):
    ana, host = new_player(), new_player()
    table = host.open(stake=10)
    for _ in range(26):
        ana.call("DELETE", f"/api/tables/{table}/seats/{ana.sit(table)}")
    first = ana.call("GET", "/api/me/statement")["entries"]
    rest = ana.call("GET", f"/api/me/statement?before={first[-1]['number']}")["entries"]
    assert [line["number"] for line in first + rest] == list(range(53, 0, -1))
    assert [(line["chips"], line["balance"]) for line in rest] == [
        (30, 1000),
        (-30, 970),
        (1000, 1000),
    ]
    assert ana.refusal("GET", f"/api/me/statement?before={2**63}") == (422, "bad_request")


def test_topping_up(server, new_player):
    ana = new_player()
    assert ana.refusal("POST", "/api/me/top-up") == (409, "too_many_chips")
    with Bank(server.database) as bank:
        for stake in (100, 100, 100, 10, 10, 10):
            bank.lose(ana.id, stake)
    assert ana.call("GET", "/api/me")["can_top_up"]
    me = ana.call("POST", "/api/me/top-up")
    assert (me["chips"], me["can_top_up"]) == (1000, False)
