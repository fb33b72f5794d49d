from itertools import permutations

import numpy as np
import pytest

from hearts import Rules
from hearts.bots import weights as files
from hearts.bots.corrector import by_policy, card_values, outlook
from hearts.bots.network import activations
from hearts.bots.policy import POINTS_A_UNIT, best_cards
from hearts.kernel.critic_features import critic_inputs
from hearts.kernel.deals import FIRST_STRANGER, JACK
from hearts.kernel.features import observe
from hearts.kernel.sparse import pack
from hearts.lab.training import corrector, optimiser
from hearts.lab.training.belief import chances_in_worlds
from hearts.lab.training.deals import WINNER
from hearts.lab.training.goals import GOALS
from hearts.lab.training.initial_weights import corrector_from
from hearts.lab.training.positions import examples
from hearts.lab.training.run import Run, TrainingPlan, starting_weights

SHIPPED = starting_weights("shipped")


@pytest.fixture(scope="module")
def found():
    return examples(SHIPPED, 24, np.random.default_rng(0))


def test_examples_compare_the_cards_of_a_seat_that_plays_to_win(found):
    positions = found.positions
    (_, _, _, starts), _ = by_policy(pack(SHIPPED["policy"]), positions)
    assert (np.diff(np.searchsorted(found.tried, starts)) >= 2).all()
    assert (positions["style"][np.arange(len(positions)), positions["turn"]] == WINNER).all()
    assert (positions["style"] >= FIRST_STRANGER).any()
    assert positions["jack_of_diamonds"].any()
    assert not positions["passing"].any()


def test_a_new_corrector_corrects_nothing(found):
    usual = by_policy(pack(SHIPPED["policy"]), found.positions)
    seen = outlook(pack(SHIPPED["belief"]), found.positions, *usual)
    values = card_values(pack(corrector_from(SHIPPED["policy"])), seen)
    every = np.arange(len(found.positions))
    chosen = best_cards(files.network("policy"), found.positions, every)
    assert seen.cards[values == 0].tolist() == chosen.tolist()
    assert values.max() == 0


def test_the_corrector_fits_its_examples(found):
    layers, errors = corrector_from(SHIPPED["policy"]), []
    states = [optimiser.new_state(layer) for layer in layers]
    for step in range(6):
        gradients, error = corrector.learn(SHIPPED | {"corrector": layers}, found)
        optimiser.descend(layers, gradients, states, step, 2e-3, decay=0)
        errors.append(error)
    assert errors == sorted(set(errors), reverse=True)


def test_the_shipped_critic_credits_the_jack_to_the_seat_that_won_it(found):
    deals = found.positions[found.positions["jack_of_diamonds"]]
    deals = deals[(deals["won"] & JACK).any(axis=1)]
    every = np.arange(len(deals))

    def value(place):
        deals["won"] &= ~JACK
        deals["won"][every, (deals["turn"] + place) % 4] |= JACK
        rows = critic_inputs(deals, every, observe(deals, every)[0])
        return activations(SHIPPED["critic"], rows)[-1][:, 0].mean() * POINTS_A_UNIT

    assert value(0) - value(2) == pytest.approx(10, abs=3)


@pytest.mark.parametrize("goal", ["critic", "holders", "corrector", "rival"])
def test_a_goal_changes_its_own_networks_and_no_others(goal):
    run = Run.begin(TrainingPlan(goal, 1, seed=1), SHIPPED)
    list(run.steps())
    changed = {part for part in SHIPPED if (run.average[part][0] != SHIPPED[part][0]).any()}
    assert changed == set(GOALS[goal].parts)


def test_the_rival_sits_alone_among_three_that_play_the_first_choice_of_the_shipped_policy():
    weights, deals = GOALS["rival"].tables(SHIPPED, Rules(), 40, np.random.default_rng(0))
    assert ((deals["style"][:, :4] == WINNER).sum(axis=1) == 1).all()
    every, plain = np.arange(len(deals)), deals.copy()
    plain["style"] = WINNER
    theirs = best_cards(files.scorer(weights["strangers"]), deals, every)
    assert theirs.tolist() == best_cards(files.network("policy"), plain, every).tolist()


@pytest.mark.parametrize("sizes", [[4, 2], [3, 1, 2], [2, 0, 1, 3]])
def test_the_chances_in_worlds_are_those_of_counting_every_world(sizes):
    odds = np.random.default_rng(0).random((6, len(sizes)))
    expected = np.zeros_like(odds)
    for holders in set(permutations(np.arange(len(sizes)).repeat(sizes))):
        expected[range(6), holders] += odds[range(6), holders].prod()
    chances, totals = chances_in_worlds(odds, np.array([0, 6]), np.array([sizes]))
    assert totals[0] == pytest.approx(expected[0].sum())
    np.testing.assert_allclose(chances, expected / totals[0])
