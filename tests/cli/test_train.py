import csv
from xml.etree import ElementTree

import numpy as np
import pytest
from typer.testing import CliRunner

from hearts import bots
from hearts.bots import weights as files
from hearts.cli.app import app
from hearts.engine.game import Game
from hearts.lab.training.goals import BUILDS_ON


def train(*arguments):
    return CliRunner().invoke(app, ["train", *map(str, arguments)])


def test_a_run_leaves_weights_and_a_curve_and_is_never_overwritten(tmp_path):
    command = (tmp_path, "--goal", "Game", "--start", "shipped", "--deals", 500)
    assert train(*command).exit_code == 0
    assert set(files.load(tmp_path / "weights.npz")) == set(files.PARTS)
    rows = list(csv.DictReader((tmp_path / "curve.csv").read_text().splitlines()))
    assert [row["deals"] for row in rows] == ["384", "768"]
    assert abs(float(rows[-1]["margin"])) < 2
    assert ElementTree.parse(tmp_path / "curve.svg").find("{*}polyline") is not None

    before = (tmp_path / "weights.npz").read_bytes()
    assert train(*command).exit_code == 0
    assert "holds a run with --goal game --deals 500 --seed 1" in train(tmp_path).output
    (tmp_path / "checkpoint.npz").unlink()
    assert "a new run would replace" in train(tmp_path).output
    assert (tmp_path / "weights.npz").read_bytes() == before


def test_a_wider_run_gives_weights_that_strong_can_play(tmp_path):
    assert train(tmp_path, "--deals", 1, "--width", 3).exit_code == 0
    path = tmp_path / "weights.npz"
    assert [layer.shape for layer in files.load(path)["policy"]] == files.shapes("policy", 3)
    view = Game(seed=1).next_deal().view(0)
    assert len(set(bots.load("strong", weights=path).choose_pass(view)) & set(view.hand)) == 3
    assert "--width" in train(tmp_path / "other", "--width", files.MOST_WIDTH + 1).output


def without(path, left_out):
    parts = files.load(files.SHIPPED)
    files.save(path, {part: parts[part] for part in parts if part != left_out})


def spoiled(path, change):
    layers = files.load(files.SHIPPED)["policy"]
    files.save(path, {"policy": [change(layer) for layer in layers]})


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: None, "cannot read"),
        (lambda path: path.write_bytes(b""), "cannot read"),
        (lambda path: path.write_bytes(files.SHIPPED.read_bytes()[:9999]), "cannot read"),
        (lambda path: np.savez(path, format=1, code=np.array([{}])), "cannot read"),
        (lambda path: np.savez(path, format=files.FORMAT + 1), "a format up to 3"),
        (lambda path: files.save(path, {}), "holds no policy"),
        (lambda path: spoiled(path, lambda layer: layer[1:]), "wrong sizes"),
        (lambda path: spoiled(path, lambda layer: layer * np.nan), "not numbers"),
        (lambda path: without(path, "belief"), "a corrector without the belief"),
    ],
)
def test_bad_starting_weights_are_refused_before_anything_is_written(tmp_path, write, message):
    write(tmp_path / "start.npz")
    result = train(tmp_path / "run", "--start", tmp_path / "start.npz")
    assert result.exit_code == 1
    assert message in result.output
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("goal", "message"),
    [("moon", "not a goal"), *((goal, "--start") for goal in BUILDS_ON)],
)
def test_a_goal_that_cannot_be_trained_is_refused(tmp_path, goal, message):
    result = train(tmp_path, "--goal", goal)
    assert result.exit_code == 1
    assert message in result.output
