"""Two people on a quiet site meet, and one who has gone, declines or is silent holds nobody up."""

import pytest

from support.clients import http_client
from support.markup import parse, text_of
from support.seekers import block, seek

QUICK = "/api/quick-match"


@pytest.fixture(autouse=True)
def _nobody_is_waiting(clock):
    clock.advance(13)


def keep_asking(clock, seconds, *people):
    """The last status of each."""
    for _ in range(seconds // 10):
        clock.advance(10)
        statuses = [seek(each) for each in people]
    return statuses


def test_both_are_offered_a_rated_game_and_the_game_with_bots_waits(clock, new_player):
    ana, ben = new_player("Ana"), new_player()
    alone = ana.open(bots=3)
    before = ana.wait_for(alone, lambda state: state["choosing"] == [0])
    assert seek(ana) == "waiting"
    assert keep_asking(clock, 60, ana) == ["waiting"]
    offer = ben.call("PUT", "/api/seeking")
    assert (offer["others"], offer["seconds"]) == ([{"id": ana.id, "name": "Ana"}], 30)
    assert [seek(ana), seek(ana, True), seek(ana), seek(ben)] == [
        "offered",
        "accepted",
        "accepted",
        "offered",
    ]
    assert seek(ben, True) == "ready"
    table = ben.call("POST", QUICK)["id"]
    ben.http.delete("/api/seeking")
    assert seek(ana) == "ready"
    assert ana.call("POST", QUICK)["id"] == table
    clock.advance(10)
    assert ana.state(table)["rated"]
    assert ana.state(alone) | {"now": 0} == before | {"now": 0}
    assert ana.refusal("PUT", "/api/seeking") == (409, "in_a_game")
    assert seek(new_player()) == "waiting"


def test_a_quick_match_is_offered_while_there_is_time_to_sit_and_no_stake(clock, new_player):
    ana = new_player()
    new_player().call("POST", QUICK, stake=10)
    assert seek(ana) == "waiting"
    new_player().call("POST", QUICK)
    assert [seek(ana), seek(ana, True)] == ["offered", "ready"]
    clock.advance(9)
    assert seek(ana) == "waiting"


@pytest.mark.parametrize("other", ["declines", "closes the tab", "never answers"])
def test_an_acceptance_lapses_and_the_search_goes_on(clock, new_player, other):
    ana, ben = new_player(), new_player()
    assert [seek(ana), seek(ben), seek(ana, True)] == ["waiting", "offered", "accepted"]
    if other == "declines":
        assert ben.http.delete("/api/seeking").status_code == 204
    elif other == "closes the tab":
        keep_asking(clock, 20, ana)
    else:
        assert keep_asking(clock, 20, ana, ben) == ["accepted", "offered"]
        assert keep_asking(clock, 10, ana, ben) == ["waiting", "missed"]
    assert seek(ana) == "waiting"
    assert [seek(new_player(), True), seek(ana)] == ["accepted", "offered"]
    assert ana.call("GET", "/api/me/tables") == {"tables": []}


def test_accepting_with_no_offer_promises_nothing(new_player):
    assert [seek(new_player(), True), seek(new_player(), True)] == ["waiting", "accepted"]


def test_blocked_people_are_not_offered_each_other_or_each_other_s_table(new_player):
    ana, ben, cai = (new_player() for _ in range(3))
    block(ana, ben)
    assert [seek(ana), seek(ben), seek(ana)] == ["waiting"] * 3
    for each in (cai, ana):
        each.call("POST", QUICK)
    assert seek(ben, True) == "waiting"


def test_people_count_once_each_and_bots_programs_and_spectators_do_not(server, clock, new_player):
    ana, ben, cai, program, spectator = (new_player() for _ in range(5))
    stranger = http_client(server.url)

    def counts(http=stranger):
        clock.advance(2)
        return tuple(http.get("/api/people").json().values())

    table, _unopened = ana.open(bots=2), cai.open(bots=3)
    program.sit(table, program=True)
    assert counts() == (0, 0)
    assert "playing" not in text_of(parse(stranger.get("/").text).find(".//a[@href='/lobby']"))
    with ana.socket(table) as one, ana.socket(table) as two, program.socket(table) as three:
        with spectator.socket(table) as four:
            for socket in (one, two, three, four):
                socket.next_of("state")
            assert (counts(), counts(ana.http)) == ((1, 0), (0, 0))
        ben.call("POST", QUICK)
        assert counts() == (1, 1)
        assert "1 persona jugando · 1 persona esperando" in stranger.get("/?lang=es").text
        seek(ana)
        assert counts() == (0, 2)
