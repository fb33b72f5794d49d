import numpy as np
import pytest

from hearts.bots import weights as files
from hearts.bots.network import activations
from hearts.lab.training.initial_weights import new_part, widened
from hearts.lab.training.run import Run, TrainingPlan


def output(part, layers):
    rng = np.random.default_rng(0)
    tables = rng.random((5, len(layers[0])), np.float32)
    if part in files.PLAIN_PARTS:
        return activations(layers, tables)[-1]
    scorer = files.scorer(layers)
    cards = rng.random((10, len(scorer.card)), np.float32)
    return scorer.run(tables, cards, np.arange(0, 11, 2)).output


@pytest.mark.parametrize("part", files.PARTS)
def test_growing_changes_no_output_and_never_narrows(part):
    rng = np.random.default_rng(1)
    layers = new_part(part, rng)
    expected = output(part, layers)
    for width, reached in ((2, 2), (1, 2), (3, 3)):
        layers = widened(part, layers, width, rng)
        assert [layer.shape for layer in layers] == files.shapes(part, reached)
        np.testing.assert_allclose(output(part, layers), expected, atol=1e-5)


def test_the_new_units_come_into_use_and_a_checkpoint_keeps_them(tmp_path):
    run = Run.begin(TrainingPlan("deal", 1, seed=1), {}, width=2)
    new_units = slice(files.shapes("policy")[-1][0], None)
    assert not run.average["policy"][-1][new_units].any()
    list(run.steps())
    assert run.average["policy"][-1][new_units].any()
    run.save(tmp_path / "checkpoint.npz")
    np.testing.assert_equal(Run.restore(tmp_path / "checkpoint.npz").average, run.average)
