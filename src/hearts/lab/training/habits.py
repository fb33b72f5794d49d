"""Rules of thumb, for taking no points and for taking them all."""

from hearts.kernel.deals import (
    HEARTS,
    PENALTIES,
    QUEEN,
    SPADES,
    Record,
    legal,
    suit_cards,
)
from hearts.kernel.features import over
from hearts.kernel.jit import count, highest, inner, lowest
from hearts.kernel.knowledge import unseen


@inner
def _danger(deal: Record, card: int) -> int:
    suit, rank = card // 13, card % 13
    if suit == SPADES and not deal.gone & QUEEN:
        return 40 - rank if 1 << card >= QUEEN else rank - 8
    return rank + 2 * (suit == HEARTS) - count(deal.hand[deal.turn] & suit_cards(suit)) // 2


@inner
def _extreme(deal: Record, cards: int, sign: int) -> int:
    """The most dangerous of the cards if `sign` is 1, and the least if it is -1."""
    best, most = 0, -100
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if sign * _danger(deal, card) > most:
            best, most = card, sign * _danger(deal, card)
    return best


@inner
def by_habit(deal: Record) -> int:
    """Duck when you can, and be rid of dangerous cards."""
    cards = legal(deal)
    following = cards & suit_cards(deal.best // 13)
    if deal.passing or not deal.trick or not following:
        return _extreme(deal, cards, 1 if deal.passing or deal.trick else -1)
    under, harmless = cards & ((1 << deal.best) - 1), cards & ~QUEEN or cards
    if under & QUEEN:
        return highest(under & QUEEN)
    is_last = count(deal.trick) == 3
    if not deal.trick & PENALTIES and (is_last or deal.trick == deal.gone):
        return highest(harmless)
    if under:
        return highest(under)
    return highest(harmless) if is_last else lowest(harmless)


@inner
def for_the_moon(deal: Record) -> int:
    """Keep the high cards, give up no points, and lead what cannot be beaten."""
    cards, out = legal(deal), unseen(deal)
    following = cards & suit_cards(deal.best // 13)
    if deal.trick and following:
        wanted = deal.trick & PENALTIES or count(deal.gone) > 12
        return highest(cards) if wanted and highest(cards) > deal.best else lowest(cards)
    is_leading = not deal.passing and not deal.trick
    best, most = 0, -100
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        above = over(out & suit_cards(card // 13), card)
        worth = above - 9 * count(1 << card & PENALTIES and not deal.passing)
        if is_leading and not above:
            worth = 30 - count(1 << card & PENALTIES)
        if worth > most:
            best, most = card, worth
    return best
