"""Tables of three, of five and of partners, and changing from one to another."""

import pytest

from hearts import Rules
from hearts.table import commands as cmd
from hearts.table.events import Dealt
from hearts.table.refusal import Refusal
from support.deals import hands_with
from support.simulation import Simulation


def resize(sim, players):
    sim.do(cmd.Configure("ana", {"rules": Rules(players=players)}))
    return [seat.player or seat.bot or seat.held_for for seat in sim.table.seats]


def test_a_larger_table_keeps_everyone_where_they_are():
    sim = Simulation(2, 1)
    assert resize(sim, 5) == ["ana", "ben", None, "casual", None]
    assert sim.state()["points"] == sim.state()["totals"] == [0] * 5


def test_a_smaller_table_loses_free_seats_then_bots_and_starts_if_that_fills_it():
    sim = Simulation(rules=Rules(players=5))
    for command in cmd.SeatBot("ana", 1, "easy"), cmd.Sit("ben", 3), cmd.Sit("cai", 4):
        sim.do(command)
    assert resize(sim, 3) == ["ana", "ben", "cai"]
    assert (sim.table.phase, len(sim.state("cai")["hand"])) == ("passing", 17)
    assert sim.replayed().seats == sim.table.seats


def test_a_bot_stays_while_there_is_a_free_seat_to_lose():
    assert resize(Simulation(1, 1), 3) == ["ana", None, "casual"]


def test_nobody_is_put_out_to_make_a_table_smaller():
    with pytest.raises(Refusal, match="too_many_people"):
        resize(Simulation(4, rules=Rules(players=5)), 3)


@pytest.mark.parametrize(
    "table",
    [{"stake": 10}, {"kind": "public"}, {"kind": "quick"}, {"rules": Rules(players=5)}],
)
def test_only_a_friendly_table_under_five_grows(table):
    sim = Simulation(table["rules"].players if "rules" in table else 4, **table)
    with pytest.raises(Refusal, match="table_full"):
        sim.do(cmd.AskExtra("fay"))


def test_asking_for_an_extra_seat_ends_with_a_no_a_withdrawal_or_another_seat():
    sim = Simulation(3, 1)
    for ending in cmd.DropExtra("ana"), cmd.DropExtra("eli"), cmd.Sit("eli", 3):
        sim.do(cmd.AskExtra("eli"))
        assert sim.do(cmd.AskExtra("eli")) == []
        assert sim.state("ben")["extra_asker"] == {"id": "eli", "name": "Eli"}
        with pytest.raises(Refusal, match="not_host"):
            sim.do(cmd.DropExtra("ben"))
        sim.do(ending)
        assert "extra_asker" not in sim.state()


@pytest.mark.parametrize(("sun", "scores"), [(False, [0, 26, 26, 26]), (True, [0, 52, 52, 52])])
def test_the_last_tricks_are_left_to_the_players_while_a_sun_is_possible(sun, scores):
    hands = hands_with(
        "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC", "QS 2H 3H 4H 5H", "6H 7H 8H 9H", "TH JH QH KH AH"
    )
    sim = Simulation(rules=Rules(shoot_the_sun=sun), bots=3, history=[Dealt(hands, "none")])
    played_out = []
    while not (deal := sim.table.deal).is_over:
        played_out.append(sim.table.is_playing_out)
        card = max(deal.legal_cards(deal.turn), key=lambda card: card.points)
        sim.do(cmd.Move(deal.turn, 1, sim.table.trick_number, [card]))
    assert any(played_out) != sun
    told = {"type": "scored", "scores": scores, "moon": 0} | ({"sun": True} if sun else {})
    assert sim.state()["events"][-1] == told


def test_partners_are_told_one_score_and_one_place():
    sim = Simulation(2, 2, rules=Rules(partners=True, target=27))
    while not sim.table.is_finished:
        sim.step()
        state = sim.state()
        assert state["points"][:2] == state["points"][2:]
    assert state["pairs"] == [[0, 2], [1, 3]]
    assert state["result"]["places"] in ([1, 2, 1, 2], [2, 1, 2, 1])
