"""What a rival's plays say of a hidden card: the times they could have played it, and did not.

Each rival is described alike, by counts that do not depend on the number of seats.
"""

from hearts.kernel.deals import (
    PENALTIES,
    DealRow,
    Floats,
    players_of,
    seat_after,
    side_of,
    suit_cards,
)
from hearts.kernel.features import under
from hearts.kernel.jit import count, inner, lowest
from hearts.kernel.knowledge import sole_taker, unplaced

# A card that followed suit was played in one of these situations...
_FIRST_TRICK, _FREE_TO_TAKE, _POINTS_ON_TABLE, _OTHERWISE = range(4)
# ...and the hidden one is below, between or above it and the card that it had to beat.
_PER_SITUATION = 6
_EQUAL = 4 * _PER_SITUATION
_LED, _DISCARDED = _EQUAL + 1, _EQUAL + 4
_SOLE_TAKER = _EQUAL + 7
DECLINED_FEATURES = _SOLE_TAKER + 1


@inner
def _count_in(rows: Floats, column: int, hidden: int, cards: int, amount: float) -> None:
    """Add to a column of those `cards` that are hidden."""
    cards &= hidden
    while cards:
        rows[under(hidden, lowest(cards)), column] += amount
        cards &= cards - 1


@inner
def _situation(before: int, trick: int, rivals: int) -> int:
    if before == trick:
        return _FIRST_TRICK
    if trick & PENALTIES:
        return _POINTS_ON_TABLE
    return _FREE_TO_TAKE if count(trick) == rivals else _OTHERWISE


@inner
def _higher_ranks(card: int) -> int:
    """The cards of every suit that outrank this one."""
    ranks = suit_cards(0) & -(2 << card % 13)
    return ranks * (1 + (1 << 13) + (1 << 26) + (1 << 39))


@inner
def _neighbours(card: int, live: int) -> int:
    """The nearest live cards of its suit on each side: to hold one is to hold an equal."""
    suit = live & suit_cards(card // 13)
    above, below = suit & -(2 << card), suit & ((1 << card) - 1)
    while below & (below - 1):
        below &= below - 1
    return below | above & -above


@inner
def describe_declined(deal: DealRow, rows: Floats, first_column: int) -> None:
    """Fill each rival's columns in `rows`, which are those of the unplaced cards in order."""
    hidden, plays, rivals = unplaced(deal), count(deal.gone), players_of(deal) - 1
    before = trick = best = 0
    for index in range(plays):
        card = int(deal.plays[index])
        bit, suit = 1 << card, suit_cards(card // 13)
        follows = trick != 0 and suit >> best & 1 != 0
        for place in range(rivals):
            if not deal.played[seat_after(deal, deal.turn, place + 1)] & bit:
                continue
            at = first_column + DECLINED_FEATURES * place
            if follows:
                equals = _neighbours(card, ~before | 1 << best)
                low, high = 1 << min(card, best), 1 << max(card, best)
                column = at + _PER_SITUATION * _situation(before, trick, rivals) + 3 * (card > best)
                _count_in(rows, at + _EQUAL, hidden, equals, 1.0)
                _count_in(rows, column, hidden, suit & ~equals & low - 1, 1.0)
                _count_in(rows, column + 1, hidden, ~equals & high - low, 1.0)
                _count_in(rows, column + 2, hidden, suit & ~equals & -high, 1.0)
            else:
                column, higher = at + (_DISCARDED if trick else _LED), _higher_ranks(card)
                _count_in(rows, column, hidden, ~suit & higher, 0.5)
                _count_in(rows, column + 1, hidden, ~suit & ~higher, 0.5)
                _count_in(rows, column + 2, hidden, suit, (rivals + 1) / (rivals + plays - index))
        if not trick or (follows and card > best):
            best = card
        before |= bit
        trick = 0 if count(trick) == rivals else trick | bit
    for place in range(rivals):
        if side_of(deal, seat_after(deal, deal.turn, place + 1)) == sole_taker(deal):
            column = first_column + DECLINED_FEATURES * place + _SOLE_TAKER
            _count_in(rows, column, hidden, hidden, 1.0)
