"""Why a position is refused, in the reader's language."""

from collections.abc import Sequence
from typing import Final

from babel.lists import format_list

from hearts.features.analysis.position import BadPosition
from hearts.web.explaining import the_face
from hearts.web.i18n import N_, locale_of, translate

_LONGEST_QUOTE: Final = 30

PROBLEMS: Final = {
    # The line's form.
    "too_long": N_("A position is one line of at most %(n)s characters."),
    "not_a_line": N_("A position is one line that starts with PASS or PLAY."),
    "short_pass": N_("PASS needs the seat, the direction and the cards dealt."),
    "short_play": N_(
        "PLAY needs the seat, the direction, the cards dealt, passed and received, and the plays. "
        "Write - for an empty list."
    ),
    "bad_seat": N_("“%(text)s” is not a seat. Seats are 0 to %(n)s."),
    "bad_direction": N_("“%(text)s” is not a direction. Write %(ways)s."),
    "bad_card": N_("“%(text)s” is not a card. Write a rank and a suit, like QS or 10H."),
    "bad_play": N_("“%(text)s” is not a play. Write the seat and the card, like 2:QS."),
    "bad_totals": N_("“%(text)s” is not the totals. Write one for each seat, like %(example)s."),
    "pair_totals": N_("Partners share a total, so the totals cannot be “%(text)s”."),
    "partners_need_four": N_("Playing as partners needs four players."),
    "bad_rule": N_("“%(text)s” is not a house rule, or it cannot have that value."),
    "stray_field": N_(
        "“%(text)s” is out of place. Join each list with commas, and end with totals= and rules= "
        "at most once each."
    ),
    # The hand and the pass.
    "listed_twice": N_("%(card)s is listed twice, and the deck has only one."),
    "not_in_deck": N_("%(card)s is left out of the deck when %(n)s play."),
    "hand_size": N_("Each player is dealt %(room)s cards, and this hand has %(n)s."),
    "nothing_to_pass": N_("Nobody passes when the direction is none. Start the line with PLAY."),
    "nobody_passes": N_("%(card)s cannot change hands in a deal with no pass."),
    "passed_size": N_("A pass is three cards, and you passed %(n)s."),
    "received_size": N_("A pass is three cards, and you received %(n)s."),
    "passed_not_dealt": N_("You cannot pass %(card)s: it is not among your cards."),
    "received_was_dealt": N_("Nobody can pass you %(card)s: it was dealt to you."),
    "played_before_pass": N_("%(card)s cannot be played until the pass is over."),
    "game_over": N_("With a total of %(n)s the game is already over, as it ends at %(target)s."),
    # Any seat's play.
    "played_twice": N_("%(card)s was already played, on trick %(earlier)s."),
    "must_lead_two_of_clubs": N_("The first trick starts with %(other)s, not %(card)s."),
    "out_of_turn": N_("%(card)s is played out of turn on trick %(trick)s: %(other_seat)s is next."),
    "skips_you": N_("%(card)s is played out of turn on trick %(trick)s: it is your turn."),
    # The seat's own.
    "card_not_held": N_("You cannot play %(card)s on trick %(trick)s: you do not hold it."),
    "passed_away": N_("You cannot play %(card)s on trick %(trick)s: you passed it."),
    "must_follow_suit": N_(
        "You cannot play %(card)s on trick %(trick)s: you must follow suit, and you hold %(other)s."
    ),
    "no_points_on_first_trick": N_(
        "You cannot play %(card)s: no penalty card may be played to the first trick, "
        "and you hold %(other)s."
    ),
    "hearts_not_broken": N_(
        "You cannot lead %(card)s on trick %(trick)s: hearts are not broken, "
        "and you hold %(other)s."
    ),
    # A rival's.
    "card_is_yours": N_("%(seat)s cannot play %(card)s on trick %(trick)s: you hold it."),
    "passed_to_another": N_(
        "%(seat)s cannot play %(card)s on trick %(trick)s: you passed it to %(other_seat)s."
    ),
    "later_must_follow_suit": N_(
        "%(seat)s cannot have %(card)s on trick %(trick)s: they would have had to follow suit "
        "with it on trick %(earlier)s, but played %(other)s."
    ),
    "later_no_points_on_first_trick": N_(
        "%(seat)s cannot have %(card)s on trick %(trick)s: they played %(other)s to the "
        "first trick, which only a hand of nothing but penalty cards may do."
    ),
    "later_hearts_not_broken": N_(
        "%(seat)s cannot have %(card)s on trick %(trick)s: they led %(other)s on trick "
        "%(earlier)s before hearts were broken, which only a hand of nothing but penalty cards "
        "may do."
    ),
    "passed_must_follow_suit": N_(
        "%(seat)s cannot play %(card)s on trick %(trick)s: they must follow suit, "
        "and still hold %(other)s that you passed."
    ),
    "passed_no_points_on_first_trick": N_(
        "%(seat)s cannot play %(card)s: no penalty card may be played to the first trick, "
        "and they hold %(other)s that you passed."
    ),
    "passed_hearts_not_broken": N_(
        "%(seat)s cannot lead %(card)s on trick %(trick)s: hearts are not broken, "
        "and they still hold %(other)s that you passed."
    ),
    "too_few_no_points_on_first_trick": N_(
        "%(seat)s cannot play %(card)s: no penalty card may be played to the first trick, "
        "and they must hold some other card."
    ),
    "too_few_hearts_not_broken": N_(
        "%(seat)s cannot lead %(card)s on trick %(trick)s: hearts are not broken, "
        "and they must still hold a card that is not a penalty card."
    ),
    # No deal fits.
    "nobody_can_hold": N_(
        "After %(card)s on trick %(trick)s no deal fits. Players must follow suit, so nobody "
        "is left who can hold %(other)s."
    ),
    "too_few_cards": N_(
        "After %(card)s on trick %(trick)s no deal fits. Players must follow suit, so the "
        "cards that %(seat)s can still hold number %(n)s, too few for a hand of %(room)s."
    ),
    "too_many_cards": N_(
        "After %(card)s on trick %(trick)s no deal fits. Players must follow suit, so the "
        "cards that only %(seat)s can hold number %(n)s, too many for a hand of %(room)s."
    ),
    "too_few_between": N_(
        "After %(card)s on trick %(trick)s no deal fits. Players must follow suit, so the cards "
        "that %(seat)s or %(other_seat)s can still hold number %(n)s, too few for the %(room)s "
        "in their hands."
    ),
    # It is possible, but there is nothing to value.
    "pass_unfinished": N_("Add the three cards that you received."),
    "nobody_has_led": N_("It is not your turn: add %(other)s, from whoever leads it."),
    "their_turn": N_("It is not your turn: add the card that %(seat)s plays."),
    "deal_over": N_("You have no cards left to play."),
}


def problem_text(language: str, bad: BadPosition, names: Sequence[str]) -> str:
    facts = dict(bad.facts)
    for key in facts.keys() & {"card", "other"}:
        facts[key] = the_face(language, facts[key])
    for key in facts.keys() & {"seat", "other_seat"}:
        facts[key] = names[facts[key]]
    if "ways" in facts:
        facts["ways"] = format_list(facts["ways"], "or", locale_of(language))
    if "text" in facts:
        shown = "".join(each for each in facts["text"] if each.isprintable())
        facts["text"] = shown[:_LONGEST_QUOTE] + "…" * (len(shown) > _LONGEST_QUOTE)
    return sentence(translate(language, PROBLEMS[bad.rule], **facts))


def sentence(text: str) -> str:
    """It may start with a card's article, or with "the player across"."""
    return text[0].upper() + text[1:]
