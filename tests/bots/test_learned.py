"""What `strong` and `master` have in common."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import pytest

from hearts import Deal, Game, Rules, bots
from hearts.bots import strong, weights
from support.bot_cases import CASES, ordinary_decisions, with_hidden_cards_swapped
from support.deals import SHAPES
from support.kernel_deals import any_positions


@pytest.fixture(params=[("strong", {}), ("master", {"playouts": 64})], ids=["strong", "master"])
def load(request):
    level, options = request.param
    return lambda seed=1: bots.load(level, seed, **options)


def move(bot, view):
    return tuple(bot.choose_pass(view)) if view.is_passing else (bot.choose_card(view),)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_move_is_legal_under_any_rules_and_totals(load, shape):
    for view, _ in any_positions(2, shape):
        cards = move(load(), view)
        assert len(set(cards) & set(view.legal)) == len(cards) == (3 if view.is_passing else 1)


@pytest.mark.parametrize("totals", [(10**30, 0, -(10**30), 5), (120, 120, 130, 140)])
def test_totals_beyond_the_target_still_get_a_move(load, totals):
    view = replace(Game(seed=1).next_deal().view(0), totals=totals)
    assert len(set(load().choose_pass(view)) & set(view.hand)) == 3


def test_swapping_hidden_cards_never_changes_a_move(load):
    veteran, swapped = load(), 0
    for deal, view in islice(ordinary_decisions(2), 0, 200, 7):
        other = with_hidden_cards_swapped(deal, view.seat)
        swapped += other.hands != deal.hands
        assert move(veteran, view) == move(load(), other.view(view.seat))
    assert swapped > 15


def test_threads_get_the_moves_that_one_caller_does(load):
    views, bot = [view for view, _ in any_positions(1)], load()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(move, [bot] * len(views), views)) == [move(bot, v) for v in views]


def test_a_move_that_is_not_due_is_refused(load):
    deal = Game(seed=1).next_deal()
    with pytest.raises(ValueError, match="the pass comes before"):
        load().choose_card(deal.view(0))
    deal = Deal(deal.hands, "none")
    with pytest.raises(ValueError, match="no pass to choose"):
        load().choose_pass(deal.view(deal.turn))
    with pytest.raises(ValueError, match="nothing to decide"):
        load().choose_card(deal.view((deal.turn + 1) % 4))


@pytest.mark.parametrize("case", CASES)
def test_the_moves_that_players_expect(case):
    for view, acceptable in islice(CASES[case](1), 3):
        assert bots.load("strong").choose_card(view) in acceptable
        assert bots.load("master", 1, playouts=256).choose_card(view) in acceptable


def test_the_jack_of_diamonds_is_sought_when_it_counts():
    hand = "2C 3C 4C 5C 6C 7C 8C 9C TC 2D JD 2S 3S"
    others = ["JC 3D 4D 5D 2H 3H 4H 5H 6H 4S 5S 6S 7S", "QC 6D 7D 8D 7H 8H 9H TH 8S 9S TS JS QS"]
    rest = "KC AC 9D TD QD KD AD JH QH KH AH KS AS"
    deal = Deal(
        [hand.split(), rest.split(), *map(str.split, others)], "none", Rules(jack_of_diamonds=True)
    )
    for card in ["2C", "AC", "JC", "QC", "9D", "3D", "6D"]:
        deal.play(deal.turn, card)
    assert bots.load("strong").choose_card(deal.view(0)) == "JD"


def test_the_shipped_weights_are_small():
    assert weights.SHIPPED.stat().st_size < 5_000_000


def test_strong_moves_at_once_while_another_thread_compiles_with_nowhere_to_cache():
    """In a new process, with Numba held up as it is during a compilation."""
    code = """if True:
        import threading
        from hearts import Game, bots
        from hearts.bots import strong
        from hearts.kernel.jit import before_compiling
        held_up = threading.Event()
        def hold_up():
            held_up.set()
            threading.Event().wait()
        with before_compiling(hold_up):
            threading.Thread(target=strong.warm_up, daemon=True).start()
            held_up.wait()
            print(*bots.load("strong").choose_pass(Game(seed=3).next_deal().view(0)), flush=True)
            import os, sys
            os._exit(any(name in sys.modules for name in ("torch", "hearts.lab")))
    """
    # This locator serves only notebooks, so Numba finds no folder to write in.
    environment = os.environ | {"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    said = subprocess.check_output([sys.executable, "-c", code], env=environment, timeout=300)
    strong.warm_up()
    assert said.decode().split() == list(
        strong.Strong().choose_pass(Game(seed=3).next_deal().view(0))
    )
