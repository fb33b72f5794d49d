from random import Random

import gymnasium
import numpy as np
import pytest

from hearts import Game, Rules
from hearts.engine.cards import DECK
from hearts.envs.observations import observe
from support.deals import SHAPES, random_rules


def batch(size, **options):
    return gymnasium.make_vec("hearts.envs:Hearts-v0", size, **options)


def any_legal(observation, rng):
    return (observation["action_mask"] * (1 + rng.random(observation["action_mask"].shape))).argmax(
        1
    )


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_of_the_batch_shows_and_pays_what_the_engine_does(shape, seed):
    rules = random_rules(Random(f"{shape}{seed}"), **{"players": 4} | SHAPES[shape])
    direction_of = {rules.pass_offset(direction): direction for direction in rules.directions}
    envs, game, rng = batch(3, rules=rules, opponents="self"), Game(rules), np.random.default_rng(0)
    observation, info = envs.reset(seed=rules.target)
    while not game.is_over:
        table, chosen = envs._deals[1], []
        hands = [[card for card in DECK if hand >> card.ordinal & 1] for hand in table["hand"]]
        deal = game.next_deal(hands[: rules.players], direction_of[table["offset"]])
        assert rules.target == 1 or deal.direction == rules.direction(len(game.deals))
        while not deal.is_over:
            seat = int(info["seat"][1])
            for name, values in observe(deal.view(seat), chosen).items():
                assert np.array_equal(observation[name][1], values)
            actions = any_legal(observation, rng)
            observation, reward, ended, _, info = envs.step(actions)
            if not deal.is_passing:
                deal.play(seat, DECK[actions[1]])
            elif len(chosen := [*chosen, DECK[actions[1]]]) == 3:
                deal.pass_cards(seat, chosen)
                chosen = []
            assert ended[1] == game.is_over
        assert info["rewards"][1].tolist() == [np.mean(deal.scores) - s for s in deal.scores]
        assert reward[1] == info["rewards"][1, seat]
    assert tuple(info["final_info"]["totals"][1]) == game.totals
    assert np.array_equal(
        info["final_obs"][1]["observation"], observe(deal.view(seat))["observation"]
    )


def mean_reward(opponents, seed=0, shape="four"):
    """Of a learner who ignores the mask, and so plays almost at random."""
    rules = Rules(target=1, passing="left", **SHAPES[shape])
    envs = batch(200, rules=rules, opponents=opponents)
    envs.reset(seed=seed)
    for _ in range(3 + rules.tricks):
        observation, rewards, ended, _, info = envs.step(np.zeros(200, np.uint8))
        assert not info["seat"].any()
    assert ended.all()
    assert envs.observation_space.contains(observation)
    return rewards.mean()


@pytest.mark.parametrize("shape", SHAPES)
def test_strong_opponents_beat_a_learner_who_is_level_with_random_ones(shape):
    assert mean_reward("strong", shape=shape) < -3
    assert abs(mean_reward("random", shape=shape)) < 1.5


def test_a_seed_repeats_a_run():
    assert mean_reward("random", 1) == mean_reward("random", 1) != mean_reward("random", 2)


@pytest.mark.parametrize("actions", [[0], [0, 52], [-1, 0], [0.0, 1.0], [[0, 1]]])
def test_bad_actions_never_reach_the_kernel(actions):
    envs = batch(2, opponents="random")
    envs.reset(seed=0)
    with pytest.raises(ValueError, match="2 numbers from 0 to 51"):
        envs.step(actions)


def test_other_levels_are_sent_to_gymnasiums_own_batch():
    with pytest.raises(ValueError, match='vectorization_mode="sync"'):
        batch(2, opponents="casual")
    assert batch(2, opponents="casual", vectorization_mode="sync").reset()[0]["action_mask"].any()
