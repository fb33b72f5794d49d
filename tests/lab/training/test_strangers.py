import numpy as np
import pytest

from hearts import Deal
from hearts.bots import weights as files
from hearts.engine.cards import DECK
from hearts.kernel.deals import FIRST_STRANGER, STYLES, legal, step
from hearts.kernel.random_deals import shuffled
from hearts.lab.training import selfplay, strangers
from hearts.lab.training.deals import seat_strangers
from hearts.lab.training.run import Run, TrainingPlan, starting_weights
from hearts.lab.training.teachers import costs_by_search, ducking_card, shooting_card
from support.kernel_deals import any_positions, twin


def position(hands, plays):
    deals = twin(Deal([hand.split() for hand in hands], "none"))
    cards = np.array([DECK.index(card) for card in plays.split()])
    step(deals, np.zeros(len(cards), np.int64), cards)
    return deals


def last_to_play_after_the_queen():
    hands = [
        "2C 3C 4C 5C 6C 7C 8C 9C TC 2D JD 2S AS",
        "KC AC 9D TD QD KD AD JH QH KH AH KS 3S",
        "JC 3D 4D 5D 2H 3H 4H 5H 6H 4S 5S 6S 7S",
        "QC 6D 7D 8D 7H 8H 9H TH 8S 9S TS JS QS",
    ]
    return position(hands, "2C AC JC QC 3S 4S QS")


@pytest.mark.parametrize("rule", [ducking_card, shooting_card])
def test_a_rule_of_thumb_always_gives_a_legal_card(rule):
    for view, deals in any_positions(20):
        assert legal(deals[0]) >> rule(deals[0]) & 1, view


def test_one_rule_ducks_the_queen_and_the_other_takes_it():
    deal = last_to_play_after_the_queen()[0]
    assert (DECK[ducking_card(deal)], DECK[shooting_card(deal)]) == ("2S", "AS")


def test_the_search_prices_the_queen_and_leaves_the_deal_as_it_was():
    deals = last_to_play_after_the_queen()
    before = deals.copy()
    costs = costs_by_search(deals, np.ones(1, np.float32), np.array([1]), 400, False)
    duck, take = costs[0, :2]
    assert 8 < take - duck < 20
    assert deals == before


def test_strangers_sit_in_every_seat_alike_and_some_tables_have_none():
    deals = shuffled(20_000, rng := np.random.default_rng(0))
    seat_strangers(deals, rng)
    strange = deals["style"][:, :4] >= FIRST_STRANGER
    assert set(np.unique(deals["style"][:, :4][strange])) == set(range(FIRST_STRANGER, STYLES))
    np.testing.assert_allclose(strange.mean(axis=0), 0.35, atol=0.02)
    next_to, across = (np.mean(strange[:, 0] == strange[:, other]) for other in (1, 2))
    assert next_to == pytest.approx(across, abs=0.02)
    assert (~strange.any(axis=1)).mean() > 0.3


def test_the_strangers_learn_and_leave_the_policy_alone():
    shipped, rng = starting_weights("shipped"), np.random.default_rng(0)
    deals = shuffled(100, rng)
    deals["style"] = strangers.RULE_FOLLOWER
    held_out = selfplay.sample_positions(shipped, deals, rng)
    run = Run.begin(TrainingPlan("strangers", 3000, seed=1), {"policy": shipped["policy"]})

    def error():
        return strangers.learn(files.scorer(run.average["strangers"]), held_out, rng)[1]

    before = error()
    list(run.steps())
    assert error() < before
    np.testing.assert_equal(run.average["policy"], shipped["policy"])
