"""An analysis in the terminal."""

import json
from typing import BinaryIO

from rich.console import Console
from rich.table import Table

from hearts.features.analysis.position import BadPosition, decision_in
from hearts.features.analysis.reading import read_position
from hearts.features.analysis.valuing import Valuation, in_words, value_moves
from hearts.features.analysis.wording import problem_text
from hearts.lab.arena.protocol import MAX_LINE
from hearts.web.explaining import seat_names
from hearts.web.i18n import LANGUAGES, known_language, translate


class NotAnalysed(Exception):
    pass


def read_input(stream: BinaryIO) -> str:
    data = stream.read(5 * MAX_LINE)  # More than a line may have, in any encoding.
    return data.decode(json.detect_encoding(data), errors="replace")


def print_analysis(text: str, wish: str, *, as_json: bool) -> None:
    if not (language := known_language(wish)):
        raise NotAnalysed(f"the language is one of {', '.join(LANGUAGES)}, not {wish!r:.24}")
    names: list[str] = []
    try:
        deal = read_position(text)
        names = seat_names(language, deal.seat, deal.rules)
        view = decision_in(deal)
    except BadPosition as bad:
        raise NotAnalysed(problem_text(language, bad, names)) from None
    valuation = in_words(value_moves(view), language, names)
    if as_json:
        print(json.dumps(valuation.model_dump()))
    else:
        Console(markup=False, highlight=False).print(_table(valuation, language))


def _table(valuation: Valuation, language: str) -> Table:
    table = Table(show_lines=True)
    table.add_column(translate(language, "Cards"), no_wrap=True)
    table.add_column(translate(language, "Expected"), justify="right")
    table.add_column(translate(language, "Cost"), justify="right", no_wrap=True)
    table.add_column(translate(language, "Why"))
    for choice in valuation.choices:
        cost = f"{choice.cost:.1f} ± {choice.noise:.1f}" if choice.noise else "0"
        row = " ".join(choice.cards), f"{choice.expected:.1f}", cost, choice.explanation
        table.add_row(*row, style="" if choice.noise else "green")
    return table
