from itertools import count
from random import Random

from hearts import Deal, Rules
from hearts.web.comparison import play_from
from support.deals import play_out, shuffled


def test_a_pairs_points_and_moon_are_each_partners():
    rules = Rules(partners=True)
    deals = (play_out(Deal(shuffled(r := Random(n), rules), "none", rules), r) for n in count())
    deal = next(each for each in deals if each.scores == (0, 26, 0, 26))
    for seat in (0, 2):
        play = play_from(deal, seat)
        assert (play.moon, play.tricks[-1].total) == (seat, 26)
    assert play_from(deal, 1).moon in (0, 2)
