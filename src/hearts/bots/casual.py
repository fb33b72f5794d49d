"""The level `casual`: rules of thumb, the same advice that the site teaches."""

import math
from typing import Final

from hearts.bots.facts import Facts, highest, lowest
from hearts.engine.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Cards, in_order
from hearts.engine.tricks import ALL_POINTS, winning_play
from hearts.engine.view import View

ENOUGH_LOW_SPADES: Final = 4
"""With this many under the queen, the high spades are safer kept than passed."""
MOON_ALARM: Final = 5
"""The penalty cards that one side must have to itself before it looks like a moon."""
_HELD_ELSEWHERE: Final = {2: 0.5, 3: 0.67, 4: 0.75}
"""The chance that a given seat lacks a given card, by the number of other seats."""


class Casual:
    def __init__(self, seed: int | None = None) -> None:
        """The seed changes nothing: this level leaves nothing to chance."""

    def choose_pass(self, view: View) -> Cards:
        facts = Facts(view)
        return in_order(sorted(view.hand, key=lambda card: _pass_priority(facts, card))[-3:])

    def choose_card(self, view: View) -> Card:
        if len(view.legal) == 1:
            return view.legal[0]
        facts = Facts(view)
        if facts.sun_is_at_stake:
            return _take_trick(facts)
        if facts.top is None:
            return _lead(facts)
        if facts.partner_is_ahead:
            return _play_to_partner(facts)
        if view.legal[0].suit == facts.top.card.suit:
            return _follow(facts)
        return _discard(facts, facts.top.seat)


def _pass_priority(facts: Facts, card: Card) -> float:
    suit = facts.held[card.suit]
    if card.suit == "S":
        guards = sum(spade.rank < QUEEN_OF_SPADES.rank for spade in suit)
        if card.rank < QUEEN_OF_SPADES.rank or guards >= ENOUGH_LOW_SPADES:
            return -1 + card.rank / 100
        return 100 + card.points + card.rank
    if _catches_jack(facts, card):
        return -2
    if card.suit == "H":
        return card.rank + (7 if card.rank >= 10 else 1)
    # A short suit is worth emptying, and low cards make the high ones of a long suit safe.
    return card.rank + 1.5 * max(0, 4 - len(suit)) - sum(other.rank < 6 for other in suit)


def _catches_jack(facts: Facts, card: Card) -> bool:
    """Whether the card is the J♦ when it scores, or could still take it."""
    can_take = facts.jack_is_out and card.suit == "D" and card.rank > JACK_OF_DIAMONDS.rank
    return can_take or facts.is_scoring_jack(card)


def _shooter(facts: Facts) -> int | None:
    """The other side that seems to be shooting the moon."""
    seat = facts.sole_taker
    if seat is None or facts.is_ours(seat):
        return None
    return seat if _penalty_cards(facts, seat) >= MOON_ALARM else None


def _penalty_cards(facts: Facts, seat: int) -> int:
    return sum(card.points > 0 for card in facts.taken[seat])


def _take_trick(facts: Facts) -> Card:
    """Only the sun is left to play for, so everyone wants every trick."""
    legal = facts.view.legal
    if facts.top is None:
        return min(legal, key=facts.above)
    ahead = [card for card in legal if facts.goes_ahead(card) and not facts.partner_is_ahead]
    return highest(ahead) if ahead else max(legal, key=facts.above)


def _play_to_partner(facts: Facts) -> Card:
    """Our partner is taking the trick, so what we put in it is ours."""
    legal, top = facts.view.legal, winning_play(facts.trick).card
    stays_ours = facts.cannot_be_beaten(top)
    if stays_ours and any(map(facts.is_scoring_jack, legal)):
        return JACK_OF_DIAMONDS
    hearts = [card for card in legal if card.suit == "H"]
    if stays_ours and hearts and _shooter(facts) is not None:
        return lowest(hearts)
    tame = [card for card in legal if card is not QUEEN_OF_SPADES] or legal
    if legal[0].suit != top.suit:
        harmless = [card for card in tame if not card.points] or tame
        return max(harmless, key=lambda card: _discard_priority(facts, card))
    if not facts.to_come:  # Either of us takes it, so a high card goes for nothing.
        return highest([card for card in tame if not _catches_jack(facts, card)] or tame)
    card = _follow(facts)
    return highest(tame) if card is QUEEN_OF_SPADES else card


def _lead(facts: Facts) -> Card:
    legal = facts.view.legal
    if _shooter(facts) is not None and not facts.queen_is_out:
        stoppers = [card for card in legal if card.suit == "H" and facts.surely_takes(card)]
        if stoppers:
            return lowest(stoppers)
    return min(legal, key=lambda card: _risk_of_lead(facts, card))


def _risk_of_lead(facts: Facts, card: Card) -> float:
    """Roughly the points that leading the card will cost."""
    if facts.is_scoring_jack(card):
        return -10 if facts.surely_takes(card) else 9
    out = facts.out[card.suit]
    if not out:
        return 30 + card.points
    if card is QUEEN_OF_SPADES:
        return 25 if facts.below(card) else -13
    if card.suit == "S" and card.rank > QUEEN_OF_SPADES.rank and facts.queen_is_out:
        return 20
    discarders = sum(card.suit in facts.voids[seat] for seat in facts.to_come)
    others = len(facts.to_come)
    followers = min(others - discarders, len(out))
    chance_of_taking = math.pow(facts.below(card) / len(out), followers / 2)
    discards = max(others - followers, others * _HELD_ELSEWHERE[others] ** len(out))
    cost = discards * (5 if facts.queen_is_out else 1) + (3 if card.suit == "H" else 0.5)
    risk = chance_of_taking * cost + 0.1 * len(facts.held[card.suit])
    if card.suit == "S":
        exposed = facts.held["S"][-1].rank >= QUEEN_OF_SPADES.rank
        if QUEEN_OF_SPADES in facts.held["S"] or (facts.queen_is_out and exposed):
            risk += 2  # The low spades are the guards of the high ones.
        elif facts.queen_is_out:
            risk = min(risk, 0.2 * risk - 0.5)  # Each spade lead brings the queen nearer.
    return risk + 1.5 * _catches_jack(facts, card) - card.rank / 1000


def _follow(facts: Facts) -> Card:
    legal = facts.view.legal
    under = [card for card in legal if not facts.goes_ahead(card)]
    over = [card for card in legal if card not in under and card is not QUEEN_OF_SPADES]
    if QUEEN_OF_SPADES in under and not _completes_moon(facts, QUEEN_OF_SPADES):
        return QUEEN_OF_SPADES
    if over and facts.trick_points < QUEEN_OF_SPADES.points:
        if any(facts.is_scoring_jack(card) and facts.surely_takes(card) for card in over):
            return JACK_OF_DIAMONDS
        if facts.jack_is_on_table:
            return highest(over)
        if facts.trick_points and _shooter(facts) is not None:
            return highest(over)
    if over and _completes_moon(facts, legal[0]):
        return highest(over)
    under = [card for card in under if not facts.is_scoring_jack(card)] or under
    over = [card for card in over if not facts.is_scoring_jack(card)] or over
    if facts.queen_is_out and legal[0].suit == "S":
        tame = [card for card in over if card.rank < QUEEN_OF_SPADES.rank]
        over = tame if tame or under else over
    if over and _is_free_to_take(facts):
        return highest([card for card in over if not _catches_jack(facts, card)] or under or over)
    if under:
        return highest(under)
    may_be_beaten = [card for card in over if not facts.surely_takes(card)]
    return lowest(may_be_beaten) if may_be_beaten else highest(over)


def _completes_moon(facts: Facts, card: Card) -> bool:
    """Whether the trick, with this card under it, gives another side the last of all 26 points."""
    seat = facts.sole_taker
    if facts.top is None or seat != facts.side(facts.top.seat) or facts.partner_is_ahead:
        return False
    return facts.points[seat] + facts.trick_points + card.points == ALL_POINTS


def _is_free_to_take(facts: Facts) -> bool:
    """Whether this trick is a cheap chance to shed a high card."""
    view, suit = facts.view, facts.view.legal[0].suit
    if facts.trick_points:
        return False
    if len(view.plays) < view.rules.players and not view.rules.points_on_first_trick:
        return True
    if not facts.to_come:
        # Taking the lead late is safe only with a low card to get off it again.
        exits = (facts.above(card) > 2 * facts.below(card) for card in view.hand)
        return len(view.hand) > 8 or any(exits)
    all_follow = all(suit not in facts.voids[seat] for seat in facts.to_come)
    enough = 2 * (view.rules.players - 1 + facts.queen_is_out)
    return all_follow and len(facts.out[suit]) >= enough


def _discard(facts: Facts, taker: int) -> Card:
    legal = facts.view.legal
    shooter = _shooter(facts)
    if shooter is not None:
        hearts = [card for card in legal if card.suit == "H"]
        if shooter in map(facts.side, (taker, *facts.to_come)):
            # Keep the cards that could still take a trick from the shooter.
            spare = [card for card in legal if not card.points and not facts.is_scoring_jack(card)]
            return lowest(spare or hearts or legal)
        if hearts and QUEEN_OF_SPADES not in legal:
            return highest(hearts)
    return max(legal, key=lambda card: _discard_priority(facts, card))


def _discard_priority(facts: Facts, card: Card) -> float:
    if card is QUEEN_OF_SPADES:
        return 100
    if facts.is_scoring_jack(card):
        return -100
    if card.suit == "S" and card.rank > QUEEN_OF_SPADES.rank and facts.queen_is_out:
        return 50 + card.rank
    held, out = facts.held[card.suit], facts.out[card.suit]
    if not out:
        return card.points - 1  # Nobody can lead this suit to us.
    guards = sum(facts.above(other) > facts.below(other) for other in held if other != card)
    urge = 10 * facts.below(card) / len(out) - 1.5 * guards + 2 * card.points
    if card.suit == "S" and (facts.queen_is_out or QUEEN_OF_SPADES in held):
        urge -= 5
    return urge - 6 * _catches_jack(facts, card) + card.rank / 100
