"""A first lesson: one set deal, and what to teach at each point of it."""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from hearts.bots.casual import Casual
from hearts.bots.facts import Facts
from hearts.coach.hints import move_of
from hearts.coach.reasons import Reason, explain
from hearts.engine.cards import QUEEN_OF_SPADES, Cards
from hearts.engine.deal import Deal
from hearts.engine.tricks import moon_shooter
from hearts.engine.view import View

SEAT: Final = 0
OPPONENTS: Final = "casual"
_HANDS: Final = (
    "7C AC 4D 6D KD AD 3H 7H 9H JH 3S 4S 8S",
    "8C TC QC KC 2D 9D TD JD QD 6H 8H QH KS",
    "4C 6C 9C JC 2H 5H TH 2S 5S 6S 7S TS AS",
    "2C 3C 5C 3D 5D 7D 8D 4H KH AH 9S JS QS",
)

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


def step(view: View) -> Step:
    """What to say now. It is true of any view, whether or not the advice was followed."""
    if len(view.plays) == 52:
        return Step("done" if moon_shooter(view.taken) is None else "moon_shot")
    if not view.legal:
        return Step("wait")
    taught: set[StepCode] = set()
    for earlier in _earlier_turns(view):
        code = _teach(earlier, taught).code
        taught.add(_SUBJECTS.get(code, code))
    return _teach(view, taught)


def _earlier_turns(view: View) -> Iterator[View]:
    played = [card for seat, card in view.plays if seat == view.seat]
    dealt = {*view.hand, *played, *view.passed} - set(view.received)
    account = (view.seat, view.direction, dealt, view.passed, view.received)
    for index, play in enumerate(view.plays):
        if play.seat == view.seat:
            yield View.of(*account, view.plays[:index], view.totals, view.rules)


def _teach(view: View, taught: set[StepCode]) -> Step:
    cards = move_of(Casual(), view)
    reason = explain(view, cards)
    if view.is_passing:
        return Step("pass", cards, reason)
    trick = len(view.plays) // 4 + 1
    situations = list(_situations(view, cards, reason))
    news = [code for code in situations if code in _SUBJECTS and _SUBJECTS[code] not in taught]
    overdue = [code for code, due in _DUE.items() if trick >= due and code not in taught]
    code: StepCode = "first_trick" if trick == 1 else (news or overdue or situations)[0]
    return Step(code, cards, reason, view.trick[0].card.suit if view.trick else None)


def _situations(view: View, cards: Cards, reason: Reason) -> Iterator[StepCode]:
    """What is true of this turn, the most instructive first."""
    facts, card = Facts(view), cards[0]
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
