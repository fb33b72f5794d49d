"""A program that has sat down as a bot."""

import json

import pytest

from hearts import Record, Rules
from hearts.table import commands as cmd
from hearts.table import openings
from hearts.table.refusal import Refusal
from support.simulation import NAMES, Simulation

SHORT = Rules(target=1)
PROGRAM = cmd.Sit("eli", program=True)


def labels(sim):
    return [seat and seat["program"] for seat in sim.state()["seats"]]


def test_the_label_follows_the_player_through_a_swap_the_log_and_the_record():
    sim = Simulation(rules=SHORT)
    sim.do(PROGRAM)
    assert sim.do(PROGRAM) == []
    sim.do(cmd.Swap("ana", (1, 3)))
    sim.do(cmd.Start("ana"))
    assert labels(sim) == [False, False, False, True]
    record = sim.finish().replayed().record(NAMES)
    assert record.to_dict()["players"][::3] == [
        {"name": "Ana", "bot": None},
        {"name": "Eli", "bot": None, "program": True},
    ]
    assert Record.from_json(record.to_json()).players == record.players


def test_a_table_of_people_stores_nothing_that_an_older_node_would_refuse():
    events = [event for _, row in Simulation(4).log for event in json.loads(row)]
    assert {event["type"] for event in events} == {"opened", "sat", "started", "dealt"}
    assert all("program" not in event for event in events)


@pytest.mark.parametrize("options", [{"kind": "quick"}, {"stake": 10}])
def test_it_cannot_play_for_ratings_or_chips(options):
    with pytest.raises(Refusal, match="people_only"):
        Simulation(**options).do(PROGRAM)


def test_it_never_hosts_so_the_next_person_does():
    sim = Simulation()
    sim.do(PROGRAM)
    sim.gone_since["ana"] = 0
    with pytest.raises(Refusal, match="not_host"):
        sim.do(cmd.Start("eli"))
    sim.do(cmd.Vacate("ana", 0))
    assert sim.table.host is None
    sim.do(cmd.Sit("ben"))
    assert sim.table.host == "ben"


def test_in_mid_game_it_may_have_a_bots_seat_but_not_a_persons():
    sim = Simulation(2, bots=2)
    sim.do(cmd.Vacate("ben", 1))
    with pytest.raises(Refusal, match="seat_taken"):
        sim.do(cmd.Sit("eli", 1, program=True))
    sim.do(cmd.Sit("eli", 2, program=True))
    sim.play_until(lambda table: table.deal_number == 2)
    assert labels(sim) == [False, False, True, False]


def test_a_rematch_does_not_wait_for_it_and_labels_it_if_it_comes():
    sim = Simulation(bots=2, rules=SHORT)
    sim.do(PROGRAM)
    table = sim.finish().table
    theirs = Simulation(opening=openings.rematch(table, cmd.Sit("ana"), "next"))
    assert labels(theirs) == [False, None, False, False]
    its_own = Simulation(opening=openings.rematch(table, PROGRAM, "next"))
    assert (labels(its_own), its_own.table.host) == ([False, True, False, False], None)
