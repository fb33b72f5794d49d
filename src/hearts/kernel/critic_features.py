"""What the critic sees besides the table: the other hands and styles. No policy may read this."""

import numpy as np

from hearts.kernel.deals import (
    ALL_HEARTS,
    FIRST_STRANGER,
    HEARTS,
    JACK,
    QUEEN,
    STYLES,
    DealRow,
    Deals,
    Floats,
    Ints,
    giver_to,
    players_in,
    players_of,
    scoring_cards,
    seat_after,
    side_of,
    suit_cards,
)
from hearts.kernel.features import TABLE, over, table_features, under
from hearts.kernel.jit import compiled, count, highest, inner, lowest
from hearts.kernel.knowledge import NOBODY, sole_taker
from hearts.kernel.layout import EACH_RIVAL, EACH_SEAT, Layout

_PER_SEAT = 32
_KINDS = STYLES - FIRST_STRANGER
_PER_PROSPECT = 16
CRITIC: Layout = (*TABLE, (EACH_RIVAL, _PER_SEAT), (EACH_RIVAL, _KINDS), (EACH_SEAT, _PER_PROSPECT))


@inner
def strangers_at(players: int) -> int:
    return table_features(players) + _PER_SEAT * (players - 1)


@inner
def prospects_at(players: int) -> int:
    return strangers_at(players) + _KINDS * (players - 1)


@inner
def critic_features(players: int) -> int:
    return prospects_at(players) + _PER_PROSPECT * players


@inner
def _describe_hand(deal: DealRow, seat: int, row: Floats, at: int) -> None:
    hand = deal.hand[seat]
    if deal.passing:
        hand |= deal.passed[giver_to(deal, seat)]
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
        cards, out = hand & suit_cards(suit), deal.deck & suit_cards(suit) & ~(hand | deal.gone)
        column, others = at + 8 + 6 * suit, max(1, count(out))
        row[column] = count(cards) / 4
        row[column + 1] = count(cards == 0)
        if cards:
            row[column + 2] = 1 / (1 + over(out, highest(cards)))
        for depth in range(min(3, count(cards))):
            row[column + 3 + depth] = under(out, lowest(cards)) / others
            cards &= cards - 1


@inner
def _describe_prospects(deal: DealRow, seat: int, row: Floats, at: int) -> None:
    """With every hand open: how the seat can lose the lead, and what keeps it from the moon."""
    hand, jack = deal.hand[seat], JACK & scoring_cards(deal)
    row[at] = count(deal.won[seat] & jack)
    if deal.passing:
        return
    losers = 0
    for suit in range(4):
        cards, column = hand & suit_cards(suit), at + 4 + 3 * suit
        if not cards:
            continue
        beaten = winners = exits = 0
        for place in range(1, players_of(deal)):
            theirs = deal.hand[seat_after(deal, seat, place)] & suit_cards(suit)
            if theirs:
                exits = max(exits, under(cards, lowest(theirs)))
                winners = max(winners, under(cards, highest(theirs)))
                beaten = max(beaten, _losers(cards, theirs))
        row[column] = min(exits, 2) / 2
        row[column + 1] = (count(cards) - winners) / 3
        row[column + 2] = min(beaten, 2) / 2
        row[at + 1] += count(exits > 0) / 2
        losers += beaten
    if sole_taker(deal) == NOBODY or sole_taker(deal) == side_of(deal, seat):
        row[at + 2] = 1 / (1 + losers)
        row[at + 3] = count(hand & ALL_HEARTS != 0 and row[at + 6 + 3 * HEARTS] == 0)


@inner
def _losers(cards: int, theirs: int) -> int:
    """How many cards of one suit, led from the top, a rival who holds `theirs` can beat."""
    losers = 0
    while cards and theirs:
        beats = highest(theirs) > highest(cards)
        losers += beats
        theirs ^= 1 << (highest(theirs) if beats else lowest(theirs))
        cards ^= 1 << highest(cards)
    return losers


@inner
def describe_open_hands(deal: DealRow, row: Floats) -> None:
    """Fill the critic's row from the end of the table's features on, where it holds zeros."""
    players = players_of(deal)
    for place in range(players - 1):
        seat = seat_after(deal, deal.turn, place + 1)
        _describe_hand(deal, seat, row, table_features(players) + _PER_SEAT * place)
        # Interpreted, a sum with the style's own byte would overflow.
        kind = int(deal.style[seat]) - FIRST_STRANGER
        if kind >= 0:
            row[strangers_at(players) + _KINDS * place + kind] = 1
    for place in range(players):
        seat = seat_after(deal, deal.turn, place)
        _describe_prospects(deal, seat, row, prospects_at(players) + _PER_PROSPECT * place)


@compiled
def critic_inputs(deals: Deals, which: Ints, tables: Floats) -> Floats:
    """The critic's rows: each of `tables`, followed by the hands that it does not show."""
    rows = np.zeros((len(which), critic_features(players_in(deals))), np.float32)
    for index in range(len(which)):
        for column in range(tables.shape[1]):
            rows[index, column] = tables[index, column]
        describe_open_hands(deals[which[index]], rows[index])
    return rows
