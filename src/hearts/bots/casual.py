"""The level `casual`: rules of thumb, the same advice that the site teaches."""

import math
from typing import Final

from hearts.bots.reading import Reading, highest, lowest
from hearts.engine.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Cards, in_order
from hearts.engine.tricks import ALL_POINTS
from hearts.engine.view import View

ENOUGH_LOW_SPADES: Final = 4
"""With this many under the queen, the high spades are safer kept than passed."""
MOON_ALARM: Final = 5
"""The penalty cards that one seat must have to itself before it looks like a moon."""


class Casual:
    def __init__(self, seed: int | None = None) -> None:
        """The seed changes nothing: this level leaves nothing to chance."""

    def choose_pass(self, view: View) -> Cards:
        reading = Reading(view)
        return in_order(sorted(view.hand, key=lambda card: _urge_to_pass(reading, card))[-3:])

    def choose_card(self, view: View) -> Card:
        if len(view.legal) == 1:
            return view.legal[0]
        reading = Reading(view)
        if reading.top is None:
            return _lead(reading)
        if view.legal[0].suit == reading.top.card.suit:
            return _follow(reading)
        return _discard(reading, reading.top.seat)


def _urge_to_pass(reading: Reading, card: Card) -> float:
    suit = reading.held[card.suit]
    if card.suit == "S":
        guards = sum(spade.rank < QUEEN_OF_SPADES.rank for spade in suit)
        if card.rank < QUEEN_OF_SPADES.rank or guards >= ENOUGH_LOW_SPADES:
            return -1 + card.rank / 100
        return 100 + card.points + card.rank
    if _catches_jack(reading, card):
        return -2
    if card.suit == "H":
        return card.rank + (7 if card.rank >= 10 else 1)
    # A short suit is worth emptying, and low cards make the high ones of a long suit safe.
    return card.rank + 1.5 * max(0, 4 - len(suit)) - sum(other.rank < 6 for other in suit)


def _catches_jack(reading: Reading, card: Card) -> bool:
    """Whether the card is the J♦ when it scores, or could still take it."""
    can_take = reading.jack_is_out and card.suit == "D" and card.rank > JACK_OF_DIAMONDS.rank
    return can_take or reading.is_prize(card)


def _shooter(reading: Reading) -> int | None:
    """The other seat that seems to be shooting the moon."""
    seat = reading.sole_taker
    if seat is None or seat == reading.view.seat:
        return None
    penalty_cards = sum(card.points > 0 for card in reading.view.taken[seat])
    return seat if penalty_cards >= MOON_ALARM else None


def _lead(reading: Reading) -> Card:
    legal = reading.view.legal
    if _shooter(reading) is not None and not reading.queen_is_out:
        stoppers = [card for card in legal if card.suit == "H" and reading.surely_takes(card)]
        if stoppers:
            return lowest(stoppers)
    return min(legal, key=lambda card: _risk_of_lead(reading, card))


def _risk_of_lead(reading: Reading, card: Card) -> float:
    """Roughly the points that leading the card will cost."""
    if reading.is_prize(card):
        return -10 if reading.surely_takes(card) else 9
    out = reading.out[card.suit]
    if not out:
        return 30 + card.points
    if card is QUEEN_OF_SPADES:
        return 25 if reading.below(card) else -13
    if card.suit == "S" and card.rank > QUEEN_OF_SPADES.rank and reading.queen_is_out:
        return 20
    discarders = sum(card.suit in reading.voids[seat] for seat in reading.to_come)
    followers = min(3 - discarders, len(out))
    chance_of_taking = math.pow(reading.below(card) / len(out), followers / 2)
    discards = max(3 - followers, 3 * 0.67 ** len(out))
    cost = discards * (5 if reading.queen_is_out else 1) + (3 if card.suit == "H" else 0.5)
    risk = chance_of_taking * cost + 0.1 * len(reading.held[card.suit])
    if card.suit == "S":
        exposed = reading.held["S"][-1].rank >= QUEEN_OF_SPADES.rank
        if QUEEN_OF_SPADES in reading.held["S"] or (reading.queen_is_out and exposed):
            risk += 2  # The low spades are the guards of the high ones.
        elif reading.queen_is_out:
            risk = min(risk, 0.2 * risk - 0.5)  # Each spade lead brings the queen nearer.
    return risk + 1.5 * _catches_jack(reading, card) - card.rank / 1000


def _follow(reading: Reading) -> Card:
    legal = reading.view.legal
    under = [card for card in legal if not reading.goes_ahead(card)]
    over = [card for card in legal if card not in under and card is not QUEEN_OF_SPADES]
    if QUEEN_OF_SPADES in under and not _completes_moon(reading, QUEEN_OF_SPADES):
        return QUEEN_OF_SPADES
    if over and reading.trick_points < QUEEN_OF_SPADES.points:
        if any(reading.is_prize(card) and reading.surely_takes(card) for card in over):
            return JACK_OF_DIAMONDS
        if reading.jack_is_on_table:
            return highest(over)
        if reading.trick_points and _shooter(reading) is not None:
            return highest(over)
    if over and _completes_moon(reading, legal[0]):
        return highest(over)
    under = [card for card in under if not reading.is_prize(card)] or under
    over = [card for card in over if not reading.is_prize(card)] or over
    if reading.queen_is_out and legal[0].suit == "S":
        tame = [card for card in over if card.rank < QUEEN_OF_SPADES.rank]
        over = tame if tame or under else over
    if over and _is_free_to_take(reading):
        return highest([card for card in over if not _catches_jack(reading, card)] or under or over)
    if under:
        return highest(under)
    may_be_beaten = [card for card in over if not reading.surely_takes(card)]
    return lowest(may_be_beaten) if may_be_beaten else highest(over)


def _completes_moon(reading: Reading, card: Card) -> bool:
    """Whether the trick, with this card under it, gives another seat the last of all 26 points."""
    seat = reading.sole_taker
    if reading.top is None or seat != reading.top.seat:
        return False
    return reading.points[seat] + reading.trick_points + card.points == ALL_POINTS


def _is_free_to_take(reading: Reading) -> bool:
    """Whether this trick is a cheap chance to shed a high card."""
    view, suit = reading.view, reading.view.legal[0].suit
    if reading.trick_points:
        return False
    if len(view.plays) < 4 and not view.rules.points_on_first_trick:
        return True
    if not reading.to_come:
        # Taking the lead late is safe only with a low card to get off it again.
        exits = (reading.above(card) > 2 * reading.below(card) for card in view.hand)
        return len(view.hand) > 8 or any(exits)
    all_follow = all(suit not in reading.voids[seat] for seat in reading.to_come)
    return all_follow and len(reading.out[suit]) >= (8 if reading.queen_is_out else 6)


def _discard(reading: Reading, taker: int) -> Card:
    legal = reading.view.legal
    shooter = _shooter(reading)
    if shooter is not None:
        hearts = [card for card in legal if card.suit == "H"]
        if taker == shooter or shooter in reading.to_come:
            # Keep the cards that could still take a trick from the shooter.
            spare = [card for card in legal if not card.points and not reading.is_prize(card)]
            return lowest(spare or hearts or legal)
        if hearts and QUEEN_OF_SPADES not in legal:
            return highest(hearts)
    return max(legal, key=lambda card: _urge_to_discard(reading, card))


def _urge_to_discard(reading: Reading, card: Card) -> float:
    if card is QUEEN_OF_SPADES:
        return 100
    if reading.is_prize(card):
        return -100
    if card.suit == "S" and card.rank > QUEEN_OF_SPADES.rank and reading.queen_is_out:
        return 50 + card.rank
    held, out = reading.held[card.suit], reading.out[card.suit]
    if not out:
        return card.points - 1  # Nobody can lead this suit to us.
    guards = sum(reading.above(other) > reading.below(other) for other in held if other != card)
    urge = 10 * reading.below(card) / len(out) - 1.5 * guards + 2 * card.points
    if card.suit == "S" and (reading.queen_is_out or QUEEN_OF_SPADES in held):
        urge -= 5
    return urge - 6 * _catches_jack(reading, card) + card.rank / 100
