"""What the guide says at each step of the lesson."""

from typing import Final

from hearts.coach.lesson import Step, StepCode
from hearts.web.i18n import N_, translate
from hearts.web.wording import reason_text, suit_name, the_card

LONGEST_TEXT: Final = 200
"""What the smallest phone has room for."""

STEPS: Final[dict[StepCode, tuple[str, str]]] = {
    "pass": (
        N_("Welcome! First, the pass"),
        N_(
            "The fewest points wins, and high cards tend to collect them. So everyone starts by "
            "giving three cards away. Choose the three that are marked, then pass them."
        ),
    ),
    "first_trick": (
        N_("The first trick"),
        N_(
            "Each player puts down one card: that is a trick. The 2 of clubs starts, and the "
            "highest club takes it. No points are allowed yet."
        ),
    ),
    "follow_suit": (
        N_("Follow suit"),
        N_("The trick began with %(suit)s, so you must play one too. The highest takes it."),
    ),
    "discard": (
        N_("Out of that suit"),
        N_("You have no %(suit)s, so any card will do, and it cannot take the trick."),
    ),
    "lead": (
        N_("You lead"),
        N_("You took the last trick, so you start the next."),
    ),
    "hearts_not_broken": (
        N_("No hearts yet"),
        N_(
            "You took the trick, so you lead. Each heart costs a point, and nobody may lead one "
            "until a heart has been played on another suit."
        ),
    ),
    "break_hearts": (
        N_("Break hearts"),
        N_(
            "Each heart costs a point to whoever takes it. Playing the first one “breaks hearts”:"
            " from then on, anyone may lead them."
        ),
    ),
    "about_hearts": (
        N_("About hearts"),
        N_(
            "Each heart that you take costs a point. They may be led only once one has been "
            "played on another suit, which “breaks hearts”."
        ),
    ),
    "give_queen": (
        N_("Goodbye to the queen!"),
        N_(
            "The queen of spades costs 13 points, as much as all the hearts together. She cannot "
            "take this trick, so now is the time to let her go."
        ),
    ),
    "avoid_queen": (
        N_("Mind the queen!"),
        N_(
            "There she is! The queen of spades costs 13 points to whoever takes this trick. Let "
            "someone else have the honour."
        ),
    ),
    "about_queen": (
        N_("The queen of spades"),
        N_(
            "One card is worse than any other: the queen of spades costs 13 points. Until she is "
            "played, beware of the king and ace of spades."
        ),
    ),
    "stop_moon": (
        N_("Stop the moon!"),
        N_(
            "One player has every point so far. Taking all 26 is “shooting the moon”: they would "
            "score 0, and everyone else 26. You can spoil it."
        ),
    ),
    "about_moon": (
        N_("Shooting the moon"),
        N_(
            "Here is the twist: take all the hearts and the queen, and you “shoot the moon”. You "
            "score 0, and everyone else 26."
        ),
    ),
    "wait": (
        N_("Watch the others"),
        N_(
            "Play goes round to the left. There is no hurry: the table will wait when it is your "
            "turn."
        ),
    ),
    "moon_shot": (
        N_("A moon!"),
        N_(
            "One player took all 26 points and shot the moon, a rare sight! A whole game goes on "
            "until someone reaches 100, and the lowest total wins. You are ready."
        ),
    ),
    "done": (
        N_("You can play Hearts!"),
        N_(
            "That was one deal, and now you know the rules. A whole game goes on until someone "
            "reaches 100 points, and the lowest total wins. Enjoy it!"
        ),
    ),
}


def step_words(language: str, step: Step) -> tuple[str, str]:
    """The title and the text: the rule, then the card to try and, if there is room, why."""
    title, rule = STEPS[step.code]
    text = translate(language, rule, suit=step.suit and suit_name(language, step.suit))
    if len(step.cards) == 1:
        text += " " + translate(language, "Try %(card)s.", card=the_card(language, step.cards[0]))
        if step.reason:
            explained = f"{text} {reason_text(language, step.reason)}"
            text = explained if len(explained) <= LONGEST_TEXT else text
    return translate(language, title), text
