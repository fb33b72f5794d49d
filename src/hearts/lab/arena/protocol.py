"""The line protocol: a view as one line of text, and a move as the answer."""

from collections.abc import Iterator
from typing import BinaryIO, Final, TextIO

from hearts.bots import Bot
from hearts.engine.cards import Cards, parse_cards
from hearts.engine.rules import Rules
from hearts.engine.view import View, position_line

MAX_LINE: Final = 4096
_FORMS: Final = {
    "PASS": "PASS seat direction dealt",
    "PLAY": "PLAY seat direction dealt passed received plays",
}


def write_request(view: View) -> str:
    return position_line(view)


def read_request(line: str) -> View:
    words = line.split()
    verb = words[0].upper() if words else ""
    if verb not in _FORMS:
        raise ValueError(f"a request starts with PASS or PLAY, not {verb!r:.24}")
    size = len(_FORMS[verb].split())
    if len(words) < size or any("=" in word for word in words[:size]):
        raise ValueError(f"too few fields: the form is {_FORMS[verb]}")
    dealt, passed, received, plays = map(_items, [*words[3:size], "-", "-", "-"][:4])
    named = dict(word.lower().partition("=")[::2] for word in words[size:] if "=" in word)
    view = View.of(
        _number(words[1], "a seat"),
        words[2],
        dealt,
        passed,
        received,
        [_play(item) for item in plays],
        [_number(total, "a total") for total in _items(named["totals"])]
        if "totals" in named
        else None,
        read_rules(named.get("rules", "-")),
    )
    if view.is_passing != (verb == "PASS") or not view.legal:
        raise ValueError(f"it is not the turn of seat {view.seat} to {verb.lower()}")
    return view


def read_reply(line: str) -> Cards:
    words = line.split()
    if len(words) < 2 or words[0].upper() != "OK":
        raise ValueError(f"the answer was {line.strip()!r:.200}, not OK and the cards")
    return parse_cards(words[1])


def read_rules(text: str) -> Rules:
    """House rules such as ``jack_of_diamonds,moon:subtract``. A name alone means true."""
    values: dict[str, object] = {}
    for item in _items(text):
        name, _, value = item.lower().replace("=", ":").partition(":")
        values[name.strip().replace("-", "_")] = read_value(value or "true")
    return Rules.from_dict(values)


def read_value(text: str) -> bool | int | float | str:
    text = text.strip()
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            continue
    return text


def decode(line: bytes) -> str:
    if len(line) > MAX_LINE:
        raise ValueError(f"a line is at most {MAX_LINE} bytes")
    return line.decode("utf-8-sig", errors="replace")


def answer_requests(bot: Bot, requests: BinaryIO, answers: TextIO) -> None:
    """Answer every line, a bad one with ERROR and the cause, until the input ends."""
    for line in _lines(requests):
        try:
            view = read_request(decode(line))
        except ValueError as error:
            answer = f"ERROR {error}".encode("ascii", "backslashreplace").decode()
        else:
            cards = bot.choose_pass(view) if view.is_passing else [bot.choose_card(view)]
            answer = "OK " + ",".join(cards)
        print(answer, file=answers, flush=True)


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line, cut just past the limit, so that an endless one fills no memory."""
    while line := stream.readline(MAX_LINE + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_LINE)


def _items(text: str) -> list[str]:
    return [] if text == "-" else [item for item in text.split(",") if item.strip()]


def _play(item: str) -> tuple[int, str]:
    seat, colon, card = item.partition(":")
    if not colon:
        raise ValueError(f"a play is written seat:card, not {item!r:.24}")
    return _number(seat, "a seat"), card


def _number(text: str, what: str) -> int:
    if not text.removeprefix("-").isdecimal() or len(text) > 6:
        raise ValueError(f"{what} is a small whole number, not {text!r:.24}")
    return int(text)
