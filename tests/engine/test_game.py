import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts import Game, Rules, settle
from hearts.engine.settlement import places
from support.deals import hands_with, play_out

RNG = random.Random(0)


def shoot_the_moon(game):
    """Seat 0 holds every club, and so takes every trick."""
    return play_out(game.next_deal(hands_with(), "none"), RNG)


@pytest.mark.parametrize(
    ("passing", "directions"),
    [("cycle", "left right across none left"), ("left", "left " * 5), ("none", "none " * 5)],
)
def test_the_pass_follows_the_rules(passing, directions):
    game = Game(Rules(target=500, passing=passing), seed=1)
    assert [play_out(game.next_deal(), RNG).direction for _ in range(5)] == directions.split()


def test_a_seed_repeats_the_deals_and_no_seed_does_not():
    assert Game(seed=3).next_deal().dealt == Game(seed=3).next_deal().dealt
    assert Game().next_deal().dealt != Game().next_deal().dealt


@pytest.mark.parametrize(("highest", "over"), [(73, False), (74, True)])
def test_the_game_ends_when_a_total_reaches_the_target(highest, over):
    game = Game(totals=(30, 4, 10, highest))
    assert shoot_the_moon(game).view(0).totals == (30, 4, 10, highest)
    assert (game.totals, game.is_over) == ((30, 30, 36, highest + 26), over)
    assert game.winners == ((0, 1) if over else ())


def test_a_house_rule_plays_off_a_shared_first_place():
    game = Game(Rules(play_off_ties=True), totals=(30, 4, 10, 80))
    shoot_the_moon(game)
    assert not game.is_over
    shoot_the_moon(game)
    assert game.winners == (0,)


def test_a_target_of_one_is_a_single_deal_even_after_a_subtracted_moon():
    game = Game(Rules(target=1, moon="subtract"))
    shoot_the_moon(game)
    assert (game.totals, game.is_over) == ((-26, 0, 0, 0), True)
    with pytest.raises(ValueError, match="the game is over"):
        game.next_deal()


def test_an_unfinished_deal_counts_for_nothing_and_cannot_be_skipped():
    game = Game(Rules(passing="none"))
    deal = game.next_deal(hands_with())
    for _ in range(48):
        deal.play(deal.turn, deal.legal_cards(deal.turn)[0])
    assert game.totals == (0, 0, 0, 0)
    with pytest.raises(ValueError, match="deal 1 is not finished"):
        game.next_deal()


TIES = {
    (1, 2, 3, 4): (3, 1, -1, -3),
    (1, 1, 3, 4): (2, 2, -1, -3),
    (1, 2, 2, 4): (3, 0, 0, -3),
    (1, 2, 3, 3): (3, 1, -2, -2),
    (1, 1, 3, 3): (2, 2, -2, -2),
    (1, 1, 1, 4): (1, 1, 1, -3),
    (1, 2, 2, 2): (3, -1, -1, -1),
    (1, 1, 1, 1): (0, 0, 0, 0),
}


def test_every_pattern_of_ties_settles_by_place_in_any_seat_order():
    for totals in product((-5, 20, 60, 104), repeat=4):
        pattern = tuple(sorted(places(totals)))
        multiple = dict(zip(pattern, TIES[pattern], strict=True))
        assert settle(totals, 50) == tuple(50 * multiple[place] for place in places(totals))


@given(st.lists(st.integers(-3, 3), min_size=4, max_size=4), st.integers(0, 10**12))
def test_settlement_adds_up_to_zero(totals, stake):
    assert sum(settle(totals, stake)) == 0


@pytest.mark.parametrize("stake", [-10, 2.5, "10", True])
def test_a_bad_stake_is_refused(stake):
    with pytest.raises(ValueError, match="a stake is"):
        settle((1, 2, 3, 4), stake)
