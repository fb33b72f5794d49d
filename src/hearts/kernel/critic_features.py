"""What the critic sees besides the table: the other hands and styles. No policy may read this."""

import numpy as np

from hearts.kernel.deals import (
    ALL_CARDS,
    FIRST_STRANGER,
    JACK,
    QUEEN,
    STYLES,
    DealRow,
    Deals,
    Floats,
    Ints,
    scoring_cards,
    suit_cards,
)
from hearts.kernel.features import TABLE_FEATURES, over, under
from hearts.kernel.jit import compiled, count, highest, inner, lowest

_PER_SEAT = 32
_KINDS = STYLES - FIRST_STRANGER
STRANGERS_AT = TABLE_FEATURES + 3 * _PER_SEAT
CRITIC_FEATURES = STRANGERS_AT + 3 * _KINDS


@inner
def _describe_hand(deal: DealRow, seat: int, row: Floats, at: int) -> None:
    hand = deal.hand[seat]
    if deal.passing:
        hand |= deal.passed[(seat - deal.offset) & 3]
    row[at] = count(hand & QUEEN)
    row[at + 1] = count(hand & 6 * QUEEN)
    row[at + 2] = count(hand & JACK & scoring_cards(deal))
    row[at + 3] = count(deal.style[seat] == 1)
    row[at + 4] = count(deal.style[seat] == 2)
    if deal.passing:
        row[at + 5] = count(deal.passed[seat]) / 3
    elif deal.trick and seat != deal.winner and not deal.played[seat] & deal.trick:
        following = hand & suit_cards(deal.best // 13)
        row[at + 6] = count(following == 0)
        row[at + 7] = count(following != 0 and lowest(following) > deal.best)
    for suit in range(4):
        cards, out = hand & suit_cards(suit), ALL_CARDS & suit_cards(suit) & ~(hand | deal.gone)
        column, others = at + 8 + 6 * suit, max(1, count(out))
        row[column] = count(cards) / 4
        row[column + 1] = count(cards == 0)
        if cards:
            row[column + 2] = 1 / (1 + over(out, highest(cards)))
        for depth in range(min(3, count(cards))):
            row[column + 3 + depth] = under(out, lowest(cards)) / others
            cards &= cards - 1


@compiled
def critic_inputs(deals: Deals, which: Ints, tables: Floats) -> Floats:
    """The critic's rows: each of `tables`, followed by the hands that it does not show."""
    rows = np.zeros((len(which), CRITIC_FEATURES), np.float32)
    for index in range(len(which)):
        deal, row = deals[which[index]], rows[index]
        for column in range(TABLE_FEATURES):
            row[column] = tables[index, column]
        for place in range(3):
            seat = (deal.turn + 1 + place) & 3
            _describe_hand(deal, seat, row, TABLE_FEATURES + _PER_SEAT * place)
            # Interpreted, a sum with the style's own byte would overflow.
            kind = int(deal.style[seat]) - FIRST_STRANGER
            if kind >= 0:
                row[STRANGERS_AT + _KINDS * place + kind] = 1
    return rows
