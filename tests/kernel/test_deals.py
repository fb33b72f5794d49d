from random import Random

import numpy as np
import pytest

from hearts import Rules
from hearts.engine.cards import DECK
from hearts.engine.tricks import card_points, score
from hearts.kernel.deals import (
    RULES_LEFT_OUT,
    any_equal,
    by_seat,
    choices,
    empty_deals,
    equals_below,
    skip_forced,
)
from hearts.kernel.random_deals import play_randomly, shuffled
from hearts.kernel.scoring import scores
from hearts.kernel.views import card_set
from support.deals import SHAPES, random_rules
from support.kernel_deals import RULE_VALUES, any_deal, any_positions, compare, in_step


@pytest.mark.parametrize("rule", sorted({*RULE_VALUES, *RULES_LEFT_OUT}))
def test_each_house_rule_is_in_the_kernel_or_left_out_on_purpose(rule):
    values = RULE_VALUES[rule]
    told_apart = {empty_deals(1, Rules(**{rule: value})).tobytes() for value in values}
    expected = 1 if rule in RULES_LEFT_OUT else len(values)
    assert len(told_apart) == expected, "list it in RULE_FIELDS or in RULES_LEFT_OUT"


@pytest.mark.parametrize("shape", SHAPES)
def test_the_kernel_and_the_engine_agree_on_every_move_score_and_payout(shape):
    """`benchmarks/agreement.py` does the same for 5,000 deals."""
    reached = compare(shape, range(300))
    assert {"exempt on lead", "moon add", "moon subtract", "sun"} <= set(reached)


@pytest.mark.parametrize("shape", SHAPES)
def test_they_agree_on_moons_and_suns_near_the_end_of_a_game(shape):
    dice, seen = Random(0), set()
    for _ in range(1500):
        rules = random_rules(dice, **{"players": 4, "target": 100} | SHAPES[shape])
        # Few totals, so that they often tie once 10, 26 or 52 are added or taken off.
        of_sides = [dice.choice([22, 48, 58, 64, 74, 84, 90]) for _ in rules.sides]
        totals = tuple(of_sides[rules.side(seat)[0]] for seat in rules.seats)
        shooters, taken = rules.side(dice.choice(rules.seats)), [[] for _ in rules.seats]
        others = dice.choice([shooters, rules.seats])
        for card in rules.deck:
            taken[dice.choice(shooters if card.points else others)].append(card)
        deals = empty_deals(1, rules)
        by_seat(deals, "totals")[:], by_seat(deals, "won")[:] = totals, list(map(card_set, taken))
        expected = score(taken, rules, totals)
        assert tuple(scores(deals)[0]) == expected, (rules, totals)
        if rules.moon == "add_unless_losing":
            seen.add(expected[shooters[0]])
    # Of two sides, the one that a moon pushes to the target is never ahead.
    assert (seen == {0, -10}) if shape == "partners" else {0, -10, -26, -36, -62} <= seen


@pytest.mark.parametrize("shape", SHAPES)
def test_no_seat_is_barred_from_a_card_that_it_holds(shape):
    for _, deals in any_positions(20, shape):
        assert not (deals["barred"] & deals["hand"]).any()


@pytest.mark.parametrize("shape", SHAPES)
def test_equal_cards_are_those_with_no_live_card_between_and_the_same_points(shape):
    for view, deals in any_positions(5, shape):
        if view.is_passing:
            continue
        live = set(view.rules.deck) - set(view.hand) - {play.card for play in view.plays}
        if view.trick:
            live.add(max(p.card for p in view.trick if p.card.suit == view.trick[0].card.suit))
        alone = [card for card in DECK if card_points(card, view.rules) != (card.suit == "H")]
        runs = []
        for card in view.legal:
            last = runs[-1][-1] if runs else None
            between = set(DECK[last.ordinal : card.ordinal + 1]) if last else set()
            if last and last.suit == card.suit and not between & (live | set(alone) & {*view.hand}):
                runs[-1].append(card)
            else:
                runs.append([card])
        assert choices(deals[0]) == card_set(run[-1] for run in runs)
        for run in runs:
            assert equals_below(deals[0], run[-1].ordinal) == card_set(run)
            assert DECK[any_equal(deals[0], run[-1].ordinal)] in run


@pytest.mark.parametrize("shape", SHAPES)
def test_skipping_stops_at_a_real_choice_or_when_the_scores_are_known(shape):
    for seed in range(10):
        deal, foretold = any_deal(seed, shape), set()
        for _, deals in in_step(deal, seed):
            ahead = deals.copy()
            if skip_forced(ahead, np.zeros(1, np.int64)):
                assert int(choices(ahead[0])).bit_count() > 1
            else:
                foretold.add(tuple(scores(ahead)[0]))
        assert foretold == {deal.scores}


@pytest.mark.parametrize("players", [3, 4, 5])
def test_thousands_of_deals_are_played_at_once_and_a_seed_repeats_them(players):
    def played(seed):
        rng = np.random.default_rng(seed)
        deals = shuffled(4000, rng, Rules(players=players))
        play_randomly(deals, rng)
        return deals

    deals = played(1)
    assert (deals["won"].sum(axis=1) == card_set(Rules(players=players).deck)).all()
    assert set(scores(deals).sum(axis=1)) == {26, 26 * (players - 1)}
    assert np.ptp(scores(deals).mean(axis=0)) < 0.7
    assert (scores(deals) == scores(played(1))).all()
