import pytest

from hearts import bots
from hearts.bots import master
from support.kernel_deals import any_positions


def moves(bot, deals):
    for view, _ in any_positions(deals):
        yield bot.choose_pass(view) if view.is_passing else bot.choose_card(view)


def test_with_no_playouts_it_plays_as_strong():
    assert list(moves(bots.load("master", playouts=0), 2)) == list(moves(bots.load("strong"), 2))


def test_it_searches_but_never_beyond_its_budget(monkeypatch):
    spent, estimate = [], master.estimate

    def counting(view, candidates, worlds, seed):
        spent[-1] += len(candidates) * worlds
        return estimate(view, candidates, worlds, seed)

    monkeypatch.setattr(master, "estimate", counting)
    spent.append(0)
    changed = 0
    both = moves(bots.load("master", 1, playouts=200), 2), moves(bots.load("strong"), 2)
    for searched, plain in zip(*both, strict=True):
        changed += searched != plain
        spent.append(0)
    assert 100 < max(spent) <= 200
    assert changed


@pytest.mark.parametrize("playouts", [-1, 2.5, "many", True, 10**7])
def test_a_budget_that_is_not_a_fair_count_is_refused(playouts):
    with pytest.raises(ValueError, match="playouts must be a whole number from 0 to"):
        bots.load("master", playouts=playouts)
