"""Moves that only a partner, a sun or the size of the table makes right."""

from random import Random

import pytest

from hearts import Deal, Rules, View, bots
from hearts.bots.analysis import analyse
from hearts.bots.strong import moon_stoppers
from support.deals import shuffled

PARTNERS = Rules(partners=True)
LEVELS = [("easy", {}), ("casual", {}), ("strong", {}), ("master", {"playouts": 400})]


def seen(hand, history, rules):
    return View.of(
        0, "none", hand, plays=[(int(p[0]), p[2:]) for p in history.split()], rules=rules
    )


@pytest.mark.parametrize(("level", "options"), LEVELS)
def test_the_queen_is_dropped_on_a_rival_and_never_on_a_partner(level, options):
    bot, hand = bots.load(level, 1, **options), "3C 5C 6C 7C 9C 2H 5H 9H KH 4S 5S 6S QS"
    first = "2:2C 3:4C 0:3C 1:AC "
    assert bot.choose_card(seen(hand, first + "1:4D 2:5D 3:AD", PARTNERS)) == "QS"
    assert bot.choose_card(seen(hand, first + "1:4D 2:AD 3:5D", PARTNERS)) != "QS"


@pytest.mark.parametrize(("level", "options"), LEVELS[1:])
def test_the_jack_of_diamonds_goes_to_a_partner_who_is_taking_the_trick(level, options):
    rules = Rules(partners=True, jack_of_diamonds=True)
    hand = "3C 5C 6C 7C 2D 6D JD 2H 5H 9H 4S 5S 6S"
    view = seen(hand, "2:2C 3:4C 0:3C 1:AC 1:4D 2:AD 3:5D", rules)
    assert bots.load(level, 1, **options).choose_card(view) == "JD"


def test_the_analysis_counts_the_queen_on_a_partner_as_ones_own():
    hand = "3C 5C 6C 7C 9C 2H 5H 9H KH 4S 5S 6S QS"
    view = seen(hand, "2:2C 3:4C 0:3C 1:AC 1:4D 2:AD 3:5D", PARTNERS)
    queen = analyse(view, 400, worlds=100).of(("QS",))
    assert queen.forecast.queen == (0, 0, 1, 0)
    assert queen.forecast.scores[:2] == queen.forecast.scores[2:]
    assert queen.cost.is_clear
    assert queen.loss.is_clear


def test_no_moon_of_ones_own_pair_is_stopped():
    dice, bot, chances = Random(0), bots.load("random", 0), 0
    for _ in range(300):
        deal = Deal(shuffled(dice), "none", PARTNERS)
        while not deal.is_over:
            view = deal.view(deal.turn)
            if moon_stoppers(view):
                chances += 1
                assert not any(
                    card.points for s in PARTNERS.side(view.seat) for card in view.taken[s]
                )
            deal.play(view.seat, bot.choose_card(view))
    assert chances


@pytest.mark.parametrize(("level", "options"), LEVELS[1:])
@pytest.mark.parametrize("partners", [False, True])
def test_a_sun_is_stopped_by_taking_a_trick_with_no_points(level, options, partners):
    history = (
        "2:2C 3:3C 0:2S 1:AC 1:KC 2:2H 3:3H 0:4H 1:QC 2:5H 3:6H 0:7H 1:JC 2:8H 3:9H 0:TH "
        "1:TC 2:JH 3:QH 0:KH 1:9C 2:AH 3:QS 0:3S 1:5D 2:3D 3:4D"
    )
    hand = "2D 6D 4H 7H TH KH 2S 3S 4S 5S 6S 7S 8S"
    view = seen(hand, history, Rules(shoot_the_sun=True, partners=partners))
    assert bots.load(level, 1, **options).choose_card(view) == "6D"
    if level == "master":
        takes, ducks = analyse(view, 400, worlds=50).choices
        assert (takes.forecast.scores[0], takes.forecast.moon[1]) == (26, 1)
        assert ducks.forecast.scores[0] > 40
