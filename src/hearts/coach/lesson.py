"""A first lesson: one set deal, and what to teach at each point of it."""

from collections.abc import Iterator
from functools import cache
from typing import Final, Literal, NamedTuple

from hearts.bots.casual import Casual
from hearts.bots.facts import Facts
from hearts.coach.hints import hint
from hearts.coach.reasons import Reason, explain
from hearts.engine.cards import QUEEN_OF_SPADES, Card, Cards, parse_cards
from hearts.engine.deal import Deal
from hearts.engine.rules import SEATS
from hearts.engine.tricks import Play, moon_shooter
from hearts.engine.view import View

SEAT: Final = 0
OPPONENTS: Final = "casual"
_HANDS: Final = (
    "QC KC 6D 8D KD 4H 7H KH 4S 6S 7S 8S QS",
    "6C 7C 8C TC AC 2D 7D 9D JD AD 8H JH KS",
    "2C 4C JC 4D 2H 3H 6H 9H QH 2S 3S TS AS",
    "3C 5C 9C 3D 5D TD QD 5H TH AH 5S 9S JS",
)
# Written down, so that every learner meets every subject. A test has the review approve each one.
_PASS: Final = "QC KC KD"
_PLAYS: Final = "QD 8D 6D QS KH 7H TH AH 4S 4H 7S 8S 6S"

StepCode = Literal[
    "pass",
    "first_trick",
    "follow_suit",
    "discard",
    "lead",
    "hearts_not_broken",
    "break_hearts",
    "about_hearts",
    "give_queen",
    "avoid_queen",
    "about_queen",
    "stop_moon",
    "about_moon",
    "wait",
    "moon_shot",
    "done",
]

_SUBJECTS: Final[dict[StepCode, StepCode]] = {
    "hearts_not_broken": "about_hearts",
    "break_hearts": "about_hearts",
    "give_queen": "about_queen",
    "avoid_queen": "about_queen",
    "stop_moon": "about_moon",
}
"""The rule that each situation teaches."""
_DUE: Final[dict[StepCode, int]] = {"about_queen": 6, "about_hearts": 7, "about_moon": 8}
"""The trick from which a rule is stated outright, if play has not yet brought it up."""


class Step(NamedTuple):
    code: StepCode
    cards: Cards = ()
    """The suggested move; empty when the learner has nothing to decide."""
    reason: Reason | None = None
    suit: str | None = None
    """The suit led, when the learner plays to a trick that has begun."""


def lesson_deal() -> Deal:
    """The lesson's deal, not yet begun."""
    return Deal(_HANDS, "left")


def needs_hint(view: View) -> bool:
    """Whether the learner has a decision that is off the lesson's set course."""
    return bool(view.legal) and _set_move(view) is None


def step(view: View, hinted: Cards | None = None) -> Step:
    """What to say now. It is true of any view, whether or not the advice was followed.

    Off the set course it suggests the hint's move, which the caller may have at hand as `hinted`.
    """
    if len(view.plays) == 52:
        return Step("done" if moon_shooter(view.taken) is None else "moon_shot")
    if not view.legal:
        return Step("wait")
    cards = _set_move(view) or hinted or hint(view).cards
    reason = explain(view, cards)
    if view.is_passing:
        return Step("pass", cards, reason)
    taught: set[StepCode] = set()
    for earlier in _earlier_turns(view):
        if code := _due(earlier, taught):
            taught.add(_SUBJECTS.get(code, code))
    code = _due(view, taught) or next(_situations(view, cards))
    return Step(code, cards, reason, view.trick[0].card.suit if view.trick else None)


def _set_move(view: View) -> Cards | None:
    return _course().get((view.hand, view.plays))


@cache
def _course() -> dict[tuple[Cards, tuple[Play, ...]], Cards]:
    """The learner's move at each turn, by their hand and the plays so far."""
    deal, others, plays = lesson_deal(), Casual(), map(Card.parse, _PLAYS.split())
    course = {(deal.view(SEAT).hand, deal.plays): parse_cards(_PASS)}
    for seat in SEATS:
        deal.pass_cards(seat, _PASS if seat == SEAT else others.choose_pass(deal.view(seat)))
    while deal.turn is not None:
        view = deal.view(deal.turn)
        card = next(plays) if view.seat == SEAT else others.choose_card(view)
        if view.seat == SEAT:
            course[view.hand, view.plays] = (card,)
        deal.play(view.seat, card)
    return course


def _earlier_turns(view: View) -> Iterator[View]:
    played = [card for seat, card in view.plays if seat == view.seat]
    dealt = {*view.hand, *played, *view.passed} - set(view.received)
    account = (view.seat, view.direction, dealt, view.passed, view.received)
    for index, play in enumerate(view.plays):
        if play.seat == view.seat:
            yield View.of(*account, view.plays[:index], view.totals, view.rules)


def _due(view: View, taught: set[StepCode]) -> StepCode | None:
    """The rule to teach at this turn, if any. It needs no hint, so earlier turns cost no search."""
    trick, cards = len(view.plays) // 4 + 1, _set_move(view)
    if trick == 1:
        return "first_trick"
    situations = _situations(view, cards) if cards else ()
    news = [code for code in situations if code in _SUBJECTS and _SUBJECTS[code] not in taught]
    overdue = [code for code, due in _DUE.items() if trick >= due and code not in taught]
    return next(iter(news + overdue), None)


def _situations(view: View, cards: Cards) -> Iterator[StepCode]:
    """What is true of this turn, the most instructive first."""
    facts, card, reason = Facts(view), cards[0], explain(view, cards)
    if reason.code == "stops_moon":
        yield "stop_moon"
    if reason.code == "gives_queen":
        yield "give_queen"
    if any(play.card is QUEEN_OF_SPADES for play in view.trick) and not facts.goes_ahead(card):
        yield "avoid_queen"
    if not view.hearts_broken and card.suit == "H":
        yield "break_hearts"
    if facts.top is not None:
        yield "follow_suit" if card.suit == facts.top.card.suit else "discard"
        return
    if len(view.legal) < len(view.hand):
        yield "hearts_not_broken"
    yield "lead"
