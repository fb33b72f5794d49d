import json
from random import Random

from hypothesis import given, settings
from typer.testing import CliRunner

from hearts import Game, Record, Rules
from hearts.cli.app import app
from support.deals import any_games, play_out


@settings(max_examples=4)
@given(any_games.filter(lambda game: len(game.scores) == 1))
def test_any_game_can_be_reviewed(game):
    run = CliRunner().invoke(app, "review - --seat 2 --json", input=Record(game).to_json())
    assert run.exit_code == 0, run.exception
    assert [deal["points"] for deal in json.loads(run.stdout)["deals"]] == [game.scores[0][2]]


def test_the_fifth_seat_is_reviewed_and_a_seat_that_the_game_lacks_is_refused():
    def run(players, seat):
        game = Game(Rules(players=players, target=1), seed=1)
        play_out(game.next_deal(), Random(1))
        return CliRunner().invoke(app, f"review - --seat {seat}", input=Record(game).to_json())

    assert "Deal 1: seat 4 scored" in run(5, 4).stdout
    refused = run(3, 3)
    assert (refused.exit_code, "a seat is 0, 1 or 2" in refused.stderr) == (1, True)
