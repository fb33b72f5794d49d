"""A sentence for each of the coach's clues and consequences. None claims more than its code."""

from typing import Final

from hearts.web.i18n import N_, NP_

Words = str | tuple[str, str]
"""A text, or its singular and plural by `count`."""

CLUES: Final[dict[str, Words]] = {
    "rival_total": N_("In the game %(name)s has %(count)s and you have %(of)s."),
    "own_end_near": N_("Your total is %(count)s, and the game ends at %(of)s."),
    "end_near_behind": N_("%(name)s is on %(count)s of %(of)s, and you are not winning yet."),
    "end_near_ahead": N_("%(name)s is on %(count)s of %(of)s, and nobody is ahead of you."),
    "many_high": N_("You hold %(count)s cards of 10 or higher: a hand for the moon."),
    "many_winners": N_(
        "Nobody has points yet, and %(count)s of your cards can't be beaten in their suits."
    ),
    "own_points": NP_("You have the only point so far.", "You have all %(num)s points so far."),
    "rival_has_points": NP_(
        "%(name)s has the only point so far.", "%(name)s has all %(num)s points so far."
    ),
    "stopper": N_("Nobody holds a heart above %(card)s, so keep it to stop a moon."),
    "long_suit": N_(
        "You hold %(count)s %(suit)s headed by %(card)s: a suit that can win trick after trick."
    ),
    "moon_open": N_("Nobody has taken a point yet, so a moon is still possible."),
    "splits_points": N_(
        "%(name)s is winning this trick, so %(card)s can put points in other hands than the "
        "shooter's."
    ),
    "takes_points": N_(
        "%(card)s can win a trick with points in it, and one point is enough to stop a moon."
    ),
    "feeds_moon": N_("%(name)s is winning this trick, so %(card)s would only help with a moon."),
    "guards_winner": N_(
        "Keep %(card)s to play under a higher card, so that %(second)s can win a trick later."
    ),
    "pass_low_heart": N_(
        "It is hard to win a trick with %(card)s, so passing it spoils the receiver's moon."
    ),
    "neither_ducks": N_(
        "Neither card stays under %(second)s, so spend %(card)s and keep the lower one."
    ),
    "wins_jack": N_("%(card)s can win you the jack's −10."),
    "jack_in_trick": N_("The J♦ is in this trick, and %(card)s beats the cards played so far."),
    "jack_wins": N_("Nobody can beat your J♦ in this trick."),
    "jack_is_top": N_("No diamond above your J♦ is still out, so it wins if you get to lead it."),
    "jack_loses": N_("The J♦ can't win this trick, so someone else gets its −10."),
    "jack_beatable": NP_(
        "One diamond above your J♦ is still out.", "%(num)s diamonds above your J♦ are still out."
    ),
    "no_guards": N_("You have no low spade to play in place of %(card)s."),
    "few_guards": NP_(
        "Only one low spade guards %(card)s.", "Only %(num)s low spades guard %(card)s."
    ),
    "well_guarded": N_("With %(count)s low spades to play first, %(card)s can wait."),
    "keep_low_spade": N_("Keep %(card)s: low spades are your shield against the queen."),
    "queen_in_trick": N_("The Q♠ is in this trick, and %(card)s beats the cards played so far."),
    "queen_loses": N_("The Q♠ can't win this trick, so this is your chance to be rid of her."),
    "queen_wins": N_("Nobody can beat your Q♠ in this trick."),
    "queen_beatable": NP_(
        "Only one spade above your Q♠ is still out, and its holder can often duck.",
        "Only %(num)s spades above your Q♠ are still out, and their holders can often duck.",
    ),
    "passed_queen_behind": N_(
        "You passed the Q♠ to %(name)s, who plays after you and can put her under %(card)s."
    ),
    "queen_behind": N_("The Q♠ is still out, and someone after you could put her under %(card)s."),
    "passed_queen": N_(
        "You passed the Q♠ to %(name)s, who can't put her on you now, so be rid of %(card)s."
    ),
    "shed_big_spade": N_("The Q♠ is still out, and this is a safe moment to be rid of %(card)s."),
    "spends_guard": NP_(
        "%(card)s is the only low spade that guards %(second)s.",
        "%(card)s is one of the %(num)s low spades that guard %(second)s.",
    ),
    "hunts_queen": N_(
        "You hold no spade that can catch the Q♠, so leading %(card)s helps to force her out."
    ),
    "pass_empties": NP_(
        "You hold just one card in %(suit)s: pass it, and you may discard when they are led.",
        "You hold just %(num)s %(suit)s: pass them, and you may discard when they are led.",
    ),
    "no_lower": N_("You have no %(suit)s below %(card)s, so it is hard to duck in that suit."),
    "one_lower": N_(
        "You have only one card in %(suit)s below %(card)s, so it may soon have to win a trick."
    ),
    "covered": N_("You have %(count)s lower %(suit)s to play first, so %(card)s can wait."),
    "suit_gone": N_("Nobody else has any %(suit)s, so %(card)s wins whatever they throw on it."),
    "never_led": N_(
        "Nobody else has any %(suit)s, so %(card)s can't win a trick unless you lead it."
    ),
    "void_behind": N_(
        "%(name)s plays after you and showed out of %(suit)s on trick %(count)s, so can throw "
        "points on %(card)s."
    ),
    "suit_short": NP_(
        "Only one card in %(suit)s is still out, so someone may throw points on %(card)s.",
        "Only %(num)s %(suit)s are still out, so someone may have none and throw points on "
        "%(card)s.",
    ),
    "suit_fresh": N_(
        "There are still %(count)s %(suit)s out and nobody after you has shown out, so %(card)s"
        " is safer now than later."
    ),
    "top_card": N_("No %(suit)s above %(card)s are still out, so it wins the trick."),
    "sure_to_lose": N_(
        "No %(suit)s below %(card)s are still out, so someone else must take this trick."
    ),
    "keep_exit": N_(
        "Keep %(card)s to lose a trick when you must: no lower %(suit)s are still out."
    ),
    "no_exit": N_("%(card)s wins the trick, and you then have no lead that is sure to lose."),
    "empties": N_(
        "%(card)s is the last of your %(suit)s: once it is gone, you can discard when they are led."
    ),
    "beats_later": N_("%(card)s beats %(those)s, so it is likely to win a trick later."),
    "beats_now": N_("%(card)s beats %(those)s, so the others can often stay under it."),
    "keep_winner": N_("Keep %(card)s to win a trick when it matters: it beats %(those)s."),
    "mostly_beaten": N_("%(card)s is lower than %(those)s, so it seldom wins a trick."),
    "keep_low": N_("Keep %(card)s to duck with later: it is lower than %(those)s."),
    "can_be_overtaken": N_("You can't duck, but %(card)s is lower than %(those)s."),
    "both_duck": N_("%(card)s also stays under %(second)s, so spend it and keep the lower card."),
    "both_win": N_(
        "You take this trick with either card, so spend %(card)s and keep the lower one."
    ),
    "keep_lower": N_("You will need a low card later, and %(card)s is lower than %(second)s."),
    "free_trick": N_(
        "You play last and the trick has no points: a free chance to be rid of %(card)s."
    ),
    "first_trick": N_(
        "The first trick almost never has points, so it is the time to be rid of %(card)s."
    ),
    "points_in_trick": NP_(
        "The trick already holds a point, and %(card)s stays under %(second)s.",
        "The trick already holds %(num)s points, and %(card)s stays under %(second)s.",
    ),
    "ducks": N_("%(card)s stays under %(second)s, so it can't win the trick."),
    "gives_heart": N_("You can't win this trick, so %(card)s is a point for someone else."),
    "own_tricks": N_("You have taken every trick so far, and a moon with all of them counts 52."),
    "rival_has_tricks": N_(
        "%(name)s has taken every trick so far, and a moon with all of them counts 52."
    ),
    "pass_to_partner": N_(
        "This pass goes to your partner, so %(card)s would still be a danger to your side."
    ),
    "hunts_partner": N_(
        "You passed the Q♠ to your partner, so leading %(card)s helps to force out your own "
        "side's queen."
    ),
    "partner_void": N_(
        "Your partner showed out of %(suit)s on trick %(count)s, so leading %(card)s lets them "
        "discard."
    ),
    "costs_partner": N_(
        "Your partner is winning this trick, so %(card)s would count against your own side."
    ),
    "spoils_moon": N_("The other side takes this trick, so %(card)s would end your side's moon."),
    "jack_to_partner": N_("No opponent can beat your partner's card, so the J♦ goes to your side."),
    "ours_anyway": N_(
        "Your side takes this trick with either card, so spend %(card)s and keep the lower one."
    ),
    "leaves_to_partner": N_(
        "Your partner is winning this trick with %(second)s, and %(card)s leaves it to them."
    ),
}

# `best` and `other` are phrases: "with the 4♦", "if you pass 2♣, K♠ and A♠".
CONSEQUENCES: Final[dict[str, Words]] = {
    "trick": NP_(
        "You take the trick and its point %(other)s, but not %(best)s.",
        "You take the trick and its %(num)s points %(other)s, but not %(best)s.",
    ),
    "queen": N_(
        "You end up with the Q♠ about %(after_other)s of the time %(other)s, and %(after_best)s"
        " %(best)s."
    ),
    "hearts": N_(
        "On average you end up with %(after_other)s hearts %(other)s, and %(after_best)s %(best)s."
    ),
    "on_lead": N_(
        "You are usually left on lead %(other)s, and end up with %(after_other)s hearts on "
        "average, against %(after_best)s %(best)s."
    ),
    "jack": N_(
        "You win the J♦ about %(after_best)s of the time %(best)s, and %(after_other)s %(other)s."
    ),
    "rival_moon": N_(
        "%(name)s shoots the moon about %(after_other)s of the time %(other)s, and "
        "%(after_best)s %(best)s."
    ),
    "threatened_moon": N_(
        "%(name)s has all %(count)s points so far, and shoots the moon about %(after_other)s of"
        " the time %(other)s, against %(after_best)s %(best)s."
    ),
    "own_moon": N_(
        "You shoot the moon about %(after_best)s of the time %(best)s, and %(after_other)s "
        "%(other)s."
    ),
    "rival_sun": N_(
        "%(name)s shoots the sun about %(after_other)s of the time %(other)s, and "
        "%(after_best)s %(best)s."
    ),
    "own_sun": N_(
        "You shoot the sun about %(after_best)s of the time %(best)s, and %(after_other)s "
        "%(other)s."
    ),
    "game_ends": N_(
        "This deal ends the game about %(after_other)s of the time %(other)s, and "
        "%(after_best)s %(best)s."
    ),
    "rival_points": N_(
        "%(name)s can expect to score %(after_best)s in this deal %(best)s, and only "
        "%(after_other)s %(other)s."
    ),
    "points": N_(
        "You can expect to score %(after_other)s in this deal %(other)s, and %(after_best)s "
        "%(best)s."
    ),
}

# In a game of partners these take the place of the clue or the consequence with the same code.
OF_PAIRS: Final[dict[str, Words]] = {
    "rival_total": N_("In the game the other side has %(count)s and yours has %(of)s."),
    "own_end_near": N_("Your side's total is %(count)s, and the game ends at %(of)s."),
    "end_near_ahead": N_("The other side is on %(count)s of %(of)s, and yours is not behind."),
    "own_points": NP_(
        "Your side has the only point so far.", "Your side has all %(num)s points so far."
    ),
    "rival_has_points": NP_(
        "The other side has the only point so far.", "The other side has all %(num)s points so far."
    ),
    "own_tricks": N_(
        "Your side has taken every trick so far, and a moon with all of them counts 52."
    ),
    "rival_has_tricks": N_(
        "The other side has taken every trick so far, and a moon with all of them counts 52."
    ),
    "splits_points": N_(
        "Your partner is winning this trick, and %(card)s on it can stop the other side's moon."
    ),
    "queen": N_(
        "Your side ends up with the Q♠ about %(after_other)s of the time %(other)s, and "
        "%(after_best)s %(best)s."
    ),
    "hearts": N_(
        "On average your side ends up with %(after_other)s hearts %(other)s, and %(after_best)s "
        "%(best)s."
    ),
    "on_lead": N_(
        "You are usually left on lead %(other)s, and your side ends up with %(after_other)s "
        "hearts on average, against %(after_best)s %(best)s."
    ),
    "jack": N_(
        "Your side wins the J♦ about %(after_best)s of the time %(best)s, and %(after_other)s "
        "%(other)s."
    ),
    "rival_moon": N_(
        "The other side shoots the moon about %(after_other)s of the time %(other)s, and "
        "%(after_best)s %(best)s."
    ),
    "threatened_moon": N_(
        "The other side has all %(count)s points so far, and shoots the moon about "
        "%(after_other)s of the time %(other)s, against %(after_best)s %(best)s."
    ),
    "own_moon": N_(
        "Your side shoots the moon about %(after_best)s of the time %(best)s, and "
        "%(after_other)s %(other)s."
    ),
    "rival_sun": N_(
        "The other side shoots the sun about %(after_other)s of the time %(other)s, and "
        "%(after_best)s %(best)s."
    ),
    "own_sun": N_(
        "Your side shoots the sun about %(after_best)s of the time %(best)s, and "
        "%(after_other)s %(other)s."
    ),
    "rival_points": N_(
        "The other side can expect to score %(after_best)s in this deal %(best)s, and only "
        "%(after_other)s %(other)s."
    ),
    "points": N_(
        "Your side can expect to score %(after_other)s in this deal %(other)s, and "
        "%(after_best)s %(best)s."
    ),
}
