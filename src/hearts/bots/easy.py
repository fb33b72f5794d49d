"""The level `easy`: a beginner who knows to duck, counts nothing, and is sometimes careless."""

from typing import Final

from hearts.bots import SeededBot
from hearts.bots.facts import highest, lowest
from hearts.engine.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Cards, in_order
from hearts.engine.tricks import winning_play
from hearts.engine.view import View

CARELESSNESS: Final = 0.25


class Easy(SeededBot):
    def choose_pass(self, view: View) -> Cards:
        high = sorted(_without_scoring_jack(view, view.hand), key=lambda card: card.rank)[-5:]
        return in_order(self._rng(view).sample(high, 3))

    def choose_card(self, view: View) -> Card:
        rng = self._rng(view)
        cards = _without_scoring_jack(view, view.legal)
        # Even a careless beginner does not hand the queen to themselves.
        tame = [card for card in cards if card is not QUEEN_OF_SPADES] or list(cards)
        if not view.trick:
            return rng.choice(tame) if rng.random() < CARELESSNESS else lowest(tame)
        taker, top = winning_play(view.trick)
        if taker in view.rules.side(view.seat):  # Nor to their partner.
            cards = tuple(tame)
        if cards[0].suit != top.suit:
            return max(cards, key=lambda card: (card is QUEEN_OF_SPADES, card.rank))
        if rng.random() < CARELESSNESS and all(p.card is not QUEEN_OF_SPADES for p in view.trick):
            return rng.choice(tame)
        under = [card for card in cards if card.rank < top.rank]
        return highest(under) if under else lowest(tame)


def _without_scoring_jack(view: View, cards: Cards) -> Cards:
    if not view.rules.jack_of_diamonds:
        return cards
    return tuple(card for card in cards if card is not JACK_OF_DIAMONDS) or cards
