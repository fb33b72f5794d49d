"""Every move of a position with its value and its explanation, in no language yet."""

import json
from collections.abc import Sequence
from typing import Any, Final, TypedDict

from pydantic import BaseModel

from hearts.coach.explanations import Explanation, explanation
from hearts.engine.cards import Cards, parse_cards
from hearts.engine.view import View
from hearts.lab.arena.protocol import read_request
from hearts.web.explaining import explanation_text

_PLAYOUTS_SHARED: Final = 1200
"""The search soon drops a bad move. These are shared out, so that each gets a fair figure."""
_MOST_WORLDS: Final = 300


class ValuedMove(TypedDict):
    cards: list[str]
    expected: float
    cost: float
    noise: float
    why: Explanation


class WordedMove(BaseModel):
    cards: list[str]
    expected: float
    cost: float
    noise: float
    explanation: str
    mentions: list[str]


class Valuation(BaseModel):
    choices: list[WordedMove]
    explanation: str


def value_moves(view: View, also: Cards | None = None) -> list[ValuedMove]:
    """The best first: each legal card, or the likelier passes and `also`."""
    # Imported here so that the server can word an answer without loading Numba.
    from hearts.bots.analysis import analyse
    from hearts.coach.judgement import PLAYOUTS

    worlds = min(_PLAYOUTS_SHARED // len(view.legal), _MOST_WORLDS)
    analysis = analyse(view, PLAYOUTS, played=also, worlds=worlds)
    fewest = analysis.fewest_points.forecast.scores[view.seat]
    return [
        ValuedMove(
            cards=list(map(str, cards)),
            expected=round(fewest + choice.cost.size, 2),
            cost=round(choice.loss.size, 2),
            noise=round(choice.loss.noise, 2),
            why=explanation(view, analysis, cards),
        )
        for choice in analysis.choices
        for cards in sorted(choice.equals, key=lambda cards: cards != choice.cards)
    ]


def value_job(task: dict[str, Any]) -> str:
    return json.dumps(value_moves(read_request(task["line"]), parse_cards(task["also"]) or None))


def in_words(moves: Sequence[ValuedMove], language: str, names: Sequence[str]) -> Valuation:
    choices = [
        WordedMove.model_validate(
            {
                **move,
                "explanation": explanation_text(language, move["why"], names),
                "mentions": move["why"]["cards"],
            }
        )
        for move in moves
    ]
    return Valuation(choices=choices, explanation=choices[0].explanation)
