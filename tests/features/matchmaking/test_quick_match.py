"""Nobody loses a seat between learning a table's commitment and bringing randomness for it."""

import asyncio
from contextlib import closing

import pytest

from hearts.store import log
from hearts.store.database import Database
from support.seekers import ask, offer, seat_a_crowd

PATH = "/api/quick-match"


@pytest.fixture(autouse=True)
def _nobody_is_waiting(clock):
    clock.advance(10)
    clock.advance(3)


def seats(player, table):
    """Each seat's player or bot, and "held" for one that is only held."""
    shown = player.state(table)["seats"]
    return [seat and ("held" if seat["held"] else seat["id"] or seat["bot"]) for seat in shown]


def test_a_crowd_is_seated_by_its_second_call_under_the_commitment_that_deals(server, new_player):
    seated = seat_a_crowd([new_player() for _ in range(30)])
    assert len({(seat["id"], seat["seat"]) for _, seat in seated}) == 30
    assert len({seat["id"] for _, seat in seated}) == 8
    with closing(Database(server.settings["database"])) as database:
        for made, seat in seated:
            table = asyncio.run(database.read(log.replay, seat["id"]))
            assert table.commitment == made["commitment"]
            assert table.seats[seat["seat"]].randomness == made["randomness"]
            assert (table.stage == "started") == (len(table.people) == 4)


def test_a_seat_held_as_the_countdown_ends_is_kept_a_little_longer(clock, new_player):
    ana, ben, cai = (new_player() for _ in range(3))
    table = ana.call("POST", PATH)["id"]
    clock.advance(9.9)
    bens, cais = ask(ben), ask(cai)
    clock.advance(2.9)
    assert ben.call("POST", PATH, **bens)["id"] == table
    assert seats(ana, table) == [ana.id, ben.id, "held", "casual"]
    clock.advance(0.1)
    assert seats(ana, table) == [ana.id, ben.id, "casual", "casual"]
    assert ben.call("POST", PATH, **bens) == {"id": table, "url": f"/tables/{table}", "seat": 1}
    assert cai.refusal("POST", PATH, **cais) == (409, "bad_ticket")
    assert cai.call("POST", PATH, **ask(cai))["id"] != table


def test_a_seat_that_is_never_taken_up_delays_nobody_beyond_the_countdown(clock, new_player):
    ana, ben = new_player(), new_player()
    table = ana.call("POST", PATH)["id"]
    for _ in range(3):
        ask(ben)
    assert seats(ana, table) == [ana.id, "held", None, None]
    clock.advance(10)
    assert seats(ana, table) == [ana.id, "casual", "casual", "casual"]


def test_one_who_brings_no_commitment_after_all_takes_the_seat_held_for_them(new_player):
    table = new_player().call("POST", PATH)["id"]
    ask(ben := new_player())
    assert ben.call("POST", PATH) == {"id": table, "url": f"/tables/{table}", "seat": 1}


def test_leaving_works_when_a_later_table_is_taking_the_seekers(new_player):
    ana, ben, cai, dee, eli = (new_player() for _ in range(5))
    table, _, _ = (person.call("POST", PATH)["id"] for person in (ana, ben, cai))
    dees = ask(dee)
    assert eli.call("POST", PATH)["id"] != table
    ben.call("DELETE", f"/api/tables/{table}/seats/1")
    dee.call("POST", PATH, **dees)
    assert seats(ana, table) == [ana.id, "casual", cai.id, dee.id]
    assert ana.state(table)["phase"] == "passing"


def test_no_seat_is_held_for_someone_who_cannot_pay(new_player):
    ana, ben = new_player(), new_player()
    table = ana.call("POST", PATH, stake=100)["id"]
    bens = ask(ben, stake=100)
    for _ in range(3):
        ben.open(stake=100)
    for made in (bens, offer(ben.call("POST", "/api/commitments") | {"stake": 100})):
        assert ben.refusal("POST", PATH, **made) == (409, "not_enough_chips")
        assert seats(ana, table) == [ana.id, None, None, None]


def test_a_commitment_opens_no_table_but_a_quick_match_at_that_stake(new_player):
    ana, ben = new_player(), new_player()
    for table in (ana.open(), ana.call("POST", PATH, stake=10)["id"]):
        made = offer({"commitment": ana.state(table)["commitment"]})
        assert ben.refusal("POST", PATH, **made) == (409, "bad_ticket")
        assert seats(ana, table) == [ana.id, None, None, None]
