"""What the policy sees: one row for the table, and one for each card it may choose.

Seats are counted from the seat on turn, and cards are described by the unseen cards around them.
The weights depend on the order and scale of every value here.
"""

import numpy as np

from hearts.kernel.deals import (
    ALL_HEARTS,
    DIAMONDS,
    FIRST_STRANGER,
    HEARTS,
    JACK,
    PENALTIES,
    QUEEN,
    SPADES,
    DealRow,
    Deals,
    Floats,
    Ints,
    any_equal,
    choices,
    equals_below,
    hearts_broken,
    players_in,
    players_of,
    points,
    pooled,
    scoring_cards,
    seat_after,
    side_of,
    suit_cards,
    sun_is_at_stake,
)
from hearts.kernel.jit import compiled, count, highest, inner, lowest
from hearts.kernel.knowledge import (
    NOBODY,
    SEVERAL,
    maybe_held,
    received,
    sole_taker,
    surely_held,
    unseen,
)
from hearts.kernel.layout import EACH_RIVAL, EACH_SEAT, ONCE, Layout, bearing
from hearts.kernel.payout import (
    margin,
    payout,
    payout_now,
    points_per_payout,
    top_total,
    totals_matter,
    width,
)
from hearts.kernel.scoring import all_scores

_SEATS_AT, _PER_SEAT, _PER_SUIT, _PER_RIVAL, _PER_TOTAL = 42, 6, 15, 22, 6
TABLE: Layout = (
    (ONCE, _SEATS_AT),
    (EACH_SEAT, _PER_SEAT),
    (ONCE, 4 * _PER_SUIT),
    (EACH_RIVAL, _PER_RIVAL),
    (EACH_SEAT, _PER_TOTAL),
)
CARD_FEATURES = 48
MOST_CHOICES = 17
# For each bit of a rank, the cards that have it set: ranks are added up without a loop over cards.
_RANK_BITS = tuple(sum((card % 13 >> bit & 1) << card for card in range(52)) for bit in range(4))

Observed = tuple[Floats, Floats, Ints, Ints]


@inner
def _suits_at(players: int) -> int:
    return _SEATS_AT + _PER_SEAT * players


@inner
def _rivals_at(players: int) -> int:
    return _suits_at(players) + 4 * _PER_SUIT


@inner
def totals_at(players: int) -> int:
    return _rivals_at(players) + _PER_RIVAL * (players - 1)


@inner
def table_features(players: int) -> int:
    return totals_at(players) + _PER_TOTAL * players


@inner
def under(cards: int, card: int) -> int:
    return count(cards & ((1 << card) - 1))


@inner
def over(cards: int, card: int) -> int:
    return count(cards >> card >> 1)


@inner
def top_rank(cards: int) -> float:
    """The rank of the highest of some cards of one suit, from 0 (none) to 1 (the ace)."""
    return (highest(cards) % 13 + 1) / 13 if cards else 0.0


@inner
def _highness(cards: int) -> float:
    """Above zero for high cards, below for low ones."""
    total = -6 * count(cards)
    for bit in range(len(_RANK_BITS)):
        total += count(cards & _RANK_BITS[bit]) << bit
    return total / 12


@inner
def _describe_trick(deal: DealRow, row: Floats) -> None:
    me, hand, out = deal.turn, deal.hand[deal.turn], unseen(deal)
    jack, taker, players = scoring_cards(deal) & JACK, sole_taker(deal), players_of(deal)
    row[0] = 1  # The layers have no biases but this.
    row[1 + bearing(deal.offset, players)] = 1
    if deal.passing:
        row[5 + count(deal.passed[me])] = 1
    else:
        row[8 + bearing(count(deal.trick), players)] = 1
        row[12] = count(deal.gone) / 26
        row[13] = count(deal.gone == deal.trick)
    if deal.trick:
        row[14 + deal.best // 13] = 1
        row[17 + bearing(seat_after(deal, deal.winner, players - me), players)] = 1
        row[21] = count(deal.trick & ALL_HEARTS) / 2
        row[22] = count(deal.trick & QUEEN)
        row[23] = count(deal.trick & jack)
        row[24] = over(out & suit_cards(deal.best // 13), deal.best) / 4
        row[25] = count(side_of(deal, deal.winner) == taker)
    row[26] = count(hearts_broken(deal))
    row[27] = count(hand & QUEEN)
    row[28] = count(out & QUEEN)
    row[29] = count(hand & 6 * QUEEN)
    row[30] = count(out & 6 * QUEEN)
    row[31] = count(hand & jack)
    row[32] = count(out & jack)
    row[33] = count(taker == NOBODY)
    row[34] = count(taker == SEVERAL)
    row[35] = count(deal.queen_breaks_hearts)
    row[36] = count(deal.points_on_first_trick)
    row[37] = count(deal.moon_subtracts)
    row[38] = count(jack)
    row[39] = count(deal.style[me] % FIRST_STRANGER == 1)
    row[40] = count(deal.style[me] % FIRST_STRANGER == 2)
    row[41] = count(received(deal) & QUEEN)
    if sun_is_at_stake(deal):  # No network knows the sun, but they all know to win the J♦.
        row[23], row[38] = count(deal.trick != 0), 1
    for place in range(players):
        seat, at = seat_after(deal, me, place), _SEATS_AT + _PER_SEAT * place
        won = deal.won[seat]
        row[at] = count(won & ALL_HEARTS) / 6
        row[at + 1] = count(won & QUEEN)
        row[at + 2] = count(won) / 16
        row[at + 3] = _highness(deal.led[seat])
        if side_of(deal, seat) == taker:
            row[at + 4] = 1
            row[at + 5] = count(pooled(deal, seat) & PENALTIES) / 5


@inner
def _describe_suits(deal: DealRow, row: Floats) -> None:
    for suit in range(4):
        cards, at = suit_cards(suit), _suits_at(players_of(deal)) + _PER_SUIT * suit
        mine, out = deal.hand[deal.turn] & cards, unseen(deal) & cards
        row[at] = count(mine) / 4
        row[at + 1] = count(mine == 0)
        row[at + 2] = count(out) / 6
        row[at + 3] = count(out == 0)
        row[at + 4] = top_rank(deal.passed[deal.turn] & cards)
        row[at + 5] = count(received(deal) & cards) / 2
        row[at + 6] = top_rank(received(deal) & cards)
        low = high = mine
        for depth in range(min(3, count(mine))):
            row[at + 7 + depth] = under(out, lowest(low)) / 4
            row[at + 10 + depth] = 1 / (1 + over(out, highest(high)))
            low &= low - 1
            high ^= 1 << highest(high)
        if mine and out:
            row[at + 13] = under(mine, lowest(out)) / 2
            row[at + 14] = over(mine, highest(out)) / 2


@inner
def _describe_rivals(deal: DealRow, row: Floats) -> None:
    for rival in range(players_of(deal) - 1):
        seat = seat_after(deal, deal.turn, rival + 1)
        at = _rivals_at(players_of(deal)) + _PER_RIVAL * rival
        maybe, sure = maybe_held(deal, seat), surely_held(deal, seat)
        row[at] = count(maybe & QUEEN)
        row[at + 1] = count(sure & QUEEN)
        row[at + 2] = count(sure & 6 * QUEEN)
        row[at + 3] = _highness(deal.discarded[seat])
        row[at + 4] = count(deal.led[seat] & suit_cards(SPADES)) / 2
        row[at + 5] = count(deal.led[seat] & ALL_HEARTS) / 2
        for suit in range(4):
            cards, played = suit_cards(suit), deal.played[seat] & suit_cards(suit)
            row[at + 6 + suit] = count(maybe & cards == 0)
            row[at + 10 + suit] = count(sure & cards) / 2
            row[at + 14 + suit] = count(deal.discarded[seat] & cards) / 2
            if played:  # Who has played under all that is left of a suit may have no more of it.
                likely = maybe & cards & ~deal.skipped[seat]
                row[at + 18 + suit] = 1 / (1 + under(likely, lowest(played)))


@inner
def _describe_totals(deal: DealRow, row: Floats) -> None:
    """How the game's stakes differ from the deal's, should each seat take this or that."""
    me, top = deal.turn, top_total(deal)
    before, spread, rate = payout_now(deal, me), width(deal, top), points_per_payout(deal)
    left = PENALTIES & ~(deal.gone & ~deal.trick)
    for place in range(players_of(deal)):
        seat, at = seat_after(deal, me, place), totals_at(players_of(deal)) + _PER_TOTAL * place
        lead = (deal.totals[seat] - deal.totals[me]) / spread
        row[at] = lead / (1 + abs(lead)) if place else before / 3
        row[at + 1] = max(0.0, 1 - max(0, deal.target - deal.totals[seat]) / 40)
        row[at + 2] = count(deal.totals[seat] + points(pooled(deal, seat)) >= deal.target)
        for index, rest in enumerate((left, left & QUEEN, left & ALL_HEARTS)):
            if index and rest == left:  # These two shortcuts save half of the work.
                row[at + 3 + index] = row[at + 3]
                continue
            if place and not rest:
                row[at + 3 + index] = row[at + 3 + index - _PER_TOTAL]
                continue
            added = all_scores(deal, seat, rest)
            gain = (payout(deal, me, added) - before) * rate
            row[at + 3 + index] = (gain - margin(deal, me, added)) / 6


@compiled
def _fill_tables(deals: Deals, which: Ints, tables: Floats) -> None:
    for index in range(len(which)):
        deal, row = deals[which[index]], tables[index]
        for column in range(len(row)):
            row[column] = 0
        _describe_trick(deal, row)
        _describe_suits(deal, row)


@compiled
def _fill_rivals(deals: Deals, which: Ints, tables: Floats) -> None:
    for index in range(len(which)):
        deal = deals[which[index]]
        _describe_rivals(deal, tables[index])
        if totals_matter(deal):
            _describe_totals(deal, tables[index])


@inner
def _describe_card(deal: DealRow, card: int, row: Floats) -> None:
    """The card's place in its suit, and what the hand keeps of the suit without it."""
    suit, bit, hidden = card // 13, 1 << card, unseen(deal)
    kept, out = deal.hand[deal.turn] & suit_cards(suit) & ~bit, hidden & suit_cards(suit)
    above, below = over(out, card), under(out, card)
    row[suit] = 1
    row[4] = card % 13 / 12
    row[5] = count(bit & QUEEN)
    if suit == SPADES and hidden & QUEEN:
        row[6 if bit > QUEEN else 7] = 1
    if suit == SPADES and kept & QUEEN:
        row[8] = 1
    if suit == DIAMONDS and deal.jack_of_diamonds:
        row[9] = count(bit & JACK)
        row[10] = count(bit > JACK and deal.gone & ~deal.trick & JACK == 0)
    row[11] = above / 4
    row[12] = below / 4
    row[13] = count(above == 0)
    row[14] = count(below == 0)
    row[15] = below / max(1, above + below)
    row[16] = over(kept, card) / 3
    row[17] = under(kept, card) / 3
    row[18] = count(over(kept, card) == 0)
    row[19] = (count(equals_below(deal, card)) - 1) / 2
    row[20] = count(kept == 0)
    row[21] = count(count(kept) == 1)
    row[22] = count(out == 0)
    row[23] = count(bit & received(deal))
    row[24] = count(deal.passed[deal.turn] & ~deal.gone & suit_cards(suit)) / 2
    for depth in range(min(3, count(kept))):
        if depth == 0:
            row[25] = 1 / (1 + over(out, highest(kept)))
        row[26 + depth] = under(out, lowest(kept)) / max(1, above + below)
        kept &= kept - 1


@inner
def _describe_play(deal: DealRow, card: int, taker: int, row: Floats) -> None:
    """What the card would do to this trick."""
    suit, trick = card // 13, deal.trick | 1 << card
    threat = taker >= 0 and taker != side_of(deal, deal.turn)
    if deal.trick and (suit != deal.best // 13 or card < deal.best):
        row[29 if suit == deal.best // 13 else 30] = 1
        if threat and trick & PENALTIES:
            row[31 if side_of(deal, deal.winner) == taker else 32] = 1
        if deal.partners and deal.winner == deal.turn ^ 2:
            # A card put in a trick that the partner is sure of is as good, or bad, as taken.
            higher = over(unseen(deal) & suit_cards(deal.best // 13), deal.best)
            is_ours = count(higher == 0 or count(deal.trick) == deal.players - 1)
            row[45] = is_ours * count(1 << card & QUEEN)
            row[47] = is_ours * count(1 << card & JACK & scoring_cards(deal))
        return
    row[33 if deal.trick else 34] = 1
    holds, all_follow = 1.0, 1.0
    for place in range(1, players_of(deal) - count(deal.trick)):
        seat = seat_after(deal, deal.turn, place)
        maybe, sure = maybe_held(deal, seat), surely_held(deal, seat) & suit_cards(suit)
        cards = maybe & suit_cards(suit)
        absent = 1 - (deal.tricks - count(deal.played[seat])) / max(1, count(maybe))
        none_under = 0.0 if under(sure, card) else absent ** under(cards, card)
        none_over = 0.0 if over(sure, card) else absent ** over(cards, card)
        holds *= 1 - none_under * (1 - none_over)
        all_follow *= 1 - none_under * none_over
        row[35] += count(cards == 0) / 2
        row[36] += count(over(sure, card) > 0)
        row[37] += count(sure != 0 and under(sure, card) == 0)
        if maybe & QUEEN:
            row[38] += 1.0 if suit == SPADES and 1 << card > QUEEN else none_under * none_over
        if over(cards, card):
            row[39] = 1
            row[40] += count(side_of(deal, seat) == taker)
    row[41] = holds
    row[42] = 1 - all_follow
    row[43] = holds * (1 - all_follow)
    row[44] = holds * count(trick & ALL_HEARTS) / 2
    row[45] = holds * count(trick & QUEEN)
    row[46] = holds * count(threat and (suit == HEARTS or trick & PENALTIES != 0))
    row[47] = holds * count(trick & JACK & scoring_cards(deal) != 0 or sun_is_at_stake(deal))


@compiled
def _fill_options(deals: Deals, which: Ints, options: Floats, cards: Ints, starts: Ints) -> None:
    at = 0
    for index in range(len(which)):
        deal = deals[which[index]]
        starts[index] = at
        left, taker = choices(deal), sole_taker(deal)
        while left:
            card, row = lowest(left), options[at]
            left &= left - 1
            for column in range(CARD_FEATURES):
                row[column] = 0
            _describe_card(deal, card, row)
            if not deal.passing:
                _describe_play(deal, card, taker, row)
            cards[at] = any_equal(deal, card)
            at += 1
    starts[len(which)] = at


@inner
def observe(deals: Deals, which: Ints) -> Observed:
    """Tables, options, cards and starts: `tables[i]` describes deal `which[i]`, and its choices
    are rows `starts[i]` to `starts[i + 1]` of the options and the cards.
    """
    size = len(which)
    tables = np.empty((size, table_features(players_in(deals))), np.float32)
    options = np.empty((size * MOST_CHOICES, CARD_FEATURES), np.float32)
    cards, starts = np.empty(size * MOST_CHOICES, np.int64), np.empty(size + 1, np.int64)
    # Three functions, so that three processes can compile them at once.
    _fill_tables(deals, which, tables)
    _fill_rivals(deals, which, tables)
    _fill_options(deals, which, options, cards, starts)
    return tables, options[: starts[size]], cards[: starts[size]], starts
