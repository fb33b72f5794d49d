"""What a player is told of their counted deals."""

import pytest

from hearts.coach.skill import LEVELS
from hearts.features.review.counting import CountedDeal
from hearts.features.review.profile import level_chart
from hearts.features.review.progress import summary


def deals(*points, share=1, theme="queen"):
    """The latest first."""
    return [CountedDeal("t", 1, 0, each, share, {theme: each} if each else {}) for each in points]


def test_a_newcomer_has_no_figures():
    progress = summary([], waiting=2)
    assert (progress.deals, progress.waiting, progress.history, progress.themes) == (0, 2, [], [])
    assert progress.given_away is progress.grade is progress.trend is None


def test_the_figures_are_of_the_last_fifty_deals_and_the_chart_of_each_ten():
    progress = summary(deals(*[1, 3] * 25, *[5, 9] * 25, theme="pass"), waiting=0)
    assert (progress.deals, progress.given_away, progress.margin) == (50, 2, 0.29)
    assert (progress.earlier, progress.trend) == (7, "better")
    assert (len(progress.history), progress.history[0], progress.history[-1]) == (91, 7, 2)
    assert [(each.theme, each.given_away) for each in progress.themes] == [("pass", 2)]


@pytest.mark.parametrize(
    ("before", "trend"), [([0, 1] * 5, "worse"), ([0, 5] * 5, "same"), ([9] * 9, None)]
)
def test_a_trend_is_told_only_beyond_its_noise(before, trend):
    assert summary(deals(*[1, 3] * 25, *before), waiting=0).trend == trend


def test_the_three_costliest_themes_are_named_in_points_a_whole_deal():
    costs = {"pass": 1, "queen": 8, "exit": 2, "score": 4}
    halves = [deal for theme, cost in costs.items() for deal in deals(cost, share=0.5, theme=theme)]
    named = [(each.theme, each.given_away) for each in summary(halves, waiting=0).themes]
    assert named == [("queen", 4), ("score", 2), ("exit", 1)]


@pytest.mark.parametrize("values", [[0, 0], [0, 3, 40]])
def test_the_chart_holds_the_line_and_every_level(values):
    chart = level_chart(values, LEVELS)
    heights = [float(point.split(",")[1]) for point in chart.points]
    assert all(0 <= y <= 100 for y in [*heights, *chart.levels.values()])
    assert sorted(chart.levels, key=chart.levels.get) == ["easy", "casual", "strong", "master"]
