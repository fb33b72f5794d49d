"""Cards, suits and the coach's reasons as they stand in a sentence."""

from typing import Final

from hearts.coach.reasons import Reason, ReasonCode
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

# Each is short, and claims no more than its code does.
REASONS: Final[dict[ReasonCode, str]] = {
    "passes_queen": N_("With few low spades to hide behind, the queen is safer given away."),
    "passes_high_spades": N_("With few low spades, a high one could catch the queen."),
    "passes_high_hearts": N_("It gives away your highest heart, which could take points."),
    "passes_high_cards": N_("It gives away high cards, which tend to take tricks."),
    "keeps_high_cards": N_("It keeps your many high cards together."),
    "empties_suit": N_("It empties your %(suit)s."),
    "only_card": N_("It is the only card that you may play."),
    "shoots_moon": N_("It takes the last points, and shoots the moon!"),
    "keeps_moon_alive": N_("It takes the trick, and keeps your moon alive."),
    "stops_moon": N_("It stops a moon: one player had every point so far."),
    "shoots_pairs_moon": N_("Your side takes the last points, and shoots the moon!"),
    "keeps_pairs_moon_alive": N_("Your side takes the trick, and keeps its moon alive."),
    "stops_pairs_moon": N_("It stops a moon: the other side had every point so far."),
    "plays_for_sun": N_("The moon is made, so play to win every trick: that doubles it."),
    "plays_against_sun": N_("The moon is lost, so play to win a trick: that stops the sun."),
    "jack_to_partner": N_("Your partner takes this trick, and the jack's −10 counts for you both."),
    "spares_partner": N_("It keeps points off a trick that your partner is winning."),
    "partners_trick": N_("Your side takes this trick either way, so spend a high card."),
    "takes_jack": N_("It takes the jack of diamonds, worth −10."),
    "gives_queen": N_("It gives the queen's 13 points to someone else."),
    "sheds_high_spade": N_("It gets rid of a spade that could catch the queen."),
    "stays_under": N_("It stays under %(card)s."),
    "stays_below_queen": N_("It is lower than the queen of spades, so it cannot catch her."),
    "first_trick_is_safe": N_("The first trick almost never has points, so play high."),
    "takes_no_points": N_("You play last, and this trick has no points."),
    "gives_heart": N_("It gives a point to whoever takes the trick."),
    "sheds_high_card": N_("It gets rid of a high card without taking the trick."),
    "sheds_early": N_("It spends a high card while the others probably still have %(suit)s."),
    "hunts_queen": N_("A low spade helps to force the queen out."),
    "gives_up_lead": N_("Someone must play higher, so you lose the lead."),
    "leads_low": N_("It is low: most of that suit's cards in other hands beat it."),
    "may_be_overtaken": N_("Someone may still play a higher card."),
    "cannot_duck": N_("You cannot stay under, so spend your highest."),
    "takes_the_lead": N_("It takes the trick, so you choose the next suit."),
    "sheds_highest": N_("It gets rid of the highest of your %(suit)s."),
    "keeps_low_card": N_("It saves %(card)s for later."),
    "cannot_take": N_("It cannot take the trick."),
    "coach_choice": N_("It is what the coach would do here."),
}


def suit_name(language: str, suit: str) -> str:
    return translate(language, _SUITS[suit])


def the_card(language: str, card: Card) -> str:
    phrase = _COURT.get(card.rank, _NUMBER)
    return translate(language, phrase, rank=card.rank, suit=suit_name(language, card.suit))


def reason_text(language: str, reason: Reason) -> str:
    return translate(
        language,
        # A review stored by a node on a newer release may hold a code that this one lacks.
        REASONS.get(reason.code, REASONS["coach_choice"]),
        card=reason.card and the_card(language, reason.card),
        suit=reason.suit and suit_name(language, reason.suit),
    )
