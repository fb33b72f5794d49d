import json

from typer.testing import CliRunner

from hearts.cli.app import app

LINE = "PLAY 0 none 2C,5C,KC,4D,QD,2H,6H,9H,KH,4S,5D,KS,7D - - 0:2C,1:AC,2:3C,3:4C,1:2S,2:QS,3:3S"


def run(*arguments, **options):
    return CliRunner().invoke(app, ["analyse", *arguments], **options)


def test_a_line_is_valued_alike_quoted_unquoted_and_from_a_file():
    answer = json.loads(run(LINE, "--json").stdout)
    assert [choice["cards"] for choice in answer["choices"]] == [["4S"], ["KS"]]
    assert "K♠" in answer["explanation"]
    assert json.loads(run(*LINE.split(), "--json").stdout) == answer
    assert json.loads(run("-", "--json", input=f"{LINE}\r\n".encode("utf-16")).stdout) == answer
    table = run(LINE, "--language", "es-MX").stdout
    assert table.index("Por qué") < table.index("4S") < table.index("KS")


def test_an_impossible_line_fails_with_the_card_and_the_rule():
    failed = run(f"{LINE},0:KH", "--json")
    assert (failed.exit_code, failed.stdout) == (1, "")
    assert "play the K♥ on trick 2: you must follow suit, and you hold the 4♠" in failed.stderr
    assert "en, es" in run(LINE, "--language", "xx").stderr
