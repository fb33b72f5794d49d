import pytest

from hearts import Rules
from hearts.table import commands as cmd
from hearts.table import openings
from hearts.table.options import Options
from hearts.table.refusal import Refusal
from support.simulation import NAMES, Simulation

SHORT = Rules(target=1)


def who(sim):
    return [seat and (seat["id"] or seat["bot"]) for seat in sim.state()["seats"]]


def test_the_host_arranges_the_table_and_starts_with_bots():
    sim = Simulation(2)
    sim.do(cmd.Swap("ana", (1, 2)))
    sim.do(cmd.SeatBot("ana", 1, "easy"))
    sim.do(cmd.Configure("ana", {"rules": SHORT, "clock": 60}))
    sim.do(cmd.Start("ana"))
    assert who(sim) == ["ana", "easy", "ben", "casual"]
    assert sim.finish().table.deal_number == 1


@pytest.mark.parametrize(
    "command",
    [cmd.Start("ben"), cmd.Swap("ben", (0, 1)), cmd.SeatBot("ben", 3, "easy"),
     cmd.Vacate("ben", 0), cmd.Configure("ben", {"clock": 15}), cmd.Start("fay")],
)  # fmt: skip
def test_nobody_else_may(command):
    with pytest.raises(Refusal, match="not_host"):
        Simulation(2).do(command)


def test_after_the_start_the_host_can_change_only_the_pace():
    sim = Simulation(4)
    for command in (cmd.Vacate("ana", 1), cmd.Configure("ana", {"rules": SHORT})):
        with pytest.raises(Refusal, match="already_started"):
            sim.do(command)
    sim.do(cmd.Configure("ana", {"pace": "fast"}))
    assert sim.state()["options"]["pace"] == "fast"


def test_someone_removed_cannot_sit_again():
    sim = Simulation(2)
    sim.do(cmd.Vacate("ana", 1))
    with pytest.raises(Refusal, match="removed"):
        sim.do(cmd.Sit("ben"))


def test_hosting_passes_on_and_the_last_to_leave_closes_the_table():
    sim = Simulation(2)
    sim.do(cmd.Vacate("ana", 0))
    assert sim.state()["host"] == 1
    sim.do(cmd.Vacate("ben", 1))
    assert sim.table.phase == "closed"


def test_a_table_that_does_not_start_closes_after_30_minutes():
    sim = Simulation(2)
    opened = sim.now
    sim.wait()
    assert (sim.table.phase, sim.now - opened) == ("closed", 1800)


@pytest.mark.parametrize(("people", "rated", "clock"), [(1, False, None), (2, True, 30)])
def test_bots_fill_a_quick_match_after_a_visible_wait(people, rated, clock):
    sim = Simulation(people, kind="quick")
    assert sim.state()["resumes"] == 1000 * (sim.now + 10)
    sim.wait()
    state = sim.state()
    assert (state["phase"], state["rated"], state["options"]["clock"]) == ("passing", rated, clock)


def test_a_latecomer_takes_a_bots_seat_from_the_next_deal():
    sim = Simulation(1, 3)
    with pytest.raises(Refusal, match="table_full"):
        sim.do(cmd.Sit("ben"))
    sim.do(cmd.Sit("ben", 2))
    sim.play_until(lambda table: table.phase == "scoring")
    assert (sim.state("ben")["joining"], sim.state("ben")["passed"]) == (2, [])
    sim.wait()
    assert (sim.state("ben")["seat"], len(sim.state("ben")["hand"])) == (2, 13)


@pytest.mark.parametrize("options", [{"stake": 10}, {"kind": "quick"}])
def test_chips_or_ratings_bar_latecomers_and_help_and_outlast_leavers(options):
    sim = Simulation(2, 2, **options)
    with pytest.raises(Refusal, match="table_full"):
        sim.do(cmd.Sit("cai", 2))
    assert sim.state()["can"] == sim.state("cai")["can"] == []
    sim.do(cmd.Vacate("ana", 0))
    sim.do(cmd.Vacate("ben", 1))
    while sim.wait():
        pass
    assert (sim.table.phase, sim.table.people) == ("over", ["ana", "ben"])


def test_a_stake_brings_a_clock_and_strong_bots_and_bars_house_rules():
    sim = Simulation(1, 1, stake=50)
    sim.do(cmd.SeatBot("ana", 1, "random"))
    sim.do(cmd.Configure("ana", {"clock": None, "level": "easy"}))
    assert (who(sim), sim.table.options.clock) == (["ana", "strong", None, "strong"], 30)
    with pytest.raises(Refusal, match="standard_rules_only"):
        sim.do(cmd.Configure("ana", {"rules": SHORT}))


def test_randomness_changes_the_deal_and_needs_the_tables_own_commitment():
    def hand(randomness):
        sim = Simulation(3)
        with pytest.raises(Refusal, match="stale_commitment"):
            sim.do(cmd.Sit("dee", randomness=randomness, commitment="other"))
        sim.do(cmd.Sit("dee", randomness=randomness, commitment=sim.table.commitment))
        return sim.state()["hand"]

    assert hand("a") == hand("a") != hand("b")


def test_a_rematch_holds_the_seats_of_those_who_stayed():
    old = Simulation(3, 1, rules=SHORT)
    old.do(cmd.Vacate("cai", 2))
    sim = Simulation(opening=openings.rematch(old.finish().table, cmd.Sit("ben"), "new"))
    assert who(sim) == ["ana", "ben", None, "casual"]
    sim.do(cmd.Sit("eli"))
    with pytest.raises(Refusal, match="table_full"):
        sim.do(cmd.Sit("fay"))
    sim.do(cmd.Sit("ana"))
    assert (who(sim), sim.table.phase) == (["ana", "ben", "eli", "casual"], "passing")


def test_a_take_back_returns_to_the_last_real_choice_and_is_marked():
    old = Simulation(1, 3).play_until(
        lambda table: table.deal_number == 2 and table.trick_number > 2
    )
    old.play_until(lambda table: table.deciding == [0] and len(table.deal.legal_cards(0)) > 1)
    before = old.state()
    old.step()
    sim = Simulation(opening=openings.take_back(old.table, "ana", "new"))
    for field in ("hand", "legal", "plays", "scores", "deal", "trick"):
        assert sim.state()[field] == before[field]
    assert sim.finish().table.record(NAMES).set_deals


def test_there_is_no_take_back_among_people():
    sim = Simulation(2, 2).play_until(lambda table: table.trick_number > 2)
    with pytest.raises(Refusal, match="take_back_not_allowed"):
        openings.take_back(sim.table, "ana", "new")


def test_a_set_deal_starts_at_the_chosen_decision_and_is_the_whole_game():
    deal = Simulation(4, rules=Rules(target=40)).finish().table.game.deals[1]
    opening = openings.set_deal(deal, Options(origin="replay"), "ana", "new", seat=2, trick=3)
    sim = Simulation(opening=opening)
    state = sim.state()
    assert (state["turn"], state["trick"], state["direction"]) == (2, 3, "right")
    assert tuple(state["totals"]) == deal.view(0).totals
    assert sim.finish().table.deal_number == 1


def test_only_playing_can_make_a_log_long():
    sim = Simulation(1, 3)
    for pace in ("fast", "slow") * 300:
        sim.do(cmd.Configure("ana", {"pace": pace}))
    with pytest.raises(Refusal, match="too_many_changes"):
        sim.do(cmd.Configure("ana", {"pace": "fast"}))
    assert sim.finish().table.stage == "over"
