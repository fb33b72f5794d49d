import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from hearts.cli.app import app
from support.early_ctrl_c import interrupt_new_workers
from support.stored import hearts

HEARTS = [sys.executable, "-m", "hearts"]
MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")

CHATTY_BOT = """
from pathlib import Path
from hearts.bots.casual import Casual

class Chatty(Casual):
    passes = 0

    def choose_pass(self, view):
        print("hmm")
        self.passes += 1
        if self.passes == 20:
            Path("under_way").touch()
        return super().choose_pass(view)
"""


def example(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_manual_leads_to_a_measured_bot(tmp_path):
    (tmp_path / "ducker.py").write_text(example("python"))
    command = HEARTS + shlex.split(example("sh"))[1:]
    table = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert re.search(r"Margin of ducker.py:Ducker: \+\d\.\d\d ± 0\.\d\d points a deal \(95%", table)


def test_the_manual_shows_a_real_exchange():
    lines = example("text").splitlines(keepends=True)
    asked, answered = ("".join(line[2:] for line in lines if line[0] == mark) for mark in "><")
    assert CliRunner().invoke(app, ["bot", "casual"], input=asked).stdout == answered


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_keeps_the_results_so_far(tmp_path, jobs):
    (tmp_path / "chatty.py").write_text(CHATTY_BOT)
    arena = subprocess.Popen(
        [*HEARTS, "arena", "chatty:Chatty", "easy", "--deals=100000", "--json", "--jobs", jobs],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while arena.poll() is None and not (tmp_path / "under_way").exists():
        time.sleep(0.02)
    os.killpg(arena.pid, signal.SIGINT)
    output, errors = arena.communicate(timeout=60)
    report = json.loads(output)
    assert (arena.returncode, report["stopped"]) == (130, "interrupted")
    assert 0 < report["played"] < report["planned"]
    assert b"Traceback" not in errors


def test_a_worker_that_is_still_starting_leaves_ctrl_c_to_the_arena(tmp_path, monkeypatch):
    interrupted = interrupt_new_workers(tmp_path, monkeypatch)
    run = hearts("arena", "casual", "easy", "--deals=2", "--jobs=2", "--json")
    assert (run.returncode, json.loads(run.stdout)["played"], interrupted()) == (0, 2, 2)


def test_games_print_the_payout():
    result = CliRunner().invoke(app, "arena casual easy --games 1 --rules target=20")
    assert re.search(r"Payout of casual: [+-]\d\.\d\d stakes a game", result.stdout)


def test_a_league_is_ranked_and_its_records_are_never_overwritten(tmp_path):
    command = ["arena", "random", "casual", "easy", "--deals=6", "--jobs=1", "--worst=1"]
    command += ["--save", str(tmp_path / "games")]
    table = CliRunner().invoke(app, command).stdout
    assert re.findall(r"│ ([ABC] \w+)", table) == ["B casual", "C easy", "A random"] * 2
    assert re.search(r"random lost most by\n  deal \d: -.* hearts review .*json --seat \d", table)
    assert "already holds records" in CliRunner().invoke(app, command).stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("arena easy casual --deals 1 --games 1", "not both"),
        ("arena easy casual --rules moon=twice", "moon must be one of add, subtract"),
        ("arena easy casual --games 1 --subtract-luck", "not from whole games"),
        ("arena" + " easy" * 27, "2 to 26 bots"),
        ("arena easy casual --seatings 4", "2, 6 or 14 seatings"),
        ("arena easy expert --jobs 1", "name a level"),
        ("bot expert", "name a level"),
    ],
)
def test_a_mistake_is_explained(command, cause):
    result = CliRunner().invoke(app, command)
    assert result.exit_code == 1
    assert cause in result.stderr
