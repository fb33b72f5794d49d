"""The code and the commands of docs/learning.md, run as a reader would."""

import re
import runpy
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from typer.testing import CliRunner

from hearts.cli.app import app
from support.clients import PATIENCE, play

GUIDE = (Path(__file__).parents[2] / "docs" / "learning.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", GUIDE, re.DOTALL)


def hearts(command, *more):
    result = CliRunner().invoke(app, [*shlex.split(command)[1:], *more])
    assert result.exit_code == 0, result.output
    return result.stdout


def test_it_leads_to_a_trained_measured_and_connected_bot(
    server, new_player, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("no_proxy", "*")
    for name, code in zip(re.findall(r"as\s`(\w+\.py)`", GUIDE), blocks("python"), strict=True):
        Path(name).write_text(code)
    _, train, measure, connect = blocks("sh")

    script = shlex.split(train)[1]
    monkeypatch.setattr(sys, "argv", [script, "15"])
    runpy.run_path(script)

    table = hearts(measure, "--deals=30", "--jobs=1")
    margin, error = re.findall(r"A learner.*([+-]\d+\.\d\d) ± (\d\.\d\d) │$", table, re.M)[-1]
    assert float(margin) > 2 * float(error), table

    ana = new_player()
    table = ana.open(bots=2, rules={"target": 1})
    with ThreadPoolExecutor(1) as pool:
        game = pool.submit(hearts, connect.replace("LINK", f"{server.url}/tables/{table}"))
        assert play(table, ana)["seats"][1]["name"] == "Learner"
        assert "Game over: seat 1" in game.result(PATIENCE)
