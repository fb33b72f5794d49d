from dataclasses import replace
from itertools import islice

from hearts.bots.strong import moon_stoppers
from support.bot_cases import CASES


def test_a_moon_in_sight_must_be_stopped_unless_it_could_end_the_game():
    for view, acceptable in islice(CASES["stop_the_moon"](2), 3):
        assert moon_stoppers(view) == acceptable
        assert moon_stoppers(replace(view, totals=(0, 74, 0, 0))) == ()


def test_nothing_is_forced_once_two_seats_have_points():
    for view, _ in islice(CASES["duck_the_queen"](2), 3):
        assert moon_stoppers(view) == ()
