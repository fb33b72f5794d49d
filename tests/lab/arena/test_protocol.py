import io
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts import Rules, bots
from hearts.lab.arena.protocol import answer_requests, read_reply, read_request, write_request
from support.bot_cases import ordinary_decisions

HAND = "3C,4C,9C,2D,7D,AD,2H,TH,AH,4S,QS,KS,AS"
REQUEST = f"PASS 0 left {HAND}"


def answers(data):
    output = io.StringIO()
    answer_requests(bots.load("casual"), io.BytesIO(data), output)
    return output.getvalue().splitlines()


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(target=50, moon="subtract", jack_of_diamonds=True, passing="left")]
)
def test_a_view_survives_the_wire(rules):
    for _, view in islice(ordinary_decisions(1, rules), 250):
        sent = replace(view, totals=(12, -26, 3, 49))
        assert read_request(write_request(sent)) == sent


@pytest.mark.parametrize(
    "line",
    [
        REQUEST.lower(),
        f"\ufeff{REQUEST}\r\n",
        f"  PASS\t0  Left {HAND.replace('TH', '10♥')} ",
        f"{REQUEST} later=field and more",
    ],
)
def test_ordinary_variations_are_accepted(line):
    assert answers(line.encode()) == ["OK QS,KS,AS"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "starts with PASS or PLAY"),
        ("PASS 0 left", "too few fields"),
        (f"PLAY 0 none {HAND} - - totals=0,0,0,0", "too few fields"),
        (f"PASS 7 left {HAND}", "a seat is 0, 1, 2 or 3"),
        (f"PASS north left {HAND}", "a seat is a small whole number"),
        (f"PASS 0 none {HAND}", "not the turn of seat 0 to pass"),
        (f"PLAY 0 left {HAND} - - -", "not the turn of seat 0 to play"),
        ("PASS 0 left 2C,3C", "13 different cards"),
        (f"PLAY 0 none {HAND} - - 2C", "seat:card"),
        (f"PLAY 0 none {HAND} - - 3:1X", "not a card"),
        (f"{REQUEST} totals=1,2", "four whole numbers"),
        (f"{REQUEST} rules=jokers:true", "not a house rule"),
        ("x" * 50_000, "at most 4096 bytes"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_line_gets_one_error_and_the_next_is_answered(line, cause):
    error, after = answers(f"{line}\n{REQUEST}\n".encode())
    assert error.startswith("ERROR ")
    assert cause in error
    assert after == "OK QS,KS,AS"


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 70), st.binary(max_size=6))
def test_every_line_gets_exactly_one_answer(place, damage):
    line = f"PLAY 0 none {HAND} - - 3:2C totals=1,2,3,4".encode()
    data = line[:place] + damage + line[place + 1 :] + b"\n"
    assert len(answers(data)) == data.count(b"\n")


def test_a_reply_may_have_further_fields():
    assert read_reply("ok 10h depth=7\r\n") == ("TH",)
