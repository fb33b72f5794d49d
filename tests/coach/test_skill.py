import statistics
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts import Game, Rules
from hearts.coach import skill
from hearts.coach.skill import LEVELS, DealCost

LEVEL = Game(seed=0).next_deal().view(0)
points = st.floats(0, 40)


@given(points, points, st.tuples(*[st.integers(-30, 99)] * 4))
def test_a_move_gives_away_between_nothing_and_three_times_its_loss(loss, noise, totals):
    level = skill.given_away(LEVEL, loss, noise)
    assert 0 <= level <= round(loss, 2)
    assert level <= skill.given_away(replace(LEVEL, totals=totals), loss, noise) <= 3 * loss + 0.01
    assert level <= skill.given_away(LEVEL, loss + 1, noise)


def test_noise_alone_gives_away_little_and_a_real_loss_counts_nearly_whole():
    dice = Random(1)

    def seeming(true_loss):
        seen = [max(true_loss + dice.gauss(0, 0.2), 0) for _ in range(2000)]
        return statistics.mean(seen), statistics.mean(skill.given_away(LEVEL, x, 0.4) for x in seen)

    flattered, corrected = seeming(0)
    assert corrected < 0.4 * flattered
    assert seeming(2)[1] == pytest.approx(2, abs=0.05)


def test_being_far_behind_excuses_nothing():
    assert skill.given_away(replace(LEVEL, totals=(30, 30, 30, 30)), 2, 0) == 2
    assert skill.given_away(replace(LEVEL, totals=(90, 5, 10, 15)), 2, 0) == 6


def test_skill_and_luck_make_up_the_distance_from_the_average():
    deal = {"points": 26, "decisions": [{"given_away": 2.5}, {"given_away": 0.5}]}
    moon = skill.with_skill_and_luck(deal, [26, 0, 26, 26])
    assert (moon["average"], moon["given_away"], moon["luck"]) == (19.5, 3, 3.5)
    lucky = skill.with_skill_and_luck({**deal, "points": 0}, [0, 13, 13, 0])
    assert skill.whole_game([moon, lucky]) == {"given_away": 6, "luck": 3.5 - 9.5}


def test_the_first_releases_decisions_go_by_their_cost_unless_the_game_called_for_it():
    old = [("mistake", 4, 2), ("fine", 0.4, 1), ("best_for_game", 9, 0)]
    decisions = [dict(zip(("verdict", "cost", "noise"), each, strict=True)) for each in old]
    deal = skill.with_skill_and_luck({"points": 13, "decisions": decisions}, [13, 13, 0, 0])
    assert [each["given_away"] for each in deal["decisions"]] == [3.75, 0, 0]


@given(st.lists(points, min_size=2, max_size=30))
def test_the_rate_of_whole_deals_is_their_mean_and_two_standard_errors(costs):
    margin = 2 * statistics.stdev(costs) / len(costs) ** 0.5
    rate = skill.rate([DealCost(each) for each in costs])
    assert rate == pytest.approx((statistics.mean(costs), margin), abs=1e-9)


@pytest.mark.parametrize("level", LEVELS)
def test_a_steady_player_is_graded_as_the_bot_they_match_once_there_are_enough_deals(level):
    assert skill.grade([DealCost(LEVELS[level])] * 50) == (level, level, level)
    assert skill.grade([DealCost(LEVELS[level])] * 9) is None
    assert skill.grade([DealCost(LEVELS[level] / 2, share=0.5)] * 19) is None


def test_one_blunder_in_a_few_deals_leaves_the_grade_open():
    assert skill.grade([*[DealCost(0)] * 9, DealCost(10 * LEVELS["casual"])]) == (
        "casual",
        "master",
        "easy",
    )


def test_casual_is_graded_casual_at_every_table():
    measured = [(Rules(players=3), 7.5), (Rules(players=5), 1.6), (Rules(partners=True), 3.7)]
    for rules, given_away in measured:
        deal = skill.DealCost(skill.as_in_a_standard_game(given_away, rules))
        assert skill.grade([deal] * 10).level == "casual"
