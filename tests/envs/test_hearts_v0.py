import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test

from hearts import Deal, IllegalMove, Record, Rules
from hearts.engine.cards import DECK
from hearts.envs import PolicyBot, hearts_v0
from hearts.envs.observations import observe
from support.deals import house_rules, position, random_step, shuffled, swap

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test.api_test")


def lowest(observation):
    return observation["action_mask"].argmax()


def same(one, other):
    return all(np.array_equal(one[name], other[name]) for name in one)


@pytest.mark.parametrize(
    "rules", [None, Rules(target=1, jack_of_diamonds=True), Rules(target=1, players=5)]
)
def test_pettingzoos_own_tests(rules):
    api_test(hearts_v0.env(rules), num_cycles=20)
    seed_test(lambda: hearts_v0.env(rules), num_cycles=20)


def test_an_episode_is_a_game_whose_rewards_add_up_to_each_seats_lead():
    env, earned = hearts_v0.env(Rules(target=30), render_mode="ansi"), {}
    env.reset(seed=1)
    assert env.render().splitlines()[1].startswith(">0    0 [  ] ")
    for agent in env.agent_iter():
        observation, reward, ended, _, info = env.last()
        earned[agent] = earned.get(agent, 0) + reward
        env.step(None if ended else lowest(observation))
    game = Record.from_json(Record(env.unwrapped.game).to_json()).game
    assert game.is_over
    assert tuple(info["totals"]) == game.totals
    assert [earned[agent] for agent in env.possible_agents] == [
        np.mean(game.totals) - total for total in game.totals
    ]
    bot, deal = PolicyBot(lowest), game.deals[0]
    assert bot.choose_pass(Deal(deal.dealt).view(2)) == deal.passes[2]


@pytest.mark.parametrize(
    ("rules", "size", "directions"),
    [
        (Rules(target=1, players=3), 695, {"left", "right", "none"}),
        (
            Rules(target=1, players=5, passing="no_hold"),
            1019,
            {"left", "right", "second_left", "second_right"},
        ),
    ],
)
def test_the_agents_the_observation_and_the_passes_follow_the_size_of_the_table(
    rules, size, directions
):
    env, seen = hearts_v0.env(rules), set()
    for seed in range(30):
        env.reset(seed=seed)
        seen.add(env.unwrapped.game.deals[0].direction)
    assert seen == directions
    assert len(env.possible_agents) == rules.players
    assert env.last()[0]["observation"].shape == (size,)


def test_single_deals_pass_every_way():
    env, directions = hearts_v0.env(Rules(target=1)), set()
    for seed in range(20):
        env.reset(seed=seed)
        directions.add(env.unwrapped.game.deals[0].direction)
    assert directions == {"left", "right", "across", "none"}


def test_a_bad_action_is_refused_and_changes_nothing():
    env = hearts_v0.env()
    env.reset(seed=0)
    picked = lowest(env.last()[0])
    env.step(picked)
    before, others = env.last()[0], env.observe("player_1")
    assert not others["action_mask"].any()
    for action, error in [(picked, IllegalMove), (52, ValueError), (-1, ValueError),
                          (1.0, ValueError), ("QS", ValueError), (None, ValueError)]:  # fmt: skip
        with pytest.raises(error):
            env.step(action)
    assert same(before, env.last()[0])
    assert not others["observation"][52:104].any()


def test_the_layout_is_as_the_manual_says():
    deal = position("2C 5D", "3C AH", "AC", "QS 2D 3D 4D 6D 7D 8D 9D TD JD QD KD AD",
                    plays="2C 3C AC 2D")  # fmt: skip
    deal.play(2, led := deal.legal_cards(2)[0])
    values = observe(deal.view(3))["observation"]
    sets = [{DECK[n] for n in np.flatnonzero(row)} for row in values[:832].reshape(-1, 52)]
    assert sets[:4] == [set(deal.hands[3]), set(), set(), {led}]
    assert sets[4:8] == [{"2D"}, {"2C"}, {"3C"}, {"AC", led}]
    assert sets[8:] == [set(), {"2C"}, set(), {led}, *[set()] * 3, {"2C", "3C", "AC", "2D"}]
    assert values[832:].tolist() == [1] + [0] * 15 + [0, 1, 0, 0, 0] + [0] * 4


@settings(max_examples=20)
@given(house_rules, st.integers(0, 999))
def test_an_observation_is_the_same_wherever_the_hidden_cards_lie(rules, seed):
    rng = random.Random(seed)
    deal = Deal(shuffled(rng), "left", rules)
    for _ in range(rng.randrange(9)):
        random_step(deal, rng)
    # Not clubs, which decide what may be played to the first trick.
    unseen = [[c for c in deal.dealt[n] if c in deal.hands[n] and c.suit != "C"] for n in (1, 2)]
    one, other = map(rng.choice, unseen)
    twin = Deal([swap(hand, one, other) for hand in deal.dealt], "left", rules)
    for seat, cards in enumerate(deal.passes):
        if cards:
            twin.pass_cards(seat, cards)
    for play in deal.plays:
        twin.play(*play)
    assert same(observe(deal.view(0)), observe(twin.view(0)))
    assert not same(observe(deal.view(1)), observe(twin.view(1)))
