from collections import Counter

import numpy as np
import pytest

from hearts import Rules
from hearts.engine.cards import DECK
from hearts.engine.tricks import card_points, moon_shooter
from hearts.kernel.deals import (
    ALL_CARDS,
    RULES_LEFT_OUT,
    any_equal,
    choices,
    empty_deals,
    equals_below,
    legal_cards,
    scores,
    skip_forced,
)
from hearts.kernel.random_deals import play_randomly, shuffled
from hearts.kernel.views import card_set
from support.kernel_deals import RULE_VALUES, any_deal, any_positions, in_step


@pytest.mark.parametrize("rule", sorted({*RULE_VALUES, *RULES_LEFT_OUT}))
def test_each_house_rule_is_in_the_kernel_or_left_out_on_purpose(rule):
    values = RULE_VALUES[rule]
    told_apart = {empty_deals(1, Rules(**{rule: value})).tobytes() for value in values}
    expected = 1 if rule in RULES_LEFT_OUT else len(values)
    assert len(told_apart) == expected, "list it in RULE_FIELDS or in RULES_LEFT_OUT"


def test_the_kernel_and_the_engine_agree_on_every_move_and_score_under_all_house_rules():
    reached = Counter()
    for seed in range(400):
        deal = any_deal(seed)
        for view, deals in in_step(deal, seed):
            assert legal_cards(deals)[0] == card_set(view.legal), (seed, view)
            if all(card.points for card in view.hand) and view.plays and not view.hearts_broken:
                reached["exempt on the first trick"] += len(view.plays) < 4
                reached["exempt on lead"] += not view.trick
        assert tuple(scores(deals)[0]) == deal.scores, seed
        reached[f"moon {deal.rules.moon}"] += moon_shooter(deal.taken) is not None
    assert len(reached) == 4
    assert min(reached.values()) >= 5, reached


def test_no_seat_is_barred_from_a_card_that_it_holds():
    for _, deals in any_positions(60):
        assert not (deals["barred"] & deals["hand"]).any()


def test_equal_cards_are_those_with_no_live_card_between_and_the_same_points():
    for view, deals in any_positions(12):
        if view.is_passing:
            continue
        live = set(DECK) - set(view.hand) - {play.card for play in view.plays}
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


def test_skipping_stops_at_a_real_choice_or_when_the_scores_are_known():
    for seed in range(20):
        deal, foretold = any_deal(seed), set()
        for _, deals in in_step(deal, seed):
            ahead = deals.copy()
            if skip_forced(ahead, np.zeros(1, np.int64)):
                assert int(choices(ahead[0])).bit_count() > 1
            else:
                foretold.add(tuple(scores(ahead)[0]))
        assert foretold == {deal.scores}


def test_thousands_of_deals_are_played_at_once_and_a_seed_repeats_them():
    def played(seed):
        rng = np.random.default_rng(seed)
        deals = shuffled(4000, rng)
        play_randomly(deals, rng)
        return deals

    deals = played(1)
    assert (deals["won"].sum(axis=1) == ALL_CARDS).all()
    assert set(scores(deals).sum(axis=1)) == {26, 78}
    assert np.ptp(scores(deals).mean(axis=0)) < 0.7
    assert (scores(deals) == scores(played(1))).all()
