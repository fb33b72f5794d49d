"""Tournaments at your own pace, challenges, and what all tournaments share."""

import pytest

from support.clients import first_choice, http_client, refused
from support.stored import hearts
from support.tournaments import Event, play_at


def last_choice(player, table):
    """Another way to play the first deal."""
    while not (state := player.wait_for(table, lambda s: s["legal"] or s["scores"]))["scores"]:
        player.move(table, **first_choice({**state, "legal": state["legal"][::-1]}))


def test_everyone_has_one_attempt_at_the_same_deals_against_the_same_moves(new_player):
    ana, ben, eva = new_player(), new_player(), new_player()
    event = Event(ana, [ana, ben, eva], format="own_pace", deals=2, level="easy")
    tables = {each: event.table_of(each) for each in (ana, ben, eva)}
    assert ana.refusal("POST", f"/api/tables/{tables[ana]}/take-back")[0] == 403
    last_choice(ben, tables[ben])
    assert ana.refusal("GET", f"{event.path}/rounds/1/deals/1") == (403, "cards_hidden")
    assert event.read(ana, f"/entries/{ben.id}")["rounds"][0]["deals"] == []
    play_at({ana: tables[ana], ben: tables[ben]})

    one, other = (ana.call("GET", f"/api/tables/{tables[p]}/record")["deals"] for p in (ana, ben))
    assert one[0] != other[0]
    assert one[1] == other[1]
    totals = {each.id: each.state(tables[each])["totals"][0] for each in (ana, ben)}
    assert event.scores() == {**totals, eva.id: None}
    assert event.read()["standings"][-1]["id"] == eva.id
    assert event.enter(ana)["table"] is None
    compared = event.read(ben, "/rounds/1/deals/1")
    assert [play["seats"][0]["id"] for play in compared["plays"]] == [ben.id, ana.id]
    assert [len(play["play"]["tricks"]) for play in compared["plays"]] == [13, 13]
    assert compared["plays"][0]["play"]["score"] == ben.state(tables[ben])["scores"][0][0]

    event.order("finish")
    assert (eva.state(tables[eva])["phase"], event.scores()[eva.id]) == ("closed", 52)


def test_giving_up_costs_every_point_and_earns_no_second_attempt(new_player):
    ana = new_player()
    event = Event(ana, [ana], format="own_pace", deals=3)
    table = event.play_round(ana, deals=1)[ana]
    ana.call("DELETE", f"{event.path}/entries/{ana.id}")
    again = event.enter(ana)
    assert again["table"] is None
    assert again["standings"][0]["score"] == ana.state(table)["scores"][0][0] + 52


def test_as_duplicate_bots_out_of_sight_make_up_four(new_player, clock):
    ana = new_player()
    event = Event(ana, [ana], format="own_pace", deals=1, duplicate=True)
    event.play_round(ana)
    clock.advance(0)
    own, *others = event.read(ana, "/rounds/1/deals/1")["plays"]
    assert [play["unseen"] for play in others] == [True] * 3
    mean = sum(play["scores"][0] for play in others) / 3
    assert event.scores() == {ana.id: round(mean - own["scores"][0], 2)}


def test_it_opens_and_ends_on_time_and_a_deal_is_compared_as_soon_as_it_is_played(
    new_player, clock
):
    ana = new_player()
    times = {"starts": clock.now + 3000, "ends": clock.now + 90_000}
    event = Event(ana, [ana], format="own_pace", deals=2, pace="fast", **times)
    assert (event.read()["phase"], event.table_of(ana)) == ("waiting", None)
    clock.advance(3)
    table = event.table_of(ana)
    while not (state := ana.state(table))["scores"]:
        ana.move(table, **first_choice(state)) if state["legal"] else clock.advance(1)
    assert state["phase"] == "scoring"
    assert event.read(ana, "/rounds/1/deals/1")["plays"][0]["scores"] == state["scores"][0]
    ana.call("PATCH", event.path, ends=clock.now + 4000)
    clock.advance(4)
    assert (event.read()["phase"], event.scores()) == ("over", {ana.id: state["totals"][0] + 26})


def test_one_tap_challenges_a_friend_to_the_same_four_deals(new_player):
    ana, ben = new_player("Ana"), new_player()
    made = ana.call("POST", "/api/challenges", pace="instant")
    entered = ben.call("POST", f"/api/tournaments/{made['id']}/entries")
    assert (entered["name"], entered["deals"], entered["url"]) == (
        "Ana’s challenge",
        4,
        made["url"],
    )
    assert entered["ends"] - entered["starts"] == 7 * 24 * 3600 * 1000
    assert ben.state(entered["table"])["hand"] == ana.state(made["table"])["hand"] != []
    assert [each["id"] for each in ben.call("GET", "/api/tournaments")["tournaments"]] == [
        made["id"]
    ]


def test_export_deletion_and_bans(server, new_player):
    ana, ben, eva = new_player("Ana"), new_player("Ben"), new_player("Eva")
    event = Event(ana, [ana, ben, eva], format="own_pace", deals=1)
    tables = event.play_round(ana, ben)
    (exported,) = ana.call("GET", "/api/me/export")["tournaments"]
    assert (exported["organiser"], exported["tables"]) == (True, [tables[ana]])
    assert exported["score"] == event.scores()[ana.id]

    assert hearts("ban", eva.id, "--database", server.database).returncode == 0
    assert ana.http.post("/api/me/delete").status_code == 204
    left = event.read(ben)
    assert (left["organiser"], {each["name"] for each in left["standings"]}) == (
        None,
        {"Anon", "Ben"},
    )


def test_a_clubs_event_is_for_its_members_and_counts_in_its_season(server, new_player, clock):
    ana, ben, eva, stranger = (new_player() for _ in range(4))
    club = ana.call("POST", "/api/clubs", name="Los Lunes", rules={"passing": "none"})
    for member in (ben, eva):
        member.call("POST", f"/api/clubs/{club['id']}/members", invite=club["invite"])
    asked = {"name": "Cup", "club": club["id"]}
    assert ben.refusal("POST", "/api/tournaments", **asked) == (403, "not_club_organiser")
    event = Event(ana, [ana, ben, eva], club=club["id"], rounds=1, deals=1)
    assert stranger.refusal("POST", f"{event.path}/entries") == (403, "not_member")
    assert refused(http_client(server.url).get(event.path)) == (403, "not_member")

    ana.http.delete(f"/api/clubs/{club['id']}/members/{eva.id}").raise_for_status()
    started = event.order("start")
    assert started["rules"]["passing"] == "none"
    assert {seat["id"] for seat in started["tables"][0]["seats"]} == {ana.id, ben.id, None}
    event.play_round(ana, ben)
    event.wait_for(clock, phase="over")
    season = ana.call("GET", f"/api/clubs/{club['id']}")["standings"]
    assert {each["id"]: each["games"] for each in season} == {ana.id: 1, ben.id: 1}

    ana.http.delete(f"/api/clubs/{club['id']}").raise_for_status()
    assert event.read(ben)["club"] is None
    assert stranger.refusal("GET", event.path) == (403, "not_member")


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"name": " "}, "bad_tournament_name"),
        ({"name": "x" * 61}, "bad_tournament_name"),
        ({"deals": 21}, "bad_request"),
        ({"rounds": 0}, "bad_request"),
        ({"format": "own_pace", "rounds": 2}, "bad_request"),
        ({"level": "master"}, "bad_request"),
        ({"zone": "../../etc/passwd"}, "bad_request"),
        ({"starts": "soon"}, "bad_request"),
        ({"starts": "0001-01-01T00:00+14:00"}, "bad_start"),
        ({"starts": "9999-12-31T23:59"}, "bad_start"),
        ({"format": "own_pace", "ends": "2040-06-01"}, "bad_end"),
        ({"format": "own_pace", "starts": "2040-03-05", "ends": "2040-03-04"}, "bad_end"),
        ({"weekly": True}, "weekly_needs_start"),
        ({"rules": {"players": 3, "partners": True}}, "bad_rules"),
        ({"club": "\0"}, "unknown_club"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(new_player, asked, code):
    assert new_player().refusal("POST", "/api/tournaments", **{"name": "Cup", **asked})[1] == code
