import shlex
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from typer.testing import CliRunner

from hearts import Record, bots
from hearts.cli.app import app
from hearts.coach.review import decisions_of
from hearts.lab.arena.external import BotError
from hearts.lab.client.connection import SiteError
from hearts.lab.client.sitting import play_at_table
from support.clients import PATIENCE, eventually, play

SHORT = {"target": 1, "jack_of_diamonds": True}


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@contextmanager
def connected(server, table, bot="casual", **options):
    """The game's outcome to come, and the lines printed so far."""
    lines, pool = [], ThreadPoolExecutor(1)
    game = pool.submit(play_at_table, bot, f"{server.url}/tables/{table}", lines.append, **options)
    eventually(lambda: lines or game.done())
    yield game, lines
    pool.shutdown(wait=False)


def test_it_makes_the_bots_own_moves_and_is_a_bot_in_the_record_and_the_history(server, new_player):
    ana = new_player("Ana")
    table = ana.open(bots=2, rules=SHORT)
    with connected(server, table) as (game, lines):
        play(table, ana)
        assert game.result(PATIENCE)["seat"] == 1
    assert lines[-1].startswith("Game over: seat 1 is in place")
    record = Record.from_dict(ana.call("GET", f"/api/tables/{table}/record"))
    assert (record.players[1].name, record.players[1].program) == ("Casual", True)
    casual, deal = bots.load("casual"), record.game.deals[0]
    (passing, passed), *plays = decisions_of(deal, 1)
    assert tuple(casual.choose_pass(passing)) == passed
    assert [(casual.choose_card(view),) for view, _ in plays[:7]] == [c for _, c in plays[:7]]
    [past] = ana.call("GET", "/api/me/games")["games"]
    assert (past["section"], past["rating"], past["seats"][1]["program"]) == ("bots", None, True)
    assert "Casual\u2069 (bot)" in ana.http.get("/profile", follow_redirects=True).text


def test_a_command_takes_a_bots_seat_in_mid_game(server, new_player):
    ana = new_player()
    table = ana.open(bots=3, rules={"target": 27})
    command = "cmd:" + shlex.join([sys.executable, "-m", "hearts", "bot", "easy"])
    with connected(server, table, command, name="Late", seat=2) as (game, lines):
        assert lines == ["Taking over seat 2 at the next deal."]
        assert play(table, ana)["seats"][2]["name"] == "Late"
        assert game.result(PATIENCE)["stood_in"][-1] == []


def test_it_keeps_its_seat_when_the_table_grows_in_play_and_while_waiting(server, new_player):
    ana, ben, cai = (new_player() for _ in range(3))
    table = ana.open(rules=SHORT | {"players": 3})
    with connected(server, table) as (game, lines):
        ana.call("POST", f"/api/tables/{table}/start")
        ben.call("POST", f"/api/tables/{table}/extra-seat")
        larger = ana.call("PUT", f"/api/tables/{table}/extra-seat", asker=ben.id)["id"]
        assert ana.state(larger)["seats"][1]["program"]
        ana.wait_for(larger, lambda state: not state["seats"][1]["held"])
        cai.call("POST", f"/api/tables/{larger}/extra-seat")
        ana.call("PUT", f"/api/tables/{larger}/extra-seat", asker=cai.id)
        for friend in ben, cai:
            friend.sit(larger)
        play(larger, ana, ben, cai)
        last = game.result(PATIENCE)
    assert (last["id"], last["seat"], len(last["totals"])) == (larger, 1, 5)
    assert "The game has moved to a new table." in lines


def test_it_outlasts_a_crash_of_the_server(server, new_player):
    ana = new_player()
    table = ana.open(rules=SHORT)
    with connected(server, table) as (game, lines):
        ana.call("POST", f"/api/tables/{table}/start")
        play(table, ana, until=lambda state: state["trick"] >= 3)
        server.kill()
        eventually(lambda: lines[-1].startswith("Trying again"))
        server.start()
        play(table, ana)
        assert game.result(PATIENCE)["stood_in"] == [[]]
    assert "Connected." in lines


def test_it_comes_back_after_thinking_too_long(server, clock, new_player, monkeypatch):
    asked, go_on = threading.Event(), threading.Event()

    class Slow:
        choose_card = bots.load("casual").choose_card

        def choose_pass(self, view):
            if view.seat:
                asked.set()
                go_on.wait(PATIENCE)
            return view.hand[:3]

    monkeypatch.setattr(bots, "Slow", Slow, raising=False)
    ana = new_player()
    table = ana.open(bots=2, rules=SHORT)
    with connected(server, table, "hearts.bots:Slow") as (game, _):
        asked.wait(PATIENCE)
        clock.advance(61)
        assert ana.call("POST", f"/api/tables/{table}/seats/1/stand-in")["seats"][1]["away"]
        ana.wait_for(table, lambda state: 1 not in state["choosing"])
        go_on.set()
        ana.wait_for(table, lambda state: not state["seats"][1]["away"])
        play(table, ana)
        assert game.result(PATIENCE)["stood_in"] == [[1]]


def test_a_bot_that_fails_leaves_its_seat_to_a_stand_in(server, new_player, tmp_path):
    (tmp_path / "brittle.py").write_text(
        "from hearts.bots.casual import Casual\n"
        "class Brittle(Casual):\n"
        "    def choose_pass(self, view): return view.hand[: 3 - view.seat]\n"
    )
    ana = new_player()
    table = ana.open(bots=2, rules=SHORT)
    with (
        connected(server, table, f"{tmp_path}/brittle.py:Brittle") as (game, _),
        pytest.raises(BotError, match=r"three different cards\nThe position: PASS 1"),
    ):
        game.result(PATIENCE)
    seat = play(table, ana)["seats"][1]
    assert (seat["name"], seat["left"]) == ("Brittle", True)


def test_it_leaves_its_seat_when_it_is_terminated(server, new_player):
    ana = new_player()
    table = ana.open()
    command = [sys.executable, "-m", "hearts", "bot", "easy", "--connect"]
    with subprocess.Popen(
        [*command, f"{server.url}/tables/{table}"], stdout=subprocess.PIPE
    ) as bot:
        assert b"In seat 1" in bot.stdout.readline()
        bot.terminate()
    assert (bot.returncode, ana.state(table)["seats"][1]) == (130, None)


def test_it_stops_when_the_host_removes_it(server, new_player):
    ana = new_player()
    table = ana.open()
    with connected(server, table) as (game, _):
        ana.call("POST", f"/api/tables/{table}/swaps", seats=[1, 3])
        ana.call("DELETE", f"/api/tables/{table}/seats/3")
        with pytest.raises(SiteError, match="the host removed"):
            game.result(PATIENCE)


def test_each_mistake_is_explained_and_takes_no_seat(server, new_player):
    ana, tables = new_player(), f"{server.url}/tables"
    waiting, quick = ana.open(), new_player().call("POST", "/api/quick-match")["id"]
    for arguments, cause in {
        f"casual --connect {tables}/{quick}": "cannot play for chips or ratings",
        f"casual --connect {tables}/{ana.open(stake=10)}": "cannot play for chips or ratings",
        f"casual --connect {tables}/{ana.open(bots=3, public=True)}": "no free seat",
        f"casual --connect {tables}/{waiting} --seat 0": "seat is taken",
        f"casual --connect {tables}/{waiting} --name {'x' * 21}": "A name is 1 to 20",
        f"expert --connect {tables}/{waiting}": "name a level",
        f"casual --connect {tables}/nothing": "no such table",
        f"casual --connect {server.url}": "is not a table's link",
        "casual --seat 1": "go with --connect",
    }.items():
        result = CliRunner().invoke(app, f"bot {arguments}")
        assert (result.exit_code, cause in result.stderr) == (1, True), (arguments, result)
    assert ana.state(waiting)["seats"][1:] == [None] * 3


def test_it_finds_a_table_of_five_by_its_join_link(server, new_player):
    ana = new_player()
    table = ana.open(bots=3, level="random", rules={"players": 5, "target": 1})
    link = f"{server.url}/join/{ana.state(table)['code'].lower()}"
    with ThreadPoolExecutor(1) as pool:
        game = pool.submit(play_at_table, "random", link, print)
        play(table, ana)
        assert len(game.result(PATIENCE)["totals"]) == 5
    with pytest.raises(SiteError) as refused:
        play_at_table("random", link, print)
    assert refused.value.code == "unknown_code"
