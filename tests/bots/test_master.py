import pytest

from hearts import bots
from hearts.coach.hints import hint, move_of
from support.kernel_deals import any_positions


def moves(bot, deals):
    for view, _ in any_positions(deals):
        yield bot.choose_pass(view) if view.is_passing else bot.choose_card(view)


def test_with_no_playouts_it_plays_as_strong():
    assert list(moves(bots.load("master", playouts=0), 2)) == list(moves(bots.load("strong"), 2))


def test_a_hint_with_any_budget_is_the_move_of_master_with_that_budget():
    views = [view for view, _ in any_positions(1)][:24:4]
    for playouts in (0, 1, 12, 13, 100):
        bot = bots.load("master", 0, playouts=playouts)
        assert [hint(view, playouts).cards for view in views] == [move_of(bot, v) for v in views]


@pytest.mark.parametrize("playouts", [-1, 2.5, "many", True, 10**7])
def test_a_budget_that_is_not_a_fair_count_is_refused(playouts):
    with pytest.raises(ValueError, match="playouts must be a whole number from 0 to"):
        bots.load("master", playouts=playouts)
