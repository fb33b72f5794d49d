import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from hearts import Deal, Rules, bots
from support.deals import SHAPES

NAME = "hearts.envs:Hearts-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("opponents", ["strong", ["random", "Easy", bots.load("casual")]])
def test_gymnasiums_own_checks(opponents):
    check_env(gymnasium.make(NAME, opponents=opponents).unwrapped)


def test_the_bots_play_their_seats_and_the_rewards_add_up():
    env = gymnasium.make(NAME, rules=Rules(target=30), opponents="casual").unwrapped
    (observation, _), earned, ended = env.reset(seed=2), 0, False
    while not ended:
        assert np.array_equal(env.action_masks(), observation["action_mask"])
        observation, reward, ended, _, info = env.step(observation["action_mask"].argmax())
        assert not info["illegal"]
        earned += reward
    assert len(env.game.deals) > 1
    assert earned == np.mean(info["totals"]) - info["totals"][0]
    deal = env.game.deals[0]
    assert deal.passes[2] == tuple(bots.load("casual").choose_pass(Deal(deal.dealt).view(2)))
    with pytest.raises(ValueError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize("shape", ["three", "five", "partners"])
def test_a_deal_is_played_out_at_every_table(shape):
    rules = Rules(target=1, passing="left", **SHAPES[shape])
    env = gymnasium.make(NAME, rules=rules)
    observation, _ = env.reset(seed=1)
    for _ in range(3 + rules.tricks):
        observation, reward, ended, _, info = env.step(observation["action_mask"].argmax())
    assert ended
    assert len(info["totals"]) == rules.players
    assert reward == pytest.approx(np.mean(info["totals"]) - info["totals"][0])


def test_an_illegal_card_is_replaced_and_reported():
    env = gymnasium.make(NAME, opponents="random")
    mask = env.reset(seed=0)[0]["action_mask"]
    observation, *_, info = env.step(mask.argmin())
    assert info["illegal"]
    assert (mask - observation["action_mask"]).sum() == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponents": "expert"}, "not a bot level"),
        ({"opponents": ["easy"]}, "one opponent or 3"),
        ({"rules": {"target": 1}}, "hearts.Rules"),
    ],
)
def test_a_mistake_is_explained(options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        gymnasium.make(NAME, **options)
