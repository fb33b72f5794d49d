"""What an attentive player works out from a view: the cards still out, voids and points."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import attrgetter

from hearts.engine.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, SUITS, Card, Cards
from hearts.engine.tricks import ALL_POINTS, Play, penalty_points, pooled, winning_play
from hearts.engine.view import View

_RANK = attrgetter("rank")


def highest(cards: Iterable[Card]) -> Card:
    return max(cards, key=lambda card: card.rank)


def lowest(cards: Iterable[Card]) -> Card:
    return min(cards, key=lambda card: card.rank)


class Facts:
    def __init__(self, view: View) -> None:
        self.view = view
        self.trick = view.trick
        self.top: Play | None = winning_play(self.trick) if self.trick else None
        """The play that is winning the trick so far."""
        players = view.rules.players
        self.to_come = [
            (view.seat + step) % players for step in range(1, players - len(self.trick))
        ]
        """The seats that play to this trick after ours."""
        self.trick_points = penalty_points(play.card for play in self.trick)

    @cached_property
    def held(self) -> dict[str, Cards]:
        """Our cards of each suit, low to high."""
        return _by_suit(self.view.hand)

    @cached_property
    def out(self) -> dict[str, Cards]:
        """The cards of each suit that the others still hold, low to high."""
        seen = {*self.view.hand, *[play.card for play in self.view.plays]}
        return _by_suit([card for card in self.view.rules.deck if card not in seen])

    @cached_property
    def voids(self) -> tuple[set[str], ...]:
        """The suits that each seat has failed to follow."""
        voids: tuple[set[str], ...] = tuple(set() for _ in self.view.rules.seats)
        players = len(voids)
        for index, (seat, card) in enumerate(self.view.plays):
            if card.suit != (led := self.view.plays[index - index % players].card.suit):
                voids[seat].add(led)
        return voids

    @cached_property
    def taken(self) -> Sequence[Sequence[Card]]:
        """Each seat's cards from the finished tricks, with those of its partner."""
        return pooled(self.view.taken, self.view.rules)

    @cached_property
    def points(self) -> tuple[int, ...]:
        """Each seat's penalty points from the finished tricks, with those of its partner."""
        return tuple(map(penalty_points, self.taken))

    def side(self, seat: int) -> int:
        """The seat itself, or the lower seat of a pair of partners."""
        return self.view.rules.side(seat)[0]

    def is_ours(self, seat: int) -> bool:
        """Whether the seat is our own or our partner's."""
        return seat in self.view.rules.side(self.view.seat)

    @property
    def sole_taker(self) -> int | None:
        """The side that has taken every point so far, if some have been taken."""
        points = self.points
        takers = [side[0] for side in self.view.rules.sides if points[side[0]]]
        return takers[0] if len(takers) == 1 else None

    @property
    def sun_is_at_stake(self) -> bool:
        """Whether a side has its moon and every trick so far, where all the tricks count double."""
        if not self.view.rules.shoot_the_sun or max(self.points) < ALL_POINTS:
            return False
        return len(self.view.plays) - len(self.trick) in map(len, self.taken)

    @property
    def partner_is_ahead(self) -> bool:
        return self.view.rules.partners and self.top is not None and self.is_ours(self.top.seat)

    @property
    def queen_is_out(self) -> bool:
        return QUEEN_OF_SPADES in self.out["S"]

    @property
    def jack_is_out(self) -> bool:
        """Whether the J♦ scores, and another seat still holds it."""
        return self.view.rules.jack_of_diamonds and JACK_OF_DIAMONDS in self.out["D"]

    @property
    def jack_is_on_table(self) -> bool:
        played = (play.card for play in self.trick)
        return self.view.rules.jack_of_diamonds and JACK_OF_DIAMONDS in played

    def is_scoring_jack(self, card: Card) -> bool:
        return self.view.rules.jack_of_diamonds and card is JACK_OF_DIAMONDS

    def above(self, card: Card) -> int:
        """How many cards still out beat this one."""
        out = self.out[card.suit]
        return len(out) - bisect(out, card.rank, key=_RANK)

    def below(self, card: Card) -> int:
        return len(self.out[card.suit]) - self.above(card)

    def goes_ahead(self, card: Card) -> bool:
        """Whether the card would be winning the trick once played."""
        top = self.top
        return top is None or (card.suit == top.card.suit and card.rank > top.card.rank)

    def cannot_be_beaten(self, card: Card) -> bool:
        """By any seat that is still to play to this trick."""
        return all(card.suit in self.voids[seat] for seat in self.to_come) or not self.above(card)

    def surely_takes(self, card: Card) -> bool:
        return self.goes_ahead(card) and self.cannot_be_beaten(card)


def _by_suit(cards: Iterable[Card]) -> dict[str, Cards]:
    suits: dict[str, list[Card]] = {suit: [] for suit in SUITS}
    for card in cards:
        suits[card.suit].append(card)
    return {suit: tuple(held) for suit, held in suits.items()}
