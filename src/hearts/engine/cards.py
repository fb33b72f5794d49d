"""The 52 cards, and reading them from text."""

from collections.abc import Iterable
from typing import Final

SUITS: Final = "CDHS"
RANKS: Final = "23456789TJQKA"

# Phones follow a suit symbol with an invisible selector that makes it an emoji.
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f\ufeff")
_BY_NAME: dict[str, "Card"] = {}


class Card(str):
    """A playing card. It equals its name, such as ``"QS"``, and sorts by suit, then rank."""

    __slots__ = ("ordinal", "points", "rank", "suit")

    suit: str
    """``C``, ``D``, ``H`` or ``S``."""
    rank: int
    """2 to 14, ace high."""
    ordinal: int
    """The card's place in a sorted deck, 0 to 51."""
    points: int
    """What it costs as a penalty card: 1 for a heart, 13 for the Q♠."""

    def __new__(cls, text: str) -> "Card":
        return cls.parse(text)

    @staticmethod
    def parse(text: str) -> "Card":
        """Read ``"QS"``, ``"qs"``, ``"q♠"``, ``"10H"`` or ``"TH"``."""
        if isinstance(text, str):
            card = _BY_NAME.get(text) or _BY_NAME.get(
                "".join(text.translate(_PLAIN).upper().split()).replace("10", "T")
            )
            if card:
                return card
        raise ValueError(f"{text!r:.24} is not a card: write a rank and a suit, like QS or 10H")

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __lt__(self, other: str) -> bool:
        return self.ordinal < Card.parse(other).ordinal

    def __le__(self, other: str) -> bool:
        return self.ordinal <= Card.parse(other).ordinal

    def __gt__(self, other: str) -> bool:
        return self.ordinal > Card.parse(other).ordinal

    def __ge__(self, other: str) -> bool:
        return self.ordinal >= Card.parse(other).ordinal


def _print_card(ordinal: int) -> Card:
    suit, rank = SUITS[ordinal // 13], ordinal % 13
    card = str.__new__(Card, RANKS[rank] + suit)
    points = 13 if card == "QS" else int(suit == "H")
    for name, value in {
        "suit": suit,
        "rank": rank + 2,
        "ordinal": ordinal,
        "points": points,
    }.items():
        object.__setattr__(card, name, value)
    _BY_NAME[str(card)] = card
    return card


DECK: Final = tuple(_print_card(ordinal) for ordinal in range(52))
TWO_OF_CLUBS: Final = Card("2C")
JACK_OF_DIAMONDS: Final = Card("JD")
QUEEN_OF_SPADES: Final = Card("QS")

Cards = tuple[Card, ...]


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: card.ordinal))


def parse_cards(cards: Iterable[str]) -> Cards:
    """Read a list of cards, or one text such as ``"QS, AH KH"``, and sort them."""
    names = cards.replace(",", " ").split() if isinstance(cards, str) else cards
    return in_order(map(Card.parse, names))
