"""The puzzles that ship with the site, which `scripts/puzzles.py` makes."""

from datetime import date
from functools import cache
from pathlib import Path
from typing import Final, Literal, NamedTuple

from hearts.coach.clues import Theme
from hearts.coach.explanations import THEMES
from hearts.features.puzzles.puzzle import Puzzle, read_puzzle

FILE: Final = Path(__file__).with_name("puzzles.tsv")

Difficulty = Literal["easy", "medium", "hard"]
TYPICAL_RATING: Final[dict[Difficulty, int]] = {"easy": 1100, "medium": 1400, "hard": 1700}


class ShippedLine(NamedTuple):
    theme: str
    first_rating: int
    text: str


@cache
def shipped() -> dict[str, ShippedLine]:
    """By id. The rest of a line is read only when its puzzle is wanted."""
    lines = {}
    for text in FILE.read_text(encoding="utf-8").splitlines():
        key, theme, rating, _ = text.split("\t", 3)
        lines[key] = ShippedLine(theme, int(rating), text)
    return lines


def shipped_puzzle(key: str) -> Puzzle | None:
    return read_puzzle(shipped()[key].text) if key in shipped() else None


@cache
def ids_of(theme: str | None) -> list[str]:
    return [key for key, line in shipped().items() if theme in (None, line.theme)]


def themes() -> list[Theme]:
    return [theme for theme in THEMES if ids_of(theme)]


def difficulty_of(rating: float) -> Difficulty:
    return min(TYPICAL_RATING, key=lambda name: abs(TYPICAL_RATING[name] - rating))


def id_of_day(day: date) -> str:
    """The same for everyone. Ids are hashes, so their order mixes the themes."""
    return _for_days()[day.toordinal() % len(_for_days())]


@cache
def _for_days() -> list[str]:
    return sorted(k for k, line in shipped().items() if difficulty_of(line.first_rating) != "hard")
