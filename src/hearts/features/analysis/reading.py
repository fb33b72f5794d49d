"""A position as a person pastes or types it: a line of the bots' protocol, or a link to one."""

import re
import unicodedata
from difflib import get_close_matches
from typing import Final
from urllib.parse import unquote_plus

import regex

from hearts.engine.cards import Card, Cards, in_order
from hearts.engine.rules import Rules, parse_direction
from hearts.engine.tricks import Play, Scores
from hearts.engine.view import check_totals
from hearts.features.analysis.position import BadPosition, KnownDeal
from hearts.lab.arena.protocol import MAX_LINE, read_rules

_FIELDS: Final = {"PASS": 3, "PLAY": 6}
_NAMED: Final = ("totals", "rules")
_WRAPPING: Final = " \t\r\n\"'`“”‘’«»<>."
_SOME_TOTALS: Final = ("12", "40", "3", "49", "26")
_NUMBER: Final = re.compile(r"[-+]?[0-9]{1,6}")


def read_position(text: str) -> KnownDeal:
    """Only the form is checked here. `deduce` says whether it can be true."""
    if len(text) > MAX_LINE:
        raise BadPosition("too_long", n=MAX_LINE)
    verb, *words = _tidied(text).split() or [""]
    if (size := _FIELDS.get(verb.upper())) is None:
        raise BadPosition("not_a_line")
    if len(words) < size or any("=" in word for word in words[:size]):
        raise BadPosition(f"short_{verb.lower()}")
    seat, direction, dealt, passed, received, plays = [*words[:size], "-", "-", "-"][:6]
    named = _named(words[size:])
    rules = _rules(named.get("rules", "-"))
    try:
        way = parse_direction(direction, rules)
    except ValueError:
        raise BadPosition("bad_direction", text=direction, ways=rules.directions) from None
    if way == "none" and verb.upper() == "PASS":
        raise BadPosition("nothing_to_pass")
    cards = _cards(dealt), _cards(passed), _cards(received)
    history = tuple(_play(item, rules) for item in _items(plays))
    totals = _totals(named.get("totals"), rules)
    return KnownDeal(_seat(seat, rules), way, *cards, history, totals, rules)


def read_card(text: str) -> Card:
    try:
        return Card.parse(text)
    except ValueError:
        raise BadPosition("bad_card", text=text) from None


def _tidied(text: str) -> str:
    if link := re.search(r"[?&]position=([^&#]*)", text):
        text = unquote_plus(link[1])
    text = regex.sub(r"\p{Default_Ignorable_Code_Point}", "", unicodedata.normalize("NFKC", text))
    text = regex.sub(r"\p{Dash}", "-", text).replace(";", ",")
    return re.sub(r" ?([,:=]) ?", r"\1", " ".join(text.split())).strip(_WRAPPING)


def _named(words: list[str]) -> dict[str, str]:
    """The protocol ignores further fields. One that looks like a slip is refused instead."""
    named: dict[str, str] = {}
    for word in words:
        name, equals, value = word.lower().partition("=")
        if name in _NAMED and equals and name not in named:
            named[name] = value
        elif get_close_matches(name, _NAMED, cutoff=0.75) or re.search("[0-9,:]", name):
            raise BadPosition("stray_field", text=word)
    return named


def _items(text: str) -> list[str]:
    return [] if text == "-" else [item for item in text.split(",") if item]


def _cards(text: str) -> Cards:
    return in_order(map(read_card, _items(text)))


def _seat(text: str, rules: Rules) -> int:
    if not _NUMBER.fullmatch(text) or int(text) not in rules.seats:
        raise BadPosition("bad_seat", text=text, n=rules.seats[-1])
    return int(text)


def _play(text: str, rules: Rules) -> Play:
    seat, colon, card = text.partition(":")
    if not colon:
        raise BadPosition("bad_play", text=text)
    return Play(_seat(seat, rules), read_card(card))


def _totals(text: str | None, rules: Rules) -> Scores:
    totals = ["0"] * rules.players if text is None else _items(text)
    if len(totals) != rules.players or not all(map(_NUMBER.fullmatch, totals)):
        raise BadPosition("bad_totals", text=text, example=",".join(_SOME_TOTALS[: rules.players]))
    try:
        return check_totals(list(map(int, totals)), rules)
    except ValueError:
        raise BadPosition("pair_totals", text=text) from None


def _rules(text: str) -> Rules:
    for item in _items(text):  # One at a time, to name the one at fault.
        try:
            read_rules(item)
        except ValueError:
            raise BadPosition("bad_rule", text=item) from None
    try:
        return read_rules(text)
    except ValueError:
        raise BadPosition("partners_need_four") from None
