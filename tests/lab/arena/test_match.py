import os
import shlex
import sys
import time
from itertools import pairwise
from pathlib import Path

import pytest

from hearts import Rules
from hearts.lab.arena.duplicate import Match
from hearts.lab.arena.results import Estimate
from hearts.lab.arena.runner import run_match

PYTHON = shlex.quote(sys.executable)

# Plays as casual for about two duplicate deals, then misbehaves.
FAULTY_PROGRAM = """
import os, sys, time
from hearts import bots
from hearts.lab.arena.protocol import read_request

open(sys.argv[1], "w").write(str(os.getpid()))
bot = bots.load("casual")
for count, line in enumerate(sys.stdin):
    view = read_request(line)
    if count > 90 and not view.is_passing:
        {fault}
    cards = bot.choose_pass(view) if view.is_passing else [bot.choose_card(view)]
    print("OK", ",".join(cards), flush=True)
"""


def figures(results):
    return [(tally.points, tally.moons) for outcome in results.outcomes for tally in outcome]


def python_bot(folder, body):
    path = Path(folder, f"bot_{folder.name}.py")
    path.write_text(f"from hearts.bots.casual import Casual\nclass Bot(Casual):\n    {body}\n")
    return f"{path}:Bot"


def test_each_simple_level_beats_the_one_below_by_three_standard_errors():
    for weaker, stronger in pairwise(["random", "easy", "casual"]):
        margin = run_match(Match((stronger, weaker), 80), jobs=1).margin
        assert margin.mean > 3 * margin.standard_error


def test_casual_beats_random_by_five_points():
    assert run_match(Match(("casual", "random"), 80), jobs=1).margin.interval_95[0] > 5


@pytest.mark.parametrize("whole_games", [False, True])
def test_the_luck_of_the_cards_cancels(whole_games):
    report = run_match(Match(("casual", "casual"), 3, whole_games, Rules(target=30)), 1).to_dict()
    assert report["margin"] == {"mean": 0, "standard_error": 0, "interval_95": (0, 0)}
    assert [bot["win_rate"] for bot in report["bots"]] == [0.5, 0.5]


def test_whole_games_report_the_payout():
    report = run_match(Match(("casual", "random"), 8, True, Rules(target=50)), 1).to_dict()
    assert 1 < report["payout"]["mean"] <= 2
    assert sum(bot["win_rate"] for bot in report["bots"]) == pytest.approx(1)


def test_results_depend_on_the_seed_and_not_on_the_jobs():
    match = Match(("easy", "random"), 7, seed=3)
    alone = figures(run_match(match, jobs=1))
    assert sorted(alone) == sorted(figures(run_match(match, jobs=2)))
    assert alone != figures(run_match(Match(match.bots, 7, seed=4), jobs=1))


def test_a_command_plays_as_the_same_bot_does_in_process():
    rules = Rules(jack_of_diamonds=True)
    outside = run_match(Match((f"cmd:{PYTHON} -m hearts bot casual", "easy"), 5, rules=rules), 1)
    inside = run_match(Match(("hearts.bots.casual:Casual", "easy"), 5, rules=rules), 1)
    assert outside.stopped is None
    assert figures(outside) == figures(inside)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("time.sleep(600)", "no answer in 3 s"),
        ("sys.exit(3)", "exited with status 3"),
        ("print('OK 2C', flush=True)", "illegal: seat"),
        ("print('OK 2C,3C', flush=True)", "2 cards, not one"),
        ("print('thinking...', flush=True)", "the answer was 'thinking...'"),
        ("print('x' * 10**6, flush=True)", "at most 4096 bytes"),
    ],
    ids=["hangs", "dies", "illegal", "two cards", "chatter", "flood"],
)
def test_a_faulty_command_is_named_and_ended_and_the_results_are_kept(tmp_path, fault, cause):
    program, pid = tmp_path / "faulty.py", tmp_path / "pid"
    program.write_text(FAULTY_PROGRAM.format(fault=fault))
    command = "cmd:" + shlex.join([sys.executable, str(program), str(pid)])
    timeout = 3 if "sleep" in fault else 60
    results = run_match(Match(("easy", command), 50, timeout=timeout), jobs=1)
    assert results.outcomes
    assert results.stopped.startswith(f"deal {len(results.outcomes) + 1}: {command} failed")
    assert cause in results.stopped
    assert "The position: PLAY" in results.stopped
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid.read_text()), 0)


@pytest.mark.parametrize(
    ("body", "jobs", "cause"),
    [
        ("def choose_card(self, view): return 1 / 0", 2, "ZeroDivisionError"),
        ("def choose_card(self, view): pass", 1, "None is not a card"),
        ("def choose_pass(self, view): return view.hand[:2]", 1, "three different cards"),
        ("def choose_card(self, view): __import__('os')._exit(1)", 2, "crashed the process"),
    ],
)
def test_a_faulty_python_bot_gets_a_clear_error(tmp_path, body, jobs, cause):
    assert cause in run_match(Match((python_bot(tmp_path, body), "easy"), 4), jobs).stopped


def test_a_python_bot_gets_its_options_and_is_timed_by_cpu(tmp_path, monkeypatch):
    body = "def __init__(self, depth): assert depth == 3"
    monkeypatch.setattr(time, "thread_time", iter(range(10**6)).__next__)
    report = run_match(Match((python_bot(tmp_path, body) + ":depth=3", "easy"), 1), 1).to_dict()
    assert report["stopped"] is None
    assert report["bots"][0]["ms_a_decision"] == 1000


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("expert", "name a level (random, easy"),
        ("casual:depth=3", "no option 'depth'"),
        ("casual:3", "name=value"),
        ("missing.py:Bot", "there is no file missing.py"),
        ("no_such_module:Bot", "No module named 'no_such_module'"),
        ("hearts.bots.easy:Hard", "no class or function 'Hard'"),
        ("hearts.bots:SeededBot", "no method choose_pass"),
        ("cmd:./no-such-program", "cannot be run"),
        ("cmd:'unclosed", "cannot be run"),
        ("cmd: ", "empty"),
    ],
)
def test_a_bot_that_cannot_start_says_why(name, cause):
    results = run_match(Match((name, "easy"), 1))
    assert cause in results.stopped
    assert results.to_dict()["margin"] is None


def test_the_interval_is_students():
    estimate = Estimate.of([2, 4, 4, 4, 5, 5, 7, 9])
    assert estimate.standard_error == pytest.approx(0.7559, abs=1e-4)
    assert estimate.interval_95 == pytest.approx((3.212, 6.788), abs=0.01)


@pytest.mark.parametrize(
    ("rules", "seatings"),
    [({"players": 3}, 2), ({"players": 3}, 6), ({"players": 5}, 20), ({"partners": True}, 2)],
)
def test_at_any_size_both_bots_have_every_seat_equally_often(rules, seatings):
    chosen = Rules(target=1, **rules)
    match = Match(("random", "random"), 2, whole_games=True, rules=chosen, seatings=seatings)
    assert {sum(seat) for seat in zip(*match.tables(0, 1), strict=True)} == {seatings / 2}
    first, second = run_match(match, jobs=1).to_dict()["bots"]
    assert first["payout"]["mean"] == pytest.approx(-second["payout"]["mean"])
    assert first["win_rate"] + second["win_rate"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": Rules(partners=True), "seatings": 6}, "plays 2 seatings under these rules"),
        ({"rules": Rules(players=5), "seatings": 14}, "plays 2, 20 or 30 seatings"),
        ({"rules": Rules(players=3), "subtract_luck": True}, "only where four play"),
    ],
)
def test_what_the_rules_do_not_allow_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        Match(("easy", "casual"), **options)
