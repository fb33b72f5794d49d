"""Decides whether a position is a fair puzzle, and makes it. It never runs in the server."""

import math
from statistics import mode
from typing import Final

from hearts import bots
from hearts.bots.analysis import Analysis, analyse
from hearts.bots.moves import equal_cards
from hearts.coach.explanations import Explanation, explanation
from hearts.coach.judgement import counts
from hearts.engine.cards import Card, Cards
from hearts.engine.view import View, position_line
from hearts.features.puzzles.finding import SCREENING_WORLDS, bots_cards
from hearts.features.puzzles.puzzle import Puzzle, WrongCard

WORLDS: Final = 128
_SEED: Final = 1
"""Not the seed of the screening or of a review, whose luck picked the position."""
_MOST_RIGHT: Final = 0.7
"""Of the legal cards, or a guess would do."""
_FOR_THE_GAME: Final = ("score", "stop_moon")
"""Only these may ask a player to take more points."""

# A guess at a puzzle's rating, which the first few answers correct.
_EASIEST: Final = 1100
_FOR_FOOLING: Final = {"easy": 100, "casual": 250, "strong": 250}
_FOR_TWICE_THE_MOVES: Final = 150
_FOR_TWICE_THE_LEAD: Final = -80
_USUAL_LEAD: Final = 2.0


def make_puzzle(view: View, played: Card | None = None) -> Puzzle | None:
    """None unless it is fair. The tempting card is the one that was `played`, or else a bot's."""
    # Of 286 passes, some are always nearly as good as the best.
    if view.is_passing or (moves := len(set(equal_cards(view).values()))) == 1:
        return None
    analysis = analyse(view, SCREENING_WORLDS * moves, _SEED, worlds=WORLDS)
    best, *others = analysis.choices
    if len(analysis.choices) < moves or not all(counts(choice.loss) for choice in others):
        return None

    right = tuple(dict.fromkeys(card for (card,) in (best.cards, *best.equals)))
    # Asked several times, as one of easy's careless cards would tempt nobody.
    usual = mode(bots.load("easy", seed).choose_card(view) for seed in range(5))
    picks = bots_cards(view) | {"easy": usual}
    tempting = [card for card in ([played] if played else picks.values()) if card not in right]
    if not tempting or (not played and len(right) > _MOST_RIGHT * len(view.legal)):
        return None

    cards = dict.fromkeys([tempting[0], *(card for card in view.legal if card not in right)])
    whys = {card: explanation(view, analysis, [card]) for card in cards}
    first = whys[tempting[0]]
    if not first["clue"] or not all(_is_told(analysis, card, why) for card, why in whys.items()):
        return None
    wrong = {
        card: WrongCard(round(analysis.of((card,)).loss.size, 1), why | {"theme": first["theme"]})
        for card, why in whys.items()
    }
    rating = _first_rating(analysis, picks, right)
    return Puzzle(position_line(view), first["theme"], rating, right, wrong)


def _is_told(analysis: Analysis, card: Card, why: Explanation) -> bool:
    """Whether a player who chose this card would see what is wrong with it."""
    takes_more = analysis.of((card,)).cost.size > analysis.choices[0].cost.size
    return bool(why["consequence"]) and (takes_more or why["theme"] in _FOR_THE_GAME)


def _first_rating(analysis: Analysis, picks: dict[str, Card], right: Cards) -> int:
    rating = (
        _EASIEST
        + sum(_FOR_FOOLING[level] for level, card in picks.items() if card not in right)
        + _FOR_TWICE_THE_MOVES * math.log2(len(analysis.choices) / 2)
        + _FOR_TWICE_THE_LEAD * math.log2(analysis.choices[1].loss.size / _USUAL_LEAD)
    )
    return int(round(rating, -1))
