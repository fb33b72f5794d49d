"""Live tournaments, through the API of a real server."""

import pytest

from hearts.engine.record import Record
from support.clients import play
from support.tournaments import Event, play_at, totals_afresh


def from_records(event, reader):
    """The tables of every round as `totals_afresh` takes them, with their cards."""
    found, rounds, cards = event.read(), [], []
    for number in range(1, found["round"] + 1):
        tables, dealt = [], []
        for table in event.read(reader, f"/rounds/{number}")["tables"]:
            game = Record.from_dict(reader.call("GET", f"/api/tables/{table['id']}/record")).game
            tables.append(([seat["id"] for seat in table["seats"]], game.scores))
            dealt.append(tuple(deal.dealt for deal in game.deals))
        if found["duplicate"]:
            deals = range(1, found["deals"] + 1)
            compared = [event.read(reader, f"/rounds/{number}/deals/{n}")["plays"] for n in deals]
            unseen = {play["number"] for play in compared[0] if play["unseen"]}
            tables += [
                ([], [p["scores"] for plays in compared for p in plays if p["number"] == each])
                for each in unseen
            ]
        rounds.append(tables)
        cards.append(dealt)
    return rounds, cards


@pytest.mark.parametrize("duplicate", [False, True])
def test_five_play_two_rounds_and_the_standings_follow_from_the_records(
    new_player, clock, duplicate
):
    organiser, five = new_player(), [new_player() for _ in range(5)]
    event = Event(organiser, five, rounds=2, deals=1, duplicate=duplicate)
    assert {each["place"] for each in event.read()["standings"]} == {1}

    started = event.order("start")
    assert (started["phase"], started["round"], started["table"]) == ("playing", 1, None)
    assert [sum(bool(s["id"]) for s in table["seats"]) for table in started["tables"]] == [3, 2]
    event.play_round(*five)
    event.wait_for(clock, round=2)
    clock.advance_until(lambda: all(map(event.table_of, five)), 0.5)
    event.play_round(*five)
    over = event.wait_for(clock, phase="over")

    rounds, cards = from_records(event, organiser)
    assert [len(tables) for tables in rounds] == ([4, 4] if duplicate else [2, 2])
    assert len({each for dealt in cards for each in dealt}) == (2 if duplicate else 4)
    expected = totals_afresh(rounds, [each.id for each in five], duplicate)
    assert event.scores() == pytest.approx(expected, abs=0.0051)
    scores = [each["score"] for each in over["standings"]]
    assert scores == sorted(scores, reverse=duplicate)
    assert [each["place"] for each in over["standings"]] == [scores.index(s) + 1 for s in scores]
    sheet = event.read(part=f"/entries/{five[0].id}")
    opened = sum(deal["score"] for each in sheet["rounds"] for deal in each["deals"])
    assert opened == pytest.approx(sheet["score"], abs=0.011)


@pytest.mark.parametrize(
    ("rules", "people"), [({"players": 3}, 4), ({"players": 5}, 2), ({"partners": True}, 2)]
)
def test_three_five_and_partners(new_player, clock, rules, people):
    entrants = [new_player() for _ in range(people)]
    event = Event(entrants[0], entrants, rounds=1, deals=1, duplicate=True, rules=rules)
    tables = event.order("start")["tables"]
    assert {len(table["seats"]) for table in tables} == {rules.get("players", 4)}
    event.play_round(*entrants)
    event.wait_for(clock, phase="over")
    expected = totals_afresh(from_records(event, entrants[0])[0], event.scores(), True)
    assert event.scores() == pytest.approx(expected, abs=0.0051)
    if "partners" in rules:
        taken = [number for number, seat in enumerate(tables[0]["seats"]) if seat["id"]]
        assert sum(taken) % 2 == 1, "two alone would always tie as partners"


def test_an_absentee_keeps_the_score_and_sits_out_until_back_and_a_latecomer_gains_nothing(
    new_player, clock
):
    ana, ben, eva = new_player(), new_player(), new_player()
    event = Event(ana, [ana, ben], rounds=3, deals=1, clock=15, rules={"passing": "none"})
    first = event.order("start")["table"]
    event.order("pause")
    assert event.enter(eva)["table"] is None
    while not any(seat["away"] for seat in ana.state(first)["seats"]):
        if (state := ana.state(first))["legal"]:
            ana.move(first, deal=1, trick=state["trick"], cards=state["legal"][:1])
        else:
            clock.advance(8)
    points = play(first, ana)["totals"]
    assert event.read(ben)["status"] == "absent"
    assert event.scores() == {
        ana.id: points[ana.state(first)["seat"]],
        ben.id: points[ben.state(first)["seat"]],
        eva.id: max(points),
    }

    clock.advance(5)
    assert (event.read()["round"], event.read()["paused"]) == (1, True)
    second = event.order("resume")
    assert {seat["id"] for seat in second["tables"][0]["seats"]} == {ana.id, eva.id, None}
    assert event.enter(ben)["status"] == "in"
    event.play_round(ana, eva)
    clock.advance_until(lambda: event.table_of(ben), 0.5)
    assert new_player().refusal("POST", f"{event.path}/entries") == (409, "last_round_drawn")
    missed = event.read(part=f"/entries/{ben.id}")["rounds"][1]
    assert (missed["missed"], missed["score"]) == (True, max(ana.state(second["table"])["totals"]))
    event.order("finish")


def test_it_starts_on_time_and_has_a_break_that_the_organiser_can_cut_short(new_player, clock):
    ana, ben = new_player(), new_player()
    event = Event(ana, [ana], starts=clock.now + 5000, deals=1, pace="fast")
    assert ana.refusal("POST", f"{event.path}/start") == (409, "too_few_entrants")
    clock.advance(10)
    assert event.read()["phase"] == "waiting"
    table = event.enter(ben)["table"]
    for player in (ana, ben):
        player.call("DELETE", f"/api/tables/{table}/seats/{player.state(table)['seat']}")
    assert (event.read(ben)["status"], event.table_of(ben)) == ("absent", None)
    clock.advance(1)
    event.enter(ben)
    resting = clock.advance_until(lambda: (it := event.read())["next_round_at"] and it)
    assert 10_000 <= resting["next_round_at"] - resting["now"] <= 12_000
    assert [seat["id"] for seat in event.order("start")["tables"][0]["seats"] if seat["id"]] == [
        ben.id
    ]
    event.order("finish")


def test_removing_withdrawing_and_ending_early(new_player, clock):
    organiser, (ana, ben, eva, leo) = new_player(), (new_player() for _ in range(4))
    event = Event(organiser, [ana, ben, eva, leo], rounds=2, deals=3)
    assert len(leo.call("DELETE", f"{event.path}/entries/{leo.id}")["standings"]) == 3
    table = event.order("start")["tables"][0]["id"]
    seat = {each: each.state(table)["seat"] for each in (ana, ben, eva)}
    for action in ("start", "pause", "resume", "finish"):
        assert ana.refusal("POST", f"{event.path}/{action}") == (403, "not_organiser")
    assert ana.refusal("DELETE", f"{event.path}/entries/{ben.id}") == (403, "not_organiser")
    assert ana.refusal("PATCH", f"/api/tables/{table}", clock=None) == (403, "not_host")
    assert ana.refusal("GET", f"/api/tables/{table}/hint") == (403, "hints_not_allowed")

    organiser.call("DELETE", f"{event.path}/entries/{ben.id}")
    eva.call("DELETE", f"{event.path}/entries/{eva.id}")
    seats = ana.state(table)["seats"]
    assert (seats[seat[ben]]["bot"], seats[seat[eva]]["away"]) == ("casual", True)
    assert ben.state(table)["hand"] == []
    assert ben.refusal("POST", f"{event.path}/entries") == (403, "removed_from_tournament")

    play_at({ana: table}, deals=1)
    points = ana.state(table)["scores"][0]
    over = event.order("finish")
    assert (over["phase"], ana.state(table)["phase"]) == ("over", "closed")
    assert event.scores() == {ana.id: points[seat[ana]], eva.id: points[seat[eva]]}
    assert event.order("finish")["version"] == over["version"]
    assert leo.refusal("POST", f"{event.path}/entries") == (409, "tournament_over")


def test_a_deal_counts_once_every_table_has_played_it(new_player):
    entrants = [new_player() for _ in range(4)]
    event = Event(entrants[0], entrants, rounds=1, deals=2, rules={"players": 3})
    first = event.order("start")["tables"][0]
    event.play_round(*(each for each in entrants if event.table_of(each) == first["id"]))
    assert set(event.scores().values()) == {0}
    assert {each["played"] for each in event.order("finish")["standings"]} == {0}


def test_a_rematch_of_its_table_is_an_ordinary_game(new_player):
    ana, ben = new_player(), new_player()
    event = Event(ana, [ana], rounds=1, deals=1)
    event.enter(ben, program=True)
    table = event.order("start")["table"]
    assert ana.state(table)["seats"][ben.state(table)["seat"]]["program"]
    event.play_round(ana, ben)
    options = ana.state(ana.call("POST", f"/api/tables/{table}/rematch")["id"])["options"]
    assert (options["origin"], options["rules"]["target"], "deals" in options) == (
        "shuffle",
        100,
        False,
    )
