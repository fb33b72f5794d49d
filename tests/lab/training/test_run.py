import json

import numpy as np
import pytest

from hearts.bots import weights as files
from hearts.kernel.critic_features import prospects_at
from hearts.kernel.deals import PENALTIES
from hearts.kernel.random_deals import shuffled
from hearts.lab.training import belief, optimiser, selfplay
from hearts.lab.training.deals import (
    DUCKER,
    HOUSE_RULE_SHARES,
    MOON_CHASER,
    WINNER,
    rewards,
    training_deals,
)
from hearts.lab.training.evaluation import margins
from hearts.lab.training.goals import GOALS
from hearts.lab.training.run import Run, TrainingPlan, starting_weights

BATCH = TrainingPlan("deal", 1, seed=1).batch


def test_a_few_steps_from_nothing_beat_the_untrained_policy():
    plan = TrainingPlan("deal", 10 * BATCH, seed=1)
    run, untrained = Run.begin(plan, {}), Run.begin(plan, {})
    list(run.steps())
    policies = (files.scorer(each.average["policy"]) for each in (run, untrained))
    assert margins(*policies, shuffled(200, np.random.default_rng(0))).mean() > 2


@pytest.mark.parametrize(("players", "partners"), [(3, False), (5, False), (4, True)])
def test_every_goal_teaches_at_another_table_from_the_weights_for_four(players, partners):
    for name, goal in GOALS.items():
        run = Run.begin(TrainingPlan(name, 1, 1, players, partners), files.shipped())
        gradients, _ = goal.gradients(run.weights, run.plan.rules, 12, 0, np.random.default_rng(0))
        layers = goal.trained_layers(run.weights)
        assert [each.shape for each in gradients] == [each.shape for each in layers]
        assert all(np.isfinite(each).all() for each in gradients)
        assert files.players_of(run.weights) == players


def test_a_resumed_run_ends_exactly_as_an_unbroken_one(tmp_path):
    plan, start = TrainingPlan("game", 2 * BATCH, seed=5), starting_weights("shipped")
    unbroken, stopped = Run.begin(plan, start), Run.begin(plan, start)
    list(unbroken.steps())
    next(stopped.steps())
    stopped.save(tmp_path / "checkpoint.npz")
    resumed = Run.restore(tmp_path / "checkpoint.npz")
    list(resumed.steps())
    np.testing.assert_equal(resumed.average, unbroken.average)
    assert not np.array_equal(resumed.average["policy"][0], start["policy"][0])


def test_a_checkpoint_with_other_batches_is_refused_with_a_way_on(tmp_path):
    path = tmp_path / "checkpoint.npz"
    Run.begin(TrainingPlan("deal", 1, seed=1), {}).save(path)
    arrays = files.read_archive(path)
    notes = json.loads(str(arrays["notes"]))
    del notes["batch"]
    files.write_archive(path, arrays | {"notes": json.dumps(notes)})
    with pytest.raises(ValueError, match=r"another size.*--start"):
        Run.restore(path)


def test_a_checkpoint_of_format_2_goes_on(tmp_path):
    path = tmp_path / "checkpoint.npz"
    run = Run.begin(TrainingPlan("deal", 1, seed=1), {})
    for weights in (run.weights, run.average):
        weights["critic"][0] = weights["critic"][0][: prospects_at(4)]
    run.states[len(run.weights["policy"])] = optimiser.new_state(run.weights["critic"][0])
    run.save(path)
    np.savez(path, format=2, **files.read_archive(path))
    resumed = Run.restore(path)
    list(resumed.steps())
    assert resumed.average["critic"][0][prospects_at(4) :].any()


def test_the_belief_learns_and_leaves_the_policy_alone():
    start = {"policy": starting_weights("shipped")["policy"]}
    run = Run.begin(TrainingPlan("belief", 3 * BATCH, seed=1), start)
    rng = np.random.default_rng(0)
    held_out = selfplay.sample_positions(start, shuffled(100, rng), rng)

    def losses():
        network, playing = files.scorer(run.average["belief"]), held_out[~held_out["passing"]]
        holders = belief.learn_holders(network, playing)
        return np.array([holders[1], belief.learn_styles(run.average["styles"], held_out)[1]])

    before = losses()
    list(run.steps())
    assert (losses() < before).all()
    np.testing.assert_equal(run.average["policy"], start["policy"])


def test_refining_the_totals_changes_no_move_at_level_totals():
    run = Run.begin(TrainingPlan("totals", 10 * BATCH, seed=1), starting_weights("shipped"))
    list(run.steps())
    policies, rng = (
        (files.scorer(run.average["policy"]), files.network("policy")),
        np.random.default_rng(0),
    )
    assert not margins(*policies, training_deals(300, rng, with_totals=0)).any()
    assert margins(*policies, training_deals(300, rng, with_totals=1)).any()


def test_training_deals_are_of_games_that_are_not_over():
    deals = training_deals(5000, np.random.default_rng(0), with_totals=1)
    assert (deals["totals"].max(axis=1) < deals["target"]).all()
    assert (deals["totals"].max(axis=1) > 90).mean() > 0.1
    assert not training_deals(500, np.random.default_rng(0), with_totals=0)["totals"].any()


def test_a_few_training_deals_have_each_house_rule():
    deals = training_deals(20_000, np.random.default_rng(0), with_totals=0)
    assert {rule: deals[rule].mean() for rule in HOUSE_RULE_SHARES} == pytest.approx(
        HOUSE_RULE_SHARES, abs=0.01
    )


def test_each_style_values_a_moon_in_its_own_way():
    deals = shuffled(1, np.random.default_rng(0))
    deals["won"][0, 0] = PENALTIES
    deals["style"][:, :4] = [MOON_CHASER, WINNER, DUCKER, WINNER]
    assert rewards(deals)[0].tolist() == [19.5 / 2 + 14, -6.5, 6.5, -6.5]
