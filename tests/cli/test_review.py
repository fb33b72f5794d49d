import json

from hypothesis import given, settings
from typer.testing import CliRunner

from hearts import Record
from hearts.cli.app import app
from support.deals import any_games


@settings(max_examples=4)
@given(any_games.filter(lambda game: len(game.scores) == 1))
def test_any_game_can_be_reviewed(game):
    run = CliRunner().invoke(app, "review - --seat 2 --json", input=Record(game).to_json())
    assert run.exit_code == 0, run.exception
    assert [deal["points"] for deal in json.loads(run.stdout)["deals"]] == [game.scores[0][2]]
