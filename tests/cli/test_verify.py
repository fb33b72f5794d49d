import json

import pytest
from typer.testing import CliRunner

from hearts import Record, Rules
from hearts.cli.app import app
from hearts.engine.game import Game
from hearts.engine.shuffle import shuffled_hands
from support.clients import Player, play


@pytest.fixture(scope="module")
def played(server):
    """A real record's text, and the commitment that its player kept."""
    ana = Player(server.url, "Íñigo")
    offer = ana.call("POST", "/api/commitments")
    table = ana.open(bots=3, level="random", rules={"target": 27}, randomness="mine", **offer)
    play(table, ana)
    return ana.http.get(f"/api/tables/{table}/record").text, offer["commitment"]


@pytest.fixture
def record(played):
    return json.loads(played[0])


def verify(content, *flags):
    content = json.dumps(content) if isinstance(content, dict) else content
    return CliRunner().invoke(app, ["verify", "-", *flags], input=content, catch_exceptions=False)


def failure(content, *flags):
    result = verify(content, *flags)
    assert result.exit_code == 1
    return result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("indent", [None, 4, "\t"])
def test_a_real_record_passes_however_it_was_saved(record, tmp_path, encoding, indent):
    path, text = tmp_path / "record.json", json.dumps(record, indent=indent, ensure_ascii=False)
    path.write_text(text + "\n", encoding=encoding, newline="\r\n")
    result = CliRunner().invoke(app, ["verify", str(path)])
    assert (result.exit_code, result.stdout[:17]) == (0, "The record passes")


def test_it_compares_what_the_player_kept(played):
    text, kept = played
    assert "yours is" in verify(text, "--commitment", kept.upper(), "--randomness", "mine").stdout
    assert "not the one that you kept" in failure(text, "--commitment", "0" * 64)
    for other in ("theirs", ""):
        assert "did not go into the shuffle" in failure(text, "--randomness", other)


def test_one_changed_card_anywhere_names_its_deal(record):
    deal = record["deals"][1]
    for cards in (*deal["hands"], *deal["passes"], deal["plays"]):
        for index in (0, len(cards) // 2, -1):
            card, cards[index] = cards[index], "7D" if cards[index] != "7D" else "7C"
            assert "deal 2" in failure(record)
            cards[index] = card


def test_a_rigged_deal_that_is_legal_throughout_is_named(record):
    shuffle, game = Record.from_dict(record).shuffle, Game(Rules(target=27))
    while not game.is_over:
        hands = shuffled_hands(shuffle.secret, shuffle.randomness, len(game.deals) + 1)
        deal = game.next_deal(hands[::-1] if len(game.deals) == 1 else hands)
        while not deal.is_over:
            for seat in range(4):
                if legal := deal.legal_cards(seat):
                    deal.pass_cards(seat, legal[:3]) if deal.is_passing else deal.play(
                        seat, legal[0]
                    )
    assert "deal 2: seat 0 has" in failure(Record(game, shuffle=shuffle).to_dict())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"secret": None}, "only when the game is over"),
        ({"secret": "another"}, "does not match the commitment"),
        ({"secret": "\ud800"}, "does not match the commitment"),
        ({"randomness": ["yours", "", "", ""]}, "deal 1"),
        ({"randomness": ["mine:", "", ""]}, "not four texts"),
        ({"randomness": ["mine", "picked", "", ""]}, "the bot in seat 1"),
    ],
)
def test_a_false_shuffle_is_named(record, change, message):
    record["shuffle"] |= change
    assert message in failure(record)


def test_what_cannot_be_checked_does_not_pass(record):
    assert "were set" in failure(record | {"set_deals": True})
    assert "does not say" in failure(record | {"shuffle": None})
    assert "whole game" in failure(record | {"deals": [], "totals": [0] * 4})
    assert "not valid JSON" in failure(b"\xff\x00\xfe")
    assert "at most" in failure(" " * 3_000_000)
