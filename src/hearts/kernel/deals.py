"""The rules of one deal. A card is its ordinal, and a set of cards is one 64-bit integer.

A batch is an array of `DEAL` records. A pass is three moves of one card each, seat after seat.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearts.engine.rules import STANDARD, Rules
from hearts.kernel.jit import compiled, count, highest, inner, lowest

DealRow: TypeAlias = Any
"""One deal of a batch: a NumPy record with the fields of `DEAL`."""
Deals: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.int64]

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
ONE_SUIT = (1 << 13) - 1
ALL_CARDS = (1 << 52) - 1
ALL_HEARTS = ONE_SUIT << 13 * HEARTS
TWO_OF_CLUBS = 1
JACK = 1 << 13 * DIAMONDS + 9
QUEEN = 1 << 13 * SPADES + 10
PENALTIES = ALL_HEARTS | QUEEN
# The policy plays three styles, of which 0 is its own. The strangers' network plays the rest.
FIRST_STRANGER, STYLES = 3, 6

RULE_FIELDS: dict[str, Callable[[Rules], bool | int]] = {
    "target": lambda rules: rules.target,
    "queen_breaks_hearts": lambda rules: rules.queen_breaks_hearts,
    "points_on_first_trick": lambda rules: rules.points_on_first_trick,
    "moon_subtracts": lambda rules: rules.moon == "subtract",
    "jack_of_diamonds": lambda rules: rules.jack_of_diamonds,
    "play_off_ties": lambda rules: rules.play_off_ties,
}
"""The fields of a deal that hold its house rules. Add at the end: training draws in this order."""
RULES_LEFT_OUT = ("passing",)  # A deal has its own `offset`.

_FIELDS = np.dtype(
    [
        # Hidden from the other seats.
        ("hand", "i8", 4),
        ("passed", "i8", 4),
        # Seen by all.
        ("played", "i8", 4),
        ("led", "i8", 4),
        ("discarded", "i8", 4),
        ("skipped", "i8", 4),  # The cards between one that ducked and the one that it ducked.
        ("barred", "i8", 4),  # The cards that a seat's plays show it cannot hold.
        ("won", "i8", 4),
        ("totals", "i8", 4),
        ("gone", "i8"),  # Every card played, this trick's included.
        ("trick", "i8"),
        ("best", "i8"),  # The card that is taking the trick, and its seat.
        ("winner", "i8"),
        ("turn", "i8"),
        ("offset", "i8"),  # Seat s passes to s + offset; 0 is no pass.
        *[(name, type(value_in(STANDARD))) for name, value_in in RULE_FIELDS.items()],
        ("passing", "?"),
        ("style", "i1", 4),  # How each seat plays, in training and in guessed worlds.
        ("plays", "i1", 52),  # Seen by all: the cards in `gone`, in the order of play.
    ],
    align=True,
)
DEAL = np.dtype((np.record, _FIELDS))


def empty_deals(size: int, rules: Rules) -> Deals:
    """Deals in which only the house rules are set."""
    return np.frombuffer(bytearray(_empty_deal(rules)) * size, DEAL)


@lru_cache
def _empty_deal(rules: Rules) -> bytes:
    """Kept as bytes, as setting or copying a record field by field would slow every decision."""
    deals = np.zeros(1, DEAL)
    for name, value_in in RULE_FIELDS.items():
        deals[name] = value_in(rules)
    return deals.tobytes()


def dealt(hands: Ints, offsets: Ints, rules: Rules = STANDARD) -> Deals:
    """Deals with the given hands, ready for their first move."""
    deals = empty_deals(len(hands), rules)
    deals["hand"] = hands
    deals["offset"] = offsets
    deals["passing"] = offsets != 0
    deals["turn"] = (hands & TWO_OF_CLUBS).argmax(axis=1)
    return deals


@inner
def suit_cards(suit: int) -> int:
    return ONE_SUIT << 13 * suit


@inner
def _suit_of(card: int) -> int:
    return suit_cards(card * 5 >> 6)  # Equal to card // 13 for every card, and quicker.


@inner
def _all_if(condition: bool) -> int:
    """A mask to use instead of a branch that the processor could not predict."""
    return -count(condition)


@inner
def points(cards: int) -> int:
    return count(cards & ALL_HEARTS) + 13 * count(cards & QUEEN)


@inner
def scoring_cards(deal: DealRow) -> int:
    return PENALTIES | JACK if deal.jack_of_diamonds else PENALTIES


@inner
def hearts_broken(deal: DealRow) -> bool:
    breakers = PENALTIES if deal.queen_breaks_hearts else ALL_HEARTS
    return bool(deal.gone & breakers)


@inner
def _forbidden(deal: DealRow) -> int:
    """What a seat that need not follow suit may play only if it holds nothing but penalties."""
    if deal.trick == 0:
        return 0 if hearts_broken(deal) else ALL_HEARTS
    return PENALTIES if deal.trick == deal.gone and not deal.points_on_first_trick else 0


@inner
def legal(deal: DealRow) -> int:
    hand: int = deal.hand[deal.turn]
    if deal.passing:
        return hand
    if deal.gone == 0:
        return TWO_OF_CLUBS
    following = hand & _suit_of(deal.best) & _all_if(deal.trick != 0)
    others = hand & ~(_forbidden(deal) & _all_if(hand & ~PENALTIES != 0))
    return following | others & _all_if(following == 0)


@inner
def _pass_card(deal: DealRow, card: int) -> None:
    deal.passed[deal.turn] |= 1 << card
    if count(deal.passed[deal.turn]) < 3:
        return
    deal.turn = (deal.turn + 1) & 3
    if deal.passed[deal.turn]:
        deal.passing = False
        for seat in range(4):
            deal.hand[seat] |= deal.passed[(seat - deal.offset) & 3]
            if deal.hand[seat] & TWO_OF_CLUBS:
                deal.turn = seat


@inner
def _play_card(deal: DealRow, card: int) -> None:
    seat, bit = deal.turn, 1 << card
    if bit & _forbidden(deal):
        deal.barred[seat] |= ALL_CARDS & ~PENALTIES
    if deal.trick == 0:
        deal.led[seat] |= bit
        deal.best, deal.winner = card, seat
    else:
        suit = _suit_of(deal.best)
        discards = _all_if(bit & suit == 0)
        overtakes = _all_if(card > deal.best) & ~discards
        deal.discarded[seat] |= bit & discards
        deal.barred[seat] |= suit & discards
        deal.skipped[seat] |= ((1 << deal.best) - 2 * bit) & ~(discards | overtakes)
        deal.best += (card - deal.best) & overtakes
        deal.winner += (seat - deal.winner) & overtakes
    deal.plays[count(deal.gone)] = card
    deal.played[seat] |= bit
    deal.gone |= bit
    deal.trick |= bit
    deal.turn = (seat + 1) & 3
    if count(deal.trick) == 4:
        deal.won[deal.winner] |= deal.trick
        deal.trick = 0
        deal.turn = deal.winner


@inner
def move(deal: DealRow, card: int) -> None:
    """Pass or play a card for the seat on turn. The card must be legal: nothing checks it."""
    deal.hand[deal.turn] &= ~(1 << card)
    if deal.passing:
        _pass_card(deal, card)
    else:
        _play_card(deal, card)


@inner
def is_settled(deal: DealRow) -> bool:
    """Whether every card that scores has been taken."""
    return bool(scoring_cards(deal) & ~(deal.gone & ~deal.trick) == 0)


@inner
def is_moon(deal: DealRow, taker: int, rest: int) -> bool:
    """Whether some seat would have every penalty card if `taker` also took the cards `rest`."""
    shot = count(~(deal.won[taker] | rest) & PENALTIES == 0)
    for seat in range(4):
        shot |= count(~deal.won[seat] & PENALTIES == 0)
    return shot != 0


@inner
def score_of(deal: DealRow, won: int, moon: bool) -> int:
    """The score of a seat that took the cards `won`, in a deal with a moon or without."""
    total = points(won)
    if moon:
        total = 26 - total - 26 * deal.moon_subtracts
    return int(total - 10 * count(won & JACK) * deal.jack_of_diamonds)


@inner
def score(deal: DealRow, seat: int, taker: int, rest: int) -> int:
    """A seat's score if `taker` also took the cards `rest`."""
    won = deal.won[seat] | rest & _all_if(seat == taker)
    return score_of(deal, won, is_moon(deal, taker, rest))


@inner
def equals_below(deal: DealRow, card: int) -> int:
    """The card, and the lower ones in its hand that no card still in play tells from it."""
    bit = 1 << card
    special = QUEEN | (scoring_cards(deal) & JACK)
    if deal.passing or bit & special:
        return bit
    hand: int = deal.hand[deal.turn]
    dividers = ~(hand | deal.gone) | (hand & special) | (1 << deal.best if deal.trick else 0)
    below = suit_cards(card // 13) & (bit - 1)
    if dividers & below:
        below &= -(1 << highest(dividers & below))
    return int(bit | (below & hand & ~dividers))


@inner
def choices(deal: DealRow) -> int:
    """The legal cards that differ in effect: the highest of each run of equals."""
    left, distinct = legal(deal), 0
    while left:
        card = highest(left)
        distinct |= 1 << card
        left &= ~equals_below(deal, card)
    return distinct


@inner
def nth(cards: int, index: int) -> int:
    """The card with `index` others below it, by a binary search with no branch to mispredict."""
    card = 0
    for half in (32, 16, 8, 4, 2, 1):
        card += half * (count(cards & ((1 << card + half) - 1)) <= index)
    return card


@inner
def any_equal(deal: DealRow, card: int) -> int:
    """One of the card's equals, picked by a hash of the hand so that the pick says nothing."""
    equals = equals_below(deal, card)
    return nth(equals, deal.hand[deal.turn] % 1_000_003 % count(equals))


@compiled
def legal_cards(deals: Deals) -> Ints:
    """The set of legal cards of each deal's seat on turn."""
    cards = np.empty(len(deals), np.int64)
    for index in range(len(deals)):
        cards[index] = legal(deals[index])
    return cards


@compiled
def step(deals: Deals, which: Ints, cards: Ints) -> None:
    """Make the move `cards[i]` in deal `which[i]`, in order; a deal may be named many times."""
    for index in range(len(which)):
        move(deals[which[index]], cards[index])


@compiled
def skip_forced(deals: Deals, which: Ints) -> int:
    """Play on to each deal's next real choice. Move those that have one to the front of `which`."""
    waiting = 0
    for index in range(len(which)):
        deal = deals[which[index]]
        while not is_settled(deal):
            cards = choices(deal)
            if count(cards) > 1:
                which[waiting] = which[index]
                waiting += 1
                break
            move(deal, any_equal(deal, lowest(cards)))
    return waiting


@compiled
def scores(deals: Deals) -> Ints:
    """The four scores of each settled deal."""
    result = np.empty((len(deals), 4), np.int64)
    for index in range(len(deals)):
        for seat in range(4):
            result[index, seat] = score(deals[index], seat, seat, 0)
    return result
