"""What follows from the cards played: who takes a trick, and the scores."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from hearts.engine.cards import DECK, JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Cards
from hearts.engine.rules import SEATS, Rules

ALL_POINTS: Final = 26
PENALTY_CARDS: Final = 14
JACK_BONUS: Final = -10

Scores = tuple[int, ...]
"""One number for each seat."""


class Play(NamedTuple):
    seat: int
    card: Card


def open_trick(plays: Sequence[Play]) -> Sequence[Play]:
    """The cards of the trick in progress; none between tricks."""
    return plays[len(plays) - len(plays) % 4 :]


def winning_play(trick: Sequence[Play]) -> Play:
    best = trick[0]
    for play in trick:
        if play.card.suit == best.card.suit and play.card.rank > best.card.rank:
            best = play
    return best


def cards_taken(plays: Sequence[Play]) -> tuple[Cards, ...]:
    """Each seat's cards from the finished tricks."""
    taken: list[list[Card]] = [[] for _ in SEATS]
    for start in range(0, len(plays) - 3, 4):
        trick = plays[start : start + 4]
        taken[winning_play(trick).seat] += [play.card for play in trick]
    return tuple(map(tuple, taken))


def breaks_hearts(card: Card, rules: Rules) -> bool:
    return card.suit == "H" or (rules.queen_breaks_hearts and card is QUEEN_OF_SPADES)


def card_points(card: Card, rules: Rules) -> int:
    """What taking a card scores, unless someone shoots the moon."""
    return JACK_BONUS if rules.jack_of_diamonds and card is JACK_OF_DIAMONDS else card.points


def scores_points(card: Card, rules: Rules) -> bool:
    return card_points(card, rules) != 0


@lru_cache
def scoring_card_count(rules: Rules) -> int:
    """Once this many scoring cards have been taken, a deal's scores are settled."""
    return sum(scores_points(card, rules) for card in DECK)


def points_taken(cards: Iterable[Card], rules: Rules) -> int:
    """The running points shown for the cards that a seat has taken, with no moon."""
    return sum([card_points(card, rules) for card in cards])


def penalty_points(cards: Iterable[Card]) -> int:
    return sum(card.points for card in cards)


def moon_shooter(taken: Sequence[Sequence[Card]]) -> int | None:
    for seat, cards in enumerate(taken):
        if len(cards) >= PENALTY_CARDS and penalty_points(cards) == ALL_POINTS:
            return seat
    return None


def score(taken: Sequence[Sequence[Card]], rules: Rules) -> Scores:
    scores = [points_taken(cards, rules) for cards in taken]
    shooter = moon_shooter(taken)
    if shooter is not None:
        scores[shooter] -= ALL_POINTS
        for seat in SEATS:
            scores[seat] += _moon_points(seat == shooter, rules)
    return tuple(scores)


def _moon_points(is_shooter: bool, rules: Rules) -> int:
    """What a moon scores in place of the penalty cards."""
    if rules.moon == "add":
        return 0 if is_shooter else ALL_POINTS
    return -ALL_POINTS if is_shooter else 0
