from dataclasses import replace

import pytest

from hearts import Game, Rules, View, bots
from hearts.bots.analysis import analyse, best_move
from hearts.bots.master import DEFAULT_PLAYOUTS
from hearts.bots.moves import equal_cards, preferences
from hearts.engine.cards import QUEEN_OF_SPADES
from hearts.engine.settlement import worth
from hearts.engine.tricks import moon_shooter, winning_play
from support.deals import SHAPES
from support.kernel_deals import any_deal, any_positions, in_step

PASSING = Game(seed=4).next_deal().view(2)
QUEEN_ON_THE_TABLE = View.of(
    0,
    "none",
    "3C 5C 6C 7C 4D QD 2H 5H 9H KH 4S 5S 6S",
    plays=[(2, "2C"), (3, "4C"), (0, "3C"), (1, "AC"), (1, "TD"), (2, "QS"), (3, "5D")],
)


def test_preferences_are_chances_of_legal_moves():
    for view, _ in any_positions(2):
        chances = preferences(view)
        assert list(chances.values()) == sorted(chances.values(), reverse=True)
        assert all(set(move) <= set(view.legal) for move in chances)
        if view.is_passing:
            assert all(len(set(move)) == 3 for move in chances)
            assert 0.5 < sum(chances.values()) < 1.001
        else:
            assert sum(chances.values()) == pytest.approx(1)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_kernel_and_the_view_agree_on_which_cards_are_equal(shape):
    for view, _ in any_positions(4, shape):
        if not view.is_passing:
            equals = equal_cards(view)
            assert sorted(equals[card] for (card,) in preferences(view)) == sorted(
                set(equals.values())
            )


def test_a_card_that_scores_has_no_equal_but_its_like():
    plays = [(3, "2C"), (0, "AC"), (1, "4C"), (2, "KC")]
    view = View.of(0, "none", "3C 5C 7C AC TD JD 2H 5H 9H KH JS QS KS", plays=plays)
    jack = replace(view, rules=Rules(jack_of_diamonds=True))
    runs = [dict.fromkeys(map("+".join, equal_cards(seen).values())) for seen in (view, jack)]
    assert list(map(" ".join, runs)) == ["3C+5C 7C TD+JD JS QS KS", "3C+5C 7C TD JD JS QS KS"]


@pytest.mark.parametrize("shape", SHAPES)
def test_every_legal_card_is_valued_within_the_budget_and_each_forecast_adds_up(shape):
    for view, _ in list(any_positions(3, shape))[::7]:
        analysis = analyse(view, 150)
        assert analysis.playouts == sum(choice.worlds for choice in analysis.choices) <= 150
        assert analysis.choices[0].loss.size == analysis.fewest_points.cost.size == 0
        moves = [move for choice in analysis.choices for move in choice.equals]
        assert view.is_passing or sorted(moves) == [(card,) for card in view.legal]
        for forecast in (choice.forecast for choice in analysis.choices):
            assert (forecast.jack is not None) == view.rules.jack_of_diamonds
            for chances in filter(None, (forecast.trick, forecast.queen, forecast.jack)):
                assert sum(chances) == pytest.approx(1)
            assert sum(forecast.hearts) == pytest.approx(13)
            assert sum(forecast.payouts) == pytest.approx(0, abs=1e-4)


def test_the_forecast_says_who_takes_the_trick_and_the_queen():
    ducks, takes = analyse(QUEEN_ON_THE_TABLE, DEFAULT_PLAYOUTS).choices
    assert (ducks.cards, takes.cards) == (("4D",), ("QD",))
    assert ducks.forecast.trick == ducks.forecast.queen == (0, 1, 0, 0)
    assert takes.forecast.trick == takes.forecast.queen == (1, 0, 0, 0)
    assert takes.loss.is_clear


@pytest.mark.parametrize("shape", SHAPES)
def test_the_last_card_has_one_outcome_which_is_the_engines(shape):
    for seed in range(12):
        deal = any_deal(seed, shape)
        *_, (view, _) = in_step(deal, seed)
        forecast = analyse(view, 12).choices[0].forecast
        assert forecast.scores == deal.scores
        assert forecast.queen == tuple(QUEEN_OF_SPADES in cards for cards in deal.taken)
        assert forecast.trick.index(1) == winning_play(deal.plays[-deal.rules.players :]).seat
        shooter = moon_shooter(deal.taken, deal.rules)
        assert forecast.moon == tuple(shooter in deal.rules.side(s) for s in deal.rules.seats)
        game = Game(deal.rules, totals=view.totals)
        again = game.next_deal(deal.dealt, deal.direction)
        for seat, cards in enumerate(deal.passes):
            if cards:
                again.pass_cards(seat, cards)
        for play in deal.plays:
            again.play(*play)
        assert forecast.game_ends == game.is_over
        assert not game.is_over or forecast.payouts == worth(game.totals, deal.rules)


def test_a_clear_position_takes_little_of_the_budget_and_a_close_one_much():
    assert analyse(QUEEN_ON_THE_TABLE, DEFAULT_PLAYOUTS).playouts <= 64
    assert analyse(PASSING, DEFAULT_PLAYOUTS).playouts > 400


def test_master_plays_the_first_choice_and_a_seed_repeats_the_analysis():
    analysis = analyse(PASSING, 100, seed=1)
    assert analysis == analyse(PASSING, 100, seed=1) != analyse(PASSING, 100, seed=2)
    assert analysis.choices[0].cards == best_move(PASSING, 100, 1)
    assert analysis.choices[0].cards == bots.load("master", 1, playouts=100).choose_pass(PASSING)


def test_a_move_that_was_played_is_valued_however_unlikely_and_however_small_the_budget():
    lowest = sorted(PASSING.hand, key=lambda card: card.rank)[:3]
    assert analyse(PASSING, 12, played=lowest).of(tuple(sorted(lowest))).worlds >= 64


@pytest.mark.parametrize(
    "move", [PASSING.hand[:2], PASSING.hand[:1] * 3, Game(seed=4).next_deal().hands[0][:3]]
)
def test_an_illegal_move_is_refused(move):
    with pytest.raises(ValueError, match="not a legal move of seat 2"):
        analyse(PASSING, 100, played=move)


def test_even_a_plainly_bad_move_meets_as_many_worlds_as_are_asked_for():
    assert analyse(QUEEN_ON_THE_TABLE, 400).choices[-1].worlds < 100
    analysis = analyse(QUEEN_ON_THE_TABLE, 400, worlds=100)
    assert min(choice.worlds for choice in analysis.choices) >= 100
