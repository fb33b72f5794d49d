from pathlib import Path

import numpy as np

from hearts.bots import weights as files
from hearts.kernel.belief_features import DECLINED_AT
from hearts.kernel.critic_features import PROSPECTS_AT, STRANGERS_AT
from hearts.lab.training.initial_weights import new_part

FORMAT_1 = Path(__file__).parents[2] / "benchmarks" / "without_totals.npz"


def test_the_shipped_file_has_every_network():
    assert set(files.load(files.SHIPPED)) == set(files.SHAPES)


def test_a_file_of_format_1_opens_whole_and_its_critic_ignores_strangers(tmp_path):
    with np.load(FORMAT_1) as stored:
        arrays = dict(stored)
    assert arrays["format"] == 1
    critic = new_part("critic", np.random.default_rng(0))
    arrays |= files.flatten({"critic": [critic[0][:STRANGERS_AT], *critic[1:]]})
    np.savez(tmp_path / "old.npz", **arrays)

    opened = files.flatten(files.load(tmp_path / "old.npz"))
    assert not opened["critic.0"][STRANGERS_AT:].any()
    opened["critic.0"] = opened["critic.0"][:STRANGERS_AT]
    np.testing.assert_equal(opened | {"format": 1}, arrays)


def test_a_file_of_format_2_opens_and_ignores_the_later_inputs(tmp_path):
    arrays = files.flatten(files.load(files.SHIPPED))
    arrays = {name: layer for name, layer in arrays.items() if "corrector" not in name}
    inputs = {"critic.0": PROSPECTS_AT, "belief.2": DECLINED_AT}
    arrays |= {name: arrays[name][:size] for name, size in inputs.items()}
    np.savez(tmp_path / "old.npz", format=2, **arrays)

    opened = files.flatten(files.load(tmp_path / "old.npz"))
    for name, size in inputs.items():
        assert opened[name][size:].size
        assert not opened[name][size:].any()
        opened[name] = opened[name][:size]
    np.testing.assert_equal(opened, arrays)
