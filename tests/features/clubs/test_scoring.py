"""A game's worth, for any number of players, and the order of the standings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts.features.clubs.scoring import Finish, SeasonTotal, game_scores, ranked


def scores(places, sides=None):
    finishes = map(Finish, places, sides or range(len(places)))
    return list(game_scores(dict(enumerate(finishes))).values())


@pytest.mark.parametrize(
    ("places", "sides", "expected"),
    [
        ([1, 2, 3], None, [100, 50, 0]),
        ([1, 2, 3, 4], None, [100, 200 / 3, 100 / 3, 0]),
        ([1, 2, 2, 4, 5], None, [100, 62.5, 62.5, 25, 0]),
        ([3, 4], None, [100, 0]),  # Two bots finished ahead of both.
        ([1, 2, 1, 2], [0, 1, 0, 1], [100, 0, 100, 0]),
        ([1, 1, 1, 1], [0, 1, 0, 1], [50, 50, 50, 50]),
        ([1, 1], [0, 0], []),  # Partners against two bots.
        ([1], None, []),
    ],
)
def test_a_game_scores_the_share_of_opponents_left_behind(places, sides, expected):
    assert scores(places, sides) == pytest.approx(expected)


@given(st.lists(st.integers(1, 30), min_size=2, max_size=60))
def test_every_game_averages_fifty_and_a_better_place_scores_more(places):
    found = scores(places)
    assert sum(found) / len(found) == pytest.approx(50)
    by_place = [score for _, score in sorted(set(zip(places, found, strict=True)))]
    assert by_place == sorted(set(found), reverse=True)


def test_equal_averages_share_a_place_however_many_games_they_took():
    lines = ranked(
        [
            SeasonTotal("lucky", "Lucky", 100, 1, 1),
            SeasonTotal("keen", "Keen", 55.04 * 300, 300, 90),
            SeasonTotal("rare", "Rare", 54.96 * 5, 5, 1),
            SeasonTotal("best", "Best", 70 * 6, 6, 2),
            SeasonTotal("last", "Last", 10 * 50, 50, 0),
            SeasonTotal("unlucky", "Unlucky", 0, 1, 0),
        ]
    )
    assert [(line.id, line.place, line.score, line.provisional) for line in lines] == [
        ("best", 1, 70, False),
        ("lucky", 2, 60, True),
        ("keen", 3, 55, False),
        ("rare", 3, 55, False),
        ("unlucky", 5, 40, True),
        ("last", 6, 10, False),
    ]
