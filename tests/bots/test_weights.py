from pathlib import Path

import numpy as np
import pytest

from hearts import Rules, bots
from hearts.bots import weights as files
from hearts.kernel.belief_features import declined_at
from hearts.kernel.critic_features import prospects_at, strangers_at
from hearts.lab.training.initial_weights import new_part
from support.deals import SHAPES
from support.kernel_deals import any_positions

FORMAT_1 = Path(__file__).parents[2] / "benchmarks" / "without_totals.npz"


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shipped_file_has_every_network_at_its_own_size(shape):
    rules = Rules(**SHAPES[shape])
    weights = files.load(files.shipped_for(rules))
    assert set(weights) == set(files.PARTS)
    assert files.players_of(weights) == rules.players


def test_at_another_size_each_seat_gets_the_weights_of_its_bearing():
    four = files.load(files.SHIPPED)
    five = files.resized(four, 5)
    for part, layers in five.items():
        assert [layer.shape for layer in layers] == files.shapes(part, players=5)
    np.testing.assert_allclose(
        five["policy"][0].sum(axis=0), four["policy"][0].sum(axis=0), atol=1e-4
    )
    np.testing.assert_equal(five["belief"][-1], four["belief"][-1][:, [0, 1, 1, 2]])
    np.testing.assert_equal(files.resized(four, 3)["belief"][-1], four["belief"][-1][:, [0, 2]])


@pytest.mark.parametrize("shape", SHAPES)
def test_a_released_file_plays_at_every_table(shape):
    bot = bots.load("strong", weights=FORMAT_1)
    for view, _ in any_positions(1, shape):
        cards = bot.choose_pass(view) if view.is_passing else [bot.choose_card(view)]
        assert set(cards) <= set(view.legal)


def test_a_file_of_format_1_opens_whole_and_its_critic_ignores_strangers(tmp_path):
    with np.load(FORMAT_1) as stored:
        arrays = dict(stored)
    assert arrays["format"] == 1
    critic = new_part("critic", np.random.default_rng(0))
    arrays |= files.flatten({"critic": [critic[0][: strangers_at(4)], *critic[1:]]})
    np.savez(tmp_path / "old.npz", **arrays)

    opened = files.flatten(files.load(tmp_path / "old.npz"))
    assert not opened["critic.0"][strangers_at(4) :].any()
    opened["critic.0"] = opened["critic.0"][: strangers_at(4)]
    np.testing.assert_equal(opened | {"format": 1}, arrays)


def test_a_file_of_format_2_opens_and_ignores_the_later_inputs(tmp_path):
    arrays = files.flatten(files.load(files.SHIPPED))
    arrays = {name: layer for name, layer in arrays.items() if "corrector" not in name}
    inputs = {"critic.0": prospects_at(4), "belief.2": declined_at(4)}
    arrays |= {name: arrays[name][:size] for name, size in inputs.items()}
    np.savez(tmp_path / "old.npz", format=2, **arrays)

    opened = files.flatten(files.load(tmp_path / "old.npz"))
    for name, size in inputs.items():
        assert opened[name][size:].size
        assert not opened[name][size:].any()
        opened[name] = opened[name][:size]
    np.testing.assert_equal(opened, arrays)
