import re
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

import hearts
from hearts.engine.shuffle import shuffled_hands
from hearts.table import commands as cmd
from hearts.table import formats, openings
from hearts.table.formats import PRIVATE, SET_DEAL
from hearts.table.options import Options
from hearts.table.refusal import Refusal
from support.simulation import NAMES, Simulation

SOURCE = Path(hearts.__file__).parent

SAME_CARDS = replace(
    PRIVATE,
    origin="two_alike",
    hands=lambda _secret, _randomness, number, rules: shuffled_hands("all", (), number, rules),
    shuffled=False,
    deals=2,
    hints=False,
    latecomers=False,
)
formats.register(SAME_CARDS)


def test_a_new_format_needs_only_its_value():
    one, other = (Simulation(bots=3, secret=each, origin="two_alike") for each in "ab")
    assert one.state()["can"] == ["count"]
    with pytest.raises(Refusal, match="table_full"):
        one.do(cmd.Sit("ben", 1))
    dealt = [[deal.dealt for deal in game.finish().table.game.deals] for game in (one, other)]
    assert dealt[0] == dealt[1]
    assert len(set(dealt[0])) == 2
    assert one.replayed().stage == "over"
    assert one.table.record(NAMES).set_deals


def test_a_table_of_a_format_that_is_gone_plays_its_deal_out_with_no_help():
    deal = Simulation(bots=3).table.deal
    game = Simulation(opening=openings.set_deal(deal, Options(origin="gone"), "ana", "secret"))
    game.play_until(lambda table: table.trick_number == 3)
    assert game.state()["can"] == ["count"]
    state = game.finish().state()
    assert (state["phase"], state["deal"], state["options"]["origin"]) == ("over", 1, "gone")


def test_two_formats_cannot_share_a_name():
    with pytest.raises(ValueError, match="origin replay"):
        formats.register(replace(SET_DEAL, deals=2))


def test_a_format_cannot_have_limits_that_a_take_back_would_lift():
    with pytest.raises(ValueError, match="take-back"):
        formats.register(replace(PRIVATE, origin="sprint", deals=3))


def test_a_later_option_is_written_only_when_it_differs_from_its_default():
    @dataclass(frozen=True, slots=True)
    class Later(Options):
        kibitzers: bool = True

    assert Later().to_dict() == Options().to_dict()
    assert Later(kibitzers=False).to_dict() == Options().to_dict() | {"kibitzers": False}


def test_no_code_compares_a_kind_or_an_origin():
    compares = re.compile(
        r"(options|format)\.(kind|origin)\b\s*([!=]=|(not )?in\b)"
        r"|(?<!reason )[!=]==?\s*\"(private|public|quick|shuffle|take_back|replay|daily|lesson)\""
    )
    found = [
        f"{path.relative_to(SOURCE)}: {line.strip()}"
        for path in SOURCE.rglob("*")
        if path.suffix in (".py", ".js", ".html")
        for line in path.read_text(encoding="utf-8").splitlines()
        # The lobby's and quick match's queries look for a stored name.
        if compares.search(line) and "tables.c.listing" not in line
    ]
    assert found == []
