import subprocess
import sys
from itertools import islice

import pytest

from hearts import Rules, bots
from support.bot_cases import ordinary_decisions, with_hidden_cards_swapped
from support.deals import SHAPES
from support.kernel_deals import any_positions

RULE_OF_THUMB_LEVELS = ["random", "easy", "casual"]
HOUSE_RULES = Rules(
    queen_breaks_hearts=True, points_on_first_trick=True, moon="subtract", jack_of_diamonds=True
)


def move(bot, view):
    return tuple(bot.choose_pass(view)) if view.is_passing else (bot.choose_card(view),)


def test_simple_levels_load_no_numeric_library():
    code = "import sys, hearts; hearts.bots.load('casual'); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_case_and_spaces_are_forgiven():
    assert type(bots.load(" Casual\n")) is type(bots.load("casual"))


@pytest.mark.parametrize("level", ["expert", "", "facts", None])
def test_an_unknown_level_lists_the_real_ones(level):
    with pytest.raises(ValueError, match="not a bot level: they are random, easy, casual"):
        bots.load(level)


def test_an_unknown_option_is_named():
    with pytest.raises(ValueError, match="easy has no option 'playouts'"):
        bots.load("easy", playouts=10)


@pytest.mark.parametrize("level", RULE_OF_THUMB_LEVELS)
@pytest.mark.parametrize("rules", [Rules(), HOUSE_RULES], ids=["standard", "house"])
def test_every_move_is_legal(level, rules):
    bot = bots.load(level)
    for _, view in islice(ordinary_decisions(1, rules), 2000):
        cards = move(bot, view)
        assert len(set(cards) & set(view.legal)) == len(cards) == (3 if view.is_passing else 1)


@pytest.mark.parametrize("level", RULE_OF_THUMB_LEVELS)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_move_is_legal_at_every_table(level, shape):
    bot = bots.load(level)
    for view, _ in any_positions(15, shape):
        cards = move(bot, view)
        assert len(set(cards) & set(view.legal)) == len(cards) == (3 if view.is_passing else 1)


@pytest.mark.parametrize("level", RULE_OF_THUMB_LEVELS)
def test_a_move_depends_on_the_view_and_the_seed_alone(level):
    veteran = bots.load(level, seed=5)
    moved = 0
    for deal, view in islice(ordinary_decisions(2), 0, 400, 7):
        other = with_hidden_cards_swapped(deal, view.seat)
        moved += other.hands != deal.hands
        assert move(veteran, view) == move(bots.load(level, seed=5), other.view(view.seat))
    assert moved > 40


def test_seeds_differ():
    views = [view for _, view in islice(ordinary_decisions(3), 50)]
    first, second = ([move(bots.load("random", seed), view) for view in views] for seed in (1, 2))
    assert first != second
