"""A block keeps two people from one table among strangers, whoever made it and whoever is first."""

from itertools import combinations

import pytest

from hearts.accounts import blocks
from hearts.table.refusal import Refusal
from support.bank import Bank
from support.seekers import ask, block, seat_a_crowd

QUICK = "/api/quick-match"


@pytest.fixture(autouse=True)
def _nobody_is_waiting(clock):
    clock.advance(13)


def people(player, table):
    return [seat["id"] for seat in player.state(table)["seats"] if seat and seat["id"]]


def test_blocks_are_listed_exported_lifted_and_deleted_with_either_player(new_player, clock):
    ana, ben, cai = new_player(), new_player("<b>Ben</b>"), new_player("Cai")
    for other in (ben, ben, cai):
        block(ana, other)
        clock.advance(1)
    listed = ana.call("GET", "/api/me/blocks")["blocks"]
    assert [(each["id"], each["name"]) for each in listed] == [(cai.id, "Cai"), (ben.id, ben.name)]
    assert ana.call("GET", "/api/me/export")["blocks"] == listed
    assert "&lt;b&gt;Ben" in ana.http.get("/profile").text
    assert ben.call("GET", "/api/me/export")["blocks"] == []
    assert ben.id not in ben.http.get(f"/players/{ana.id}").text

    assert ana.http.delete(f"/api/me/blocks/{cai.id}").status_code == 204
    block(ben, cai)
    assert ben.http.post("/api/me/delete", json={}).is_success
    assert ana.call("GET", "/api/me/blocks") == {"blocks": []}


def test_a_bad_block_is_refused(new_player):
    ana = new_player()
    assert ana.refusal("PUT", f"/api/me/blocks/{ana.id}") == (422, "own_block")
    for nobody in ("nobody", "%00"):
        assert ana.refusal("PUT", f"/api/me/blocks/{nobody}") == (404, "unknown_player")


def test_there_is_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "MOST", 1)
    with Bank(tmp_path / "hearts.db") as bank:
        ana, ben, cai = bank.guests(3)
        for _ in range(2):
            bank.write(blocks.add, ana, ben, 1)
        with pytest.raises(Refusal, match="too_many_blocks"):
            bank.write(blocks.add, ana, cai, 1)


@pytest.mark.parametrize("by_the_first", [True, False])
def test_quick_match_gives_the_second_bots_and_keeps_the_first_waiting(new_player, by_the_first):
    ana, ben, cai = (new_player() for _ in range(3))
    block(*((ana, ben) if by_the_first else (ben, ana)))
    table = ana.call("POST", QUICK)["id"]
    bens = ben.call("POST", QUICK, **ask(ben))["id"]
    assert (people(ben, bens), ben.state(bens)["phase"]) == ([ben.id], "passing")
    assert cai.call("POST", QUICK)["id"] == table
    assert people(ana, table) == [ana.id, cai.id]


def test_a_block_made_while_a_seat_is_held_is_obeyed(new_player):
    ana, ben, cai = (new_player() for _ in range(3))
    table = ana.call("POST", QUICK)["id"]
    ask(ben)
    block(cai, ben)
    assert cai.call("POST", QUICK)["id"] != table
    block(ana, ben)
    assert ben.call("POST", QUICK)["id"] != table
    assert ana.state(table)["seats"][1:] == [None] * 3


def test_a_crowd_with_blocks_is_all_seated_and_no_pair_together(new_player):
    crowd = [new_player() for _ in range(12)]
    for one, other in combinations(crowd[:5], 2):
        block(one, other)
    tables = [seat["id"] for _, seat in seat_a_crowd(crowd)]
    assert len(set(tables[:5])) == 5
    assert all(each.id in people(each, table) for each, table in zip(crowd, tables, strict=True))


def test_a_public_table_is_hidden_and_refused_but_a_private_one_is_not(new_player):
    ana, ben, cai = (new_player() for _ in range(3))
    public, private = ana.open(public=True), ana.open()

    def sees(player):
        return public in [each["id"] for each in player.call("GET", "/api/tables")["tables"]]

    block(ana, ben)
    assert (sees(ben), sees(cai)) == (False, True)
    assert ben.refusal("POST", f"/api/tables/{public}/seats") == (409, "kept_apart")
    assert ben.sit(private) == 1
    ana.http.delete(f"/api/me/blocks/{ben.id}")
    assert (sees(ben), ben.sit(public)) == (True, 1)
