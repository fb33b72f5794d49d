import copy
import json
import pickle
import subprocess
import sys

import pytest

from hearts import Card
from hearts.engine.cards import DECK, parse_cards


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("QS", "QS"),
        ("qs", "QS"),
        ("q♠", "QS"),
        (" Q ♠\ufe0f\r\n", "QS"),
        ("10H", "TH"),
        ("th", "TH"),
        ("10♡", "TH"),
        ("\ufeff2c", "2C"),
    ],
)
def test_ordinary_spellings_are_read(text, name):
    assert str(Card.parse(text)) == name


@pytest.mark.parametrize(
    "text", ["", "Q", "1S", "11H", "QX", "QSS", "x" * 10_000, None, 12, ["QS"]]
)
def test_anything_else_is_refused_briefly(text):
    with pytest.raises(ValueError, match="is not a card") as refusal:
        Card.parse(text)
    assert len(str(refusal.value)) < 100


def test_a_card_works_as_its_text():
    queen = Card.parse("qs")
    assert queen == "QS"
    assert {"QS": 1}[queen] == 1
    assert json.dumps([queen]) == '["QS"]'


def test_cards_sort_by_suit_then_rank_with_ace_high():
    assert sorted(map(Card, ["AC", "2S", "TC", "KC", "9C"])) == ["9C", "TC", "KC", "AC", "2S"]
    assert parse_cards("qs, 10h 2c") == ("2C", "TH", "QS")


def test_the_deck_holds_26_points():
    assert len(set(DECK)) == 52
    assert sum(card.points for card in DECK) == 26


def test_a_card_is_one_unchanging_value():
    queen = Card("QS")
    assert pickle.loads(pickle.dumps(queen)) is copy.deepcopy(queen) is queen
    with pytest.raises(AttributeError):
        queen.points = 0


def test_importing_hearts_loads_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import hearts;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["hearts"]
