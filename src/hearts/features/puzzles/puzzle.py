"""A puzzle, and the one line of text that it is kept as.

A line's fields are parted by tabs: id, theme, first rating, position, the best cards, and then one
field for each wrong card, the tempting one first. That has the card, the points that it loses, the
explanation's consequence and clue, and the cards that it mentions:

    QD 4.2 queen,other=60,best=5 void,seat=1,suit=D 4D,QD
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from hearts.coach.clues import Theme
from hearts.coach.explanations import Explanation
from hearts.engine.cards import Card, Cards


class WrongCard(NamedTuple):
    cost: float
    why: Explanation


@dataclass(frozen=True, slots=True)
class Puzzle:
    position: str
    theme: Theme
    first_rating: int
    best: Cards
    """They have the same effect. The explanations name the first."""
    wrong: Mapping[Card, WrongCard]
    """Every other legal card, the tempting one first."""

    @property
    def id(self) -> str:
        return puzzle_id(self.position)


def puzzle_id(position: str) -> str:
    """From the position alone, so it outlasts a new file and says nothing of the answer."""
    return hashlib.sha256(position.encode()).hexdigest()[:10]


def write_puzzle(puzzle: Puzzle) -> str:
    wrong = [
        f"{card} {cost} {_packed(why['consequence'])} {_packed(why['clue'])} "
        + ",".join(why["cards"])
        for card, (cost, why) in puzzle.wrong.items()
    ]
    head = [puzzle.id, puzzle.theme, str(puzzle.first_rating), puzzle.position]
    return "\t".join([*head, ",".join(puzzle.best), *wrong])


def read_puzzle(line: str) -> Puzzle:
    theme: Any
    _, theme, rating, position, best_cards, *fields = line.split("\t")
    best, wrong = tuple(map(Card.parse, best_cards.split(","))), {}
    for card, cost, consequence, clue, mentioned in map(str.split, fields):
        why = Explanation(
            theme=theme,
            best=[str(best[0])],
            other=[card],
            is_close=False,
            consequence=_unpacked(consequence),
            clue=_unpacked(clue),
            cards=mentioned.split(","),
        )
        wrong[Card.parse(card)] = WrongCard(float(cost), why)
    return Puzzle(position, theme, int(rating), best, wrong)


def _packed(part: Mapping[str, object] | None) -> str:
    if part is None:
        return "-"
    values = {key: "true" if value is True else value for key, value in part.items()}
    details = [f"{key}={value}" for key, value in values.items() if key != "code"]
    return ",".join([str(part["code"]), *details])


def _unpacked(text: str) -> Any:
    if text == "-":
        return None
    code, *details = text.split(",")
    return {"code": code} | {key: _value(value) for key, value in (d.split("=") for d in details)}


def _value(text: str) -> object:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return text
