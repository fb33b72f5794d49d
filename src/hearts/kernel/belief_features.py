"""What the belief network sees of each card whose holder the seat on turn does not know."""

import numpy as np

from hearts.kernel.deals import (
    PENALTIES,
    QUEEN,
    SPADES,
    DealRow,
    Deals,
    Floats,
    Ints,
    giver_to,
    players_in,
    players_of,
    seat_after,
    suit_cards,
)
from hearts.kernel.declined_features import DECLINED_FEATURES, describe_declined
from hearts.kernel.features import over, top_rank, under
from hearts.kernel.jit import compiled, count, highest, inner, lowest
from hearts.kernel.knowledge import maybe_held, received, unplaced, unplaced_held, unseen
from hearts.kernel.layout import EACH_RIVAL, ONCE, Layout

_PER_RIVAL = 18
_RIVALS_AT = 18
HIDDEN_CARD: Layout = (
    (ONCE, _RIVALS_AT),
    (EACH_RIVAL, _PER_RIVAL),
    (EACH_RIVAL, DECLINED_FEATURES),
)
SUREST = 7.0  # In logits. What is possible is never ruled out, however oddly the others play.


@inner
def declined_at(players: int) -> int:
    return _RIVALS_AT + _PER_RIVAL * (players - 1)


def possible(rows: Floats, players: int) -> Floats:
    """The columns that say whether each rival can hold the card."""
    return rows[:, _RIVALS_AT : declined_at(players) : _PER_RIVAL]


@inner
def _describe_rival(deal: DealRow, seat: int, card: int, row: Floats, at: int) -> None:
    bit, suit, out = 1 << card, suit_cards(card // 13), unseen(deal)
    maybe = maybe_held(deal, seat) & unplaced(deal)
    if not maybe & bit or unplaced_held(deal, seat) == 0:
        return
    played = deal.played[seat] & suit
    row[at] = 1
    row[at + 1] = 2 * unplaced_held(deal, seat) / count(maybe)
    row[at + 2] = count(deal.skipped[seat] & bit)
    row[at + 3] = over(played, card) / 2
    row[at + 4] = under(played, card) / 2
    row[at + 5] = over(deal.led[seat] & suit, card)
    row[at + 6] = under(deal.led[seat] & suit, card)
    row[at + 7] = over(deal.discarded[seat] & suit, card)
    row[at + 8] = under(deal.discarded[seat] & suit, card)
    row[at + 9] = count(deal.discarded[seat] & PENALTIES) / 2
    row[at + 10] = count(deal.discarded[seat] & ~PENALTIES != 0)
    row[at + 11] = count(deal.barred[seat]) / 26
    if played & -bit:
        row[at + 12] = 1 / (1 + over(out & ((1 << lowest(played & -bit)) - 1), card))
    if played & (bit - 1):
        row[at + 13] = 1 / (1 + under(out & -(1 << highest(played & (bit - 1))), card))
    if deal.offset and seat == giver_to(deal, deal.turn):
        row[at + 14] = 1
        row[at + 15] = under(received(deal) & suit, card)
        row[at + 16] = over(received(deal) & suit, card)
    row[at + 17] = count(played & deal.won[seat]) / 2


@inner
def _describe_hidden_card(deal: DealRow, card: int, row: Floats) -> None:
    suit, bit = suit_cards(card // 13), 1 << card
    out = unseen(deal) & suit
    row[card // 13] = 1
    row[4] = card % 13 / 12
    row[5] = count(bit & QUEEN)
    row[6] = count(card // 13 == SPADES and bit > QUEEN)
    row[7] = over(out, card) / 4
    row[8] = under(out, card) / 4
    row[9] = count(over(out, card) == 0)
    row[10] = count(under(out, card) == 0)
    row[11] = count(deal.gone & suit) / 6
    row[12] = count(deal.hand[deal.turn] & suit) / 4
    row[13] = count(deal.passed[deal.turn] & suit) / 2
    row[14] = top_rank(received(deal) & suit)
    row[15] = count(deal.trick != 0 and deal.best // 13 == card // 13)
    row[16] = count(deal.offset != 0)
    row[17] = count(card % 13 == 12)
    for place in range(players_of(deal) - 1):
        seat = seat_after(deal, deal.turn, place + 1)
        _describe_rival(deal, seat, card, row, _RIVALS_AT + _PER_RIVAL * place)


@inner
def describe_hidden_cards(deal: DealRow, rows: Floats, cards: Ints) -> None:
    """Fill a row of zeros, and a place in `cards`, for each unplaced card from the lowest up."""
    left = unplaced(deal)
    for at in range(len(cards)):
        cards[at] = lowest(left)
        _describe_hidden_card(deal, cards[at], rows[at])
        left &= left - 1
    describe_declined(deal, rows, declined_at(players_of(deal)))


@compiled
def belief_inputs(deals: Deals, which: Ints) -> tuple[Floats, Ints, Ints]:
    """A row for each unplaced card, the cards, and where each deal's rows start."""
    starts = np.zeros(len(which) + 1, np.int64)
    for index in range(len(which)):
        starts[index + 1] = starts[index] + count(unplaced(deals[which[index]]))
    players = players_in(deals)
    features = declined_at(players) + DECLINED_FEATURES * (players - 1)
    rows = np.zeros((starts[-1], features), np.float32)
    cards = np.empty(starts[-1], np.int64)
    for index in range(len(which)):
        first, last = starts[index], starts[index + 1]
        describe_hidden_cards(deals[which[index]], rows[first:last], cards[first:last])
    return rows, cards, starts
