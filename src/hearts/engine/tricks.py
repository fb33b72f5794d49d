"""What follows from the cards played: who takes a trick, and the scores."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import add
from typing import Final, NamedTuple

from hearts.engine.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Cards
from hearts.engine.rules import STANDARD, Rules

ALL_POINTS: Final = 26
PENALTY_CARDS: Final = 14
JACK_BONUS: Final = -10

Scores = tuple[int, ...]
"""One number for each seat."""


class Play(NamedTuple):
    seat: int
    card: Card


def open_trick(plays: Sequence[Play], rules: Rules = STANDARD) -> Sequence[Play]:
    """The cards of the trick in progress; none between tricks."""
    return plays[len(plays) - len(plays) % rules.players :]


def winning_play(trick: Sequence[Play]) -> Play:
    best = trick[0]
    for play in trick:
        if play.card.suit == best.card.suit and play.card.rank > best.card.rank:
            best = play
    return best


def cards_taken(plays: Sequence[Play], rules: Rules = STANDARD) -> tuple[Cards, ...]:
    """Each seat's cards from the finished tricks."""
    taken: list[list[Card]] = [[] for _ in rules.seats]
    for end in range(rules.players, len(plays) + 1, rules.players):
        trick = plays[end - rules.players : end]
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
    """Once this many scoring cards have been taken, only a sun can change a deal's scores."""
    return sum(scores_points(card, rules) for card in rules.deck)


def points_taken(cards: Iterable[Card], rules: Rules) -> int:
    """The running points shown for the cards that a seat has taken, with no moon."""
    return sum([card_points(card, rules) for card in cards])


def penalty_points(cards: Iterable[Card]) -> int:
    return sum(card.points for card in cards)


def pooled(taken: Sequence[Sequence[Card]], rules: Rules) -> Sequence[Sequence[Card]]:
    """For each seat, the cards that count for it: its own, and its partner's."""
    if not rules.partners:
        return taken
    return [[card for each in rules.side(seat) for card in taken[each]] for seat in rules.seats]


def moon_shooter(taken: Sequence[Sequence[Card]], rules: Rules = STANDARD) -> int | None:
    """The seat that took every penalty card; of a pair that did, the one that took the Q♠."""
    for seat, cards in enumerate(pooled(taken, rules)):
        has_all = len(cards) >= PENALTY_CARDS and penalty_points(cards) == ALL_POINTS
        if has_all and QUEEN_OF_SPADES in taken[seat]:
            return seat
    return None


def is_sun(taken: Sequence[Sequence[Card]], rules: Rules) -> bool:
    """Whether one side took every trick, under rules that reward it."""
    return rules.shoot_the_sun and len(rules.deck) in map(len, pooled(taken, rules))


def score(taken: Sequence[Sequence[Card]], rules: Rules, totals: Scores | None = None) -> Scores:
    """A deal's scores, from all the cards taken and the game's `totals` before it."""
    points = [points_taken(cards, rules) for cards in pooled(taken, rules)]
    shooter = moon_shooter(taken, rules)
    if shooter is None:
        return tuple(points)
    moon = ALL_POINTS * (2 if is_sun(taken, rules) else 1)
    shooters = rules.side(shooter)
    added = tuple(
        each - ALL_POINTS if seat in shooters else each + moon for seat, each in enumerate(points)
    )
    subtracts = rules.moon == "subtract"
    if rules.moon == "add_unless_losing":
        after = tuple(map(add, totals, added)) if totals else added
        subtracts = ends_game(after, rules) and min(after) < after[shooter]
    return tuple(each - moon for each in added) if subtracts else added


def ends_game(totals: Scores, rules: Rules) -> bool:
    """Whether a deal that leaves these totals is the last."""
    # A subtracted moon leaves every total under 1, yet that target means a single deal.
    if max(totals) < rules.target and rules.target != 1:
        return False
    return not (rules.play_off_ties and totals.count(min(totals)) > len(rules.side(0)))
