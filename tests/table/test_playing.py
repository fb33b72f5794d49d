from dataclasses import replace

import pytest

from hearts import Rules
from hearts.table import commands as cmd
from hearts.table.events import Dealt
from hearts.table.refusal import Refusal
from hearts.table.schedule import clock, next_task
from support.deals import hands_with
from support.simulation import Simulation


def refusal(sim, command):
    with pytest.raises(Refusal) as refused:
        sim.do(command)
    return refused.value.code


def test_a_repeat_changes_nothing_and_another_move_is_refused():
    sim = Simulation(4)
    move, hand = sim.move(), sim.state()["hand"]
    sim.do(move)
    assert sim.do(replace(move, cards=[card.lower() for card in reversed(move.cards)])) == []
    assert refusal(sim, replace(move, cards=hand[-3:])) == "already_decided"
    assert sim.finish().do(move) == []


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"deal": 2}, "not_your_turn"),
        ({"deal": -1}, "not_your_turn"),
        ({"trick": -1}, "not_your_turn"),
        ({"trick": 10**30}, "not_your_turn"),
        ({"seat": 1}, "not_your_turn"),
        ({"cards": []}, "play_one_card"),
        ({"cards": ["2C", "3C"]}, "play_one_card"),
        ({"cards": ["ZZ"]}, "bad_card"),
        ({"cards": ["AS"]}, "card_not_held"),
        ({"cards": ["3C"]}, "must_lead_two_of_clubs"),
    ],
)
def test_a_bad_move_is_refused_by_name(change, code):
    sim = Simulation(1, 3, history=[Dealt(hands_with(), "none")])
    assert sim.state()["barred"] == "must_lead_two_of_clubs"
    assert refusal(sim, replace(sim.move(), **change)) == code


def test_a_game_alone_against_bots_waits_for_ever():
    sim = Simulation(1, 3)
    while sim.wait():
        pass
    assert (sim.state()["choosing"], sim.state()["clock"]) == ([0], None)


def test_the_clock_starts_after_the_pause_and_is_longer_for_the_pass():
    sim = Simulation(4, clock=15)
    starts, ends = clock(sim.table)
    assert (starts > sim.now, ends - starts) == (True, 30)
    sim.play_until(lambda table: table.phase == "playing")
    starts, ends = clock(sim.table)
    assert (starts > sim.now, ends - starts) == (True, 15)
    assert clock(sim.table, not_before=9000) == (9000, 9015)


def test_after_two_timeouts_a_bot_stands_in_until_the_player_is_back():
    sim, movers = Simulation(2, 2, clock=15), []
    while len(movers) < 4:
        before = sim.now
        sim.do(sim.move("ben")) if sim.state("ben")["legal"] else sim.wait()
        if (event := sim.state()["events"][0]).get("seat") == 0 and "by" in event:
            movers.append((event["by"], sim.now - before > 10))
    assert movers == [("clock", True), ("clock", True), ("stand_in", False), ("stand_in", False)]
    assert sim.state("ben")["seats"][0]["away"]

    sim.play_until(lambda table: table.deciding == [0] and not table.is_playing_out)
    on_its_way = next_task(sim.table).job.move(sim.move().cards)
    sim.do(cmd.ComeBack("ana"))
    assert sim.do(on_its_way) == []
    assert next_task(sim.table).job.by == "clock"


def test_a_timeout_that_comes_early_is_ignored():
    sim = Simulation(4, clock=15)
    assert sim.do(replace(sim.move(), by="clock")) == []


def test_a_bots_pause_does_not_depend_on_its_cards():
    pauses = {}
    for secret in "abcde":
        sim = Simulation(1, 3, secret=secret, rules=Rules(target=1))
        while not sim.table.is_finished and not sim.table.is_playing_out:
            if task := next_task(sim.table):
                moment = (sim.table.phase, len(sim.table.deal.plays))
                pauses.setdefault(moment, set()).add(round(task.due - sim.table.moved_at, 6))
            sim.step()
    assert {len(lengths) for lengths in pauses.values()} == {1}


@pytest.mark.parametrize("jack_counts", [False, True])
def test_once_no_points_are_left_the_rest_is_played_unasked(jack_counts):
    played_out = 0
    for secret in "abcdefghijklmnopqrst":
        sim = Simulation(4, secret=secret, rules=Rules(target=1, jack_of_diamonds=jack_counts))
        taken = sim.play_until(lambda table: table.is_playing_out).state()["taken"]
        assert sum(map(len, taken)) == 14 + jack_counts
        while not sim.table.is_finished:
            assert sim.state(sim.table.seats[sim.table.deal.turn].player)["legal"] == []
            assert sim.wait()
            played_out += 1
    assert played_out


def test_the_end_gives_places_and_chips():
    state = Simulation(4, stake=10).finish().state()
    assert state["events"][-1] == {"type": "ended"}
    assert [sum(column) for column in zip(*state["scores"], strict=True)] == state["totals"]
    assert state["result"]["places"][state["totals"].index(min(state["totals"]))] == 1
    assert sum(state["result"]["chips"]) == 0 < max(state["result"]["chips"])
