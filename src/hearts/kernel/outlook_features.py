"""What the corrector sees beyond the policy: the belief, turned into the chances that decide play.

Who can follow suit, who must overtake, where the queen may fall, which cards can lose the lead.
Every rival is described alike, in a loop over the rivals.
"""

import math

import numpy as np

from hearts.engine.rules import MOST_PLAYERS
from hearts.kernel.belief_features import SUREST
from hearts.kernel.deals import (
    ALL_HEARTS,
    HEARTS,
    JACK,
    QUEEN,
    SPADES,
    DealRow,
    Deals,
    Floats,
    Ints,
    players_in,
    players_of,
    scoring_cards,
    seat_after,
    side_of,
    suit_cards,
)
from hearts.kernel.features import CARD_FEATURES, TABLE, Observed, over, table_features, under
from hearts.kernel.jit import compiled, count, highest, inner, lowest
from hearts.kernel.knowledge import (
    sole_taker,
    surely_held,
    unplaced,
    unplaced_held,
    unseen,
)
from hearts.kernel.layout import EACH_RIVAL, ONCE, Layout

_PER_RIVAL, _PER_RIVAL_SUIT, _PER_SUIT, _PER_FOLLOWER = 6, 4, 10, 7
_TRICK_AT, _KEPT_AT, _FOLLOWERS_AT = CARD_FEATURES + 2, CARD_FEATURES + 14, CARD_FEATURES + 27
OUTLOOK_TABLE: Layout = (
    *TABLE,
    (EACH_RIVAL, _PER_RIVAL),
    (EACH_RIVAL, 4 * _PER_RIVAL_SUIT),
    (ONCE, 4 * _PER_SUIT),
)
OUTLOOK_CARD: Layout = ((ONCE, _FOLLOWERS_AT), (EACH_RIVAL, _PER_FOLLOWER))

_CARDS, _QUEEN, _JACK = 52, lowest(QUEEN), lowest(JACK)
_ROUNDS = 8
# A row of chances has, after the cards', the variance of their sum.
_SPREAD = _CARDS
# The rows of `odds`, for each card of the hand were it led: that nobody must beat it, that nobody
# can, and then for each rival that they have no card under it and that they have none over it.
_HOLDS, _MASTER, _NONE_UNDER, _NONE_OVER = 0, 1, 2, 1 + MOST_PLAYERS


@inner
def _rivals(deal: DealRow) -> int:
    return players_of(deal) - 1


@inner
def _rival_suit_at(players: int, rival: int, suit: int) -> int:
    first = table_features(players) + _PER_RIVAL * (players - 1)
    return first + _PER_RIVAL_SUIT * (4 * rival + suit)


@inner
def _suit_at(players: int, suit: int) -> int:
    rivals = (_PER_RIVAL + 4 * _PER_RIVAL_SUIT) * (players - 1)
    return table_features(players) + rivals + _PER_SUIT * suit


@inner
def _set_chances(deal: DealRow, logits: Floats, chances: Floats) -> None:
    """Each rival's chance of each card: the belief's odds, scaled until hands have their sizes."""
    hidden = unplaced(deal)
    for rival in range(_rivals(deal)):
        seat = seat_after(deal, deal.turn, rival + 1)
        left = hidden & ~deal.barred[seat]
        while left:
            logit = logits[under(hidden, lowest(left)), rival]
            chances[rival, lowest(left)] = math.exp(min(max(logit, -SUREST), SUREST))
            left &= left - 1
    for _ in range(_ROUNDS):
        for rival in range(_rivals(deal)):
            total = 1e-9
            for card in range(_CARDS):
                total += chances[rival, card]
            scale = np.float32(unplaced_held(deal, seat_after(deal, deal.turn, rival + 1)) / total)
            for card in range(_CARDS):
                chances[rival, card] *= scale
        for card in range(_CARDS):
            whole = np.float32(1e-9)
            for rival in range(_rivals(deal)):
                whole += chances[rival, card]
            for rival in range(_rivals(deal)):
                chances[rival, card] /= whole
    for rival in range(_rivals(deal)):
        sure = surely_held(deal, seat_after(deal, deal.turn, rival + 1))
        for card in range(_CARDS):
            chances[rival, card] += sure >> card & 1
            chances[rival, _SPREAD] += chances[rival, card] * (1 - chances[rival, card])


@inner
def _expected(chances: Floats, rival: int, cards: int) -> float:
    total = 0.0
    while cards:
        total += chances[rival, lowest(cards)]
        cards &= cards - 1
    return total


@inner
def _none(chances: Floats, rival: int, cards: int) -> float:
    """The chance that a rival has none of the cards, and so a full hand of the others."""
    product, mean, whole = 1.0, 0.0, chances[rival, _SPREAD] + 0.1
    rest = whole
    while cards:
        chance = chances[rival, lowest(cards)]
        product *= 1 - chance
        mean += chance
        rest -= chance * (1 - chance)
        cards &= cards - 1
    return min(product * math.sqrt(whole / rest) * math.exp(-mean * mean / (2 * rest)), 1.0)


@inner
def _describe_rival(deal: DealRow, rival: int, chances: Floats, row: Floats) -> None:
    hand, out = deal.hand[deal.turn], unseen(deal)
    at = table_features(players_of(deal)) + _PER_RIVAL * rival
    row[at] = chances[rival, _QUEEN]
    row[at + 1] = _expected(chances, rival, out & 6 * QUEEN)
    row[at + 2] = chances[rival, _JACK] * deal.jack_of_diamonds
    if out & ALL_HEARTS:
        row[at + 3] = chances[rival, highest(out & ALL_HEARTS)]
    for suit in range(4):
        cards, mine = out & suit_cards(suit), hand & suit_cards(suit)
        column = _rival_suit_at(players_of(deal), rival, suit)
        row[column] = _none(chances, rival, cards)
        row[column + 1] = _expected(chances, rival, cards) / 3
        if cards:
            row[column + 2] = chances[rival, highest(cards)]
            row[column + 3] = chances[rival, lowest(cards)]
        left = cards
        while left:  # How strong the hand is for a moon, and how weak.
            above = over(cards | mine, lowest(left))
            row[at + 4] += chances[rival, lowest(left)] / (1 + above) / 2
            row[at + 5] += chances[rival, lowest(left)] * min(over(mine, lowest(left)), 2) / 6
            left &= left - 1


@inner
def _void(deal: DealRow, row: Floats, rival: int, suit: int) -> float:
    return float(row[_rival_suit_at(players_of(deal), rival, suit)])


@inner
def _length(deal: DealRow, row: Floats, rival: int, suit: int) -> float:
    return float(row[_rival_suit_at(players_of(deal), rival, suit) + 1])


@inner
def _set_odds(deal: DealRow, card: int, chances: Floats, row: Floats, odds: Floats) -> None:
    out = unseen(deal) & suit_cards(card // 13)
    odds[_HOLDS, card] = odds[_MASTER, card] = 1
    for rival in range(_rivals(deal)):
        none_under = _none(chances, rival, out & ((1 << card) - 1))
        none_over = _none(chances, rival, out & -(1 << card))
        odds[_NONE_UNDER + rival, card], odds[_NONE_OVER + rival, card] = none_under, none_over
        odds[_HOLDS, card] *= 1 - max(none_under - _void(deal, row, rival, card // 13), 0.0)
        odds[_MASTER, card] *= none_over


@inner
def _describe_suit(deal: DealRow, suit: int, chances: Floats, odds: Floats, row: Floats) -> None:
    mine, at = deal.hand[deal.turn] & suit_cards(suit), _suit_at(players_of(deal), suit)
    for rival in range(_rivals(deal)):
        row[at] += _void(deal, row, rival, suit) / 2
        row[at + 1] += _void(deal, row, rival, suit) * chances[rival, _QUEEN]
        row[at + 2] += _length(deal, row, rival, suit) * chances[rival, _QUEEN]
        if mine and side_of(deal, seat_after(deal, deal.turn, rival + 1)) == sole_taker(deal):
            row[at + 3] = odds[_NONE_OVER + rival, highest(mine)] - _void(deal, row, rival, suit)
            row[at + 4] = 1 - odds[_NONE_UNDER + rival, highest(mine)]
    for depth in range(count(mine)):
        row[at + 5] += odds[_HOLDS, lowest(mine)] / 3
        row[at + 6] += odds[_MASTER, lowest(mine)] / 3
        if depth < 3:
            row[at + 7 + depth] = 1 - odds[_HOLDS, lowest(mine)]
        mine &= mine - 1


@inner
def _describe_trick(
    deal: DealRow, card: int, chances: Floats, odds: Floats, table: Floats, row: Floats
) -> None:
    """What those still to play can do to the card that would be taking the trick."""
    ahead = deal.trick == 0 or (card // 13 == deal.best // 13 and card > deal.best)
    top = card if ahead else deal.best
    suit, trick = top // 13, deal.trick | 1 << card
    holds = safe = all_follow = 1.0
    queen, hearts = float(count(trick & QUEEN)), float(count(trick & ALL_HEARTS))
    jack = float(count(trick & JACK & scoring_cards(deal)))
    for rival in range(_rivals(deal)):
        at = _FOLLOWERS_AT + _PER_FOLLOWER * rival
        row[at] = _void(deal, table, rival, card // 13)
        row[at + 1] = _length(deal, table, rival, card // 13)
        row[at + 2] = 1 - odds[_NONE_UNDER + rival, card]
        row[at + 3] = 1 - odds[_NONE_OVER + rival, card]
        if rival >= _rivals(deal) - count(deal.trick):
            continue
        void = _void(deal, table, rival, suit)
        forced = max(odds[_NONE_UNDER + rival, top] - void, 0.0)
        drops = chances[rival, _QUEEN] * (top > _QUEEN if suit == SPADES else void)
        row[at + 4], row[at + 5] = forced, drops
        if suit == SPADES:  # The queen may be all the spades that they have.
            others = unseen(deal) & suit_cards(suit) & ~QUEEN
            row[at + 6] = chances[rival, _QUEEN] * _none(chances, rival, others)
        holds *= 1 - forced
        safe *= odds[_NONE_OVER + rival, top]
        all_follow *= 1 - void
        queen += drops
        hearts += (
            1 - void if ALL_HEARTS >> top & 1 else void * (1 - _void(deal, table, rival, HEARTS))
        )
        if suit == _JACK // 13:
            jack += chances[rival, _JACK] * deal.jack_of_diamonds
    at, takes = _TRICK_AT, holds * ahead
    row[at], row[at + 1], row[at + 2] = takes, safe * ahead, holds * (not ahead)
    row[at + 3], row[at + 4], row[at + 5] = 1 - all_follow, queen, hearts / 2
    row[at + 6], row[at + 7], row[at + 8] = takes * queen, takes * hearts / 2, takes * jack
    row[at + 9], row[at + 10] = takes * (1 - all_follow), safe * ahead * jack
    row[at + 11] = safe * ahead * queen


@inner
def _describe_kept(deal: DealRow, card: int, odds: Floats, table: Floats, row: Floats) -> None:
    """Whether the hand that is left could lose the lead, or keep it to the end."""
    kept, at = deal.hand[deal.turn] & ~(1 << card), _KEPT_AT
    row[at], row[at + 1] = odds[_HOLDS, card], odds[_MASTER, card]
    stuck = all_win = 1.0
    for suit in range(4):
        cards = kept & suit_cards(suit)
        if not cards:
            continue
        stuck *= odds[_HOLDS, lowest(cards)]
        all_win *= odds[_MASTER, lowest(cards)]
        row[at + 2] += (1 - odds[_HOLDS, lowest(cards)]) / 2
        # A suit in which the hand cannot duck, while the queen's holder may have none of it.
        row[at + 3] += odds[_HOLDS, lowest(cards)] * table[_suit_at(players_of(deal), suit) + 1]
        if suit == card // 13:
            row[at + 4], row[at + 5] = odds[_HOLDS, lowest(cards)], odds[_MASTER, highest(cards)]
    row[at + 6], row[at + 7] = stuck, all_win
    row[at + 8], row[at + 9] = stuck * row[_TRICK_AT], all_win * row[_TRICK_AT + 1]
    for column in range(3):
        row[at + 10 + column] = table[_suit_at(players_of(deal), card // 13) + 1 + column]


@compiled
def _fill_tables(
    deals: Deals, beliefs: Floats, firsts: Ints, chances: Floats, odds: Floats, tables: Floats
) -> None:
    for index in range(len(deals)):
        deal, row = deals[index], tables[index]
        _set_chances(deal, beliefs[firsts[index] :], chances[index])
        for rival in range(_rivals(deal)):
            _describe_rival(deal, rival, chances[index], row)
        left = deal.hand[deal.turn] | (1 << deal.best if deal.trick else 0)
        while left:
            _set_odds(deal, lowest(left), chances[index], row, odds[index])
            left &= left - 1
        for suit in range(4):
            _describe_suit(deal, suit, chances[index], odds[index], row)


@compiled
def _fill_options(
    deals: Deals,
    cards: Ints,
    starts: Ints,
    logits: Floats,
    chances: Floats,
    odds: Floats,
    tables: Floats,
    options: Floats,
    doubts: Floats,
) -> None:
    for index in range(len(deals)):
        deal, table, top = deals[index], tables[index], logits[starts[index], 0]
        for at in range(starts[index], starts[index + 1]):
            top = max(top, logits[at, 0])
        for at in range(starts[index], starts[index + 1]):
            row, doubts[at] = options[at], top - logits[at, 0]
            row[CARD_FEATURES] = min(doubts[at], 30) / 10
            row[CARD_FEATURES + 1] = 2 / (2 + doubts[at])
            _describe_trick(deal, cards[at], chances[index], odds[index], table, row)
            _describe_kept(deal, cards[at], odds[index], table, row)


def with_outlook(
    deals: Deals,
    observed: Observed,
    logits: Floats,
    beliefs: Floats,
    firsts: Ints,
) -> tuple[Floats, Floats, Floats]:
    """The tables and options that `observe` gave for `deals`, each with the outlook added, and the
    doubts: how far each option is behind the first choice, by the policy's `logits`.

    `beliefs` are the belief's logits, of which each deal's start at the row `firsts[i]`.
    """
    seen_tables, seen_options, cards, starts = observed
    rivals = players_in(deals) - 1
    tables = np.zeros((len(deals), _suit_at(rivals + 1, 0) + 4 * _PER_SUIT), np.float32)
    options = np.zeros((len(cards), _FOLLOWERS_AT + _PER_FOLLOWER * rivals), np.float32)
    tables[:, : seen_tables.shape[1]], options[:, :CARD_FEATURES] = seen_tables, seen_options
    chances = np.zeros((len(deals), rivals, _CARDS + 1), np.float32)
    odds = np.empty((len(deals), _NONE_OVER + rivals, _CARDS), np.float32)
    _fill_tables(deals, beliefs, firsts, chances, odds, tables)
    doubts = np.empty(len(cards), np.float32)
    _fill_options(deals, cards, starts, logits, chances, odds, tables, options, doubts)
    return tables, options, doubts
