"""Cards and suits as they stand in a sentence."""

from typing import Final

from hearts.engine.cards import Card
from hearts.web.i18n import N_, translate

_SUITS: Final = {"C": N_("clubs"), "D": N_("diamonds"), "H": N_("hearts"), "S": N_("spades")}
# Whole phrases, since the article depends on the rank in Spanish.
_COURT: Final = {
    11: N_("the jack of %(suit)s"),
    12: N_("the queen of %(suit)s"),
    13: N_("the king of %(suit)s"),
    14: N_("the ace of %(suit)s"),
}
_NUMBER: Final = N_("the %(rank)s of %(suit)s")


def suit_name(language: str, suit: str) -> str:
    return translate(language, _SUITS[suit])


def the_card(language: str, card: Card) -> str:
    phrase = _COURT.get(card.rank, _NUMBER)
    return translate(language, phrase, rank=card.rank, suit=suit_name(language, card.suit))
