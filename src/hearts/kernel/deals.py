"""The rules of one deal. A card is its ordinal, and a set of cards is one 64-bit integer.

A batch is an array of `DEAL` records that all have the same number of seats. A field that is by
seat has room for the largest table, and zeros after the last seat. A pass is three moves of one
card each, seat after seat.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearts.engine.rules import MOST_PLAYERS, STANDARD, Rules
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
JACK = 1 << 13 * DIAMONDS + 9
QUEEN = 1 << 13 * SPADES + 10
PENALTIES = ALL_HEARTS | QUEEN
# Masking a seat with this changes nothing, but lets the compiler drop its check for a negative one.
_SEAT = 7
# The policy plays three styles, of which 0 is its own. The strangers' network plays the rest.
FIRST_STRANGER, STYLES = 3, 6

RULE_FIELDS: dict[str, Callable[[Rules], bool | int]] = {
    "target": lambda rules: rules.target,
    "queen_breaks_hearts": lambda rules: rules.queen_breaks_hearts,
    "points_on_first_trick": lambda rules: rules.points_on_first_trick,
    "moon_subtracts": lambda rules: rules.moon == "subtract",
    "jack_of_diamonds": lambda rules: rules.jack_of_diamonds,
    "play_off_ties": lambda rules: rules.play_off_ties,
    "moon_never_loses": lambda rules: rules.moon == "add_unless_losing",
    "shoot_the_sun": lambda rules: rules.shoot_the_sun,
    "partners": lambda rules: rules.partners,
    "players": lambda rules: rules.players,
    "tricks": lambda rules: rules.tricks,
    "deck": lambda rules: sum(1 << card.ordinal for card in rules.deck),
}
"""The fields of a deal that hold its house rules."""
RULES_LEFT_OUT = ("passing",)  # A deal has its own `offset`.

_FIELDS = np.dtype(
    [
        # Hidden from the other seats.
        ("hand", "i8", MOST_PLAYERS),
        ("passed", "i8", MOST_PLAYERS),
        # Seen by all.
        ("played", "i8", MOST_PLAYERS),
        ("led", "i8", MOST_PLAYERS),
        ("discarded", "i8", MOST_PLAYERS),
        (
            "skipped",
            "i8",
            MOST_PLAYERS,
        ),  # The cards between one that ducked and the one that it ducked.
        ("barred", "i8", MOST_PLAYERS),  # The cards that a seat's plays show it cannot hold.
        ("won", "i8", MOST_PLAYERS),
        ("totals", "i8", MOST_PLAYERS),
        ("gone", "i8"),  # Every card played, this trick's included.
        ("trick", "i8"),
        ("best", "i8"),  # The card that is taking the trick, and its seat.
        ("winner", "i8"),
        ("turn", "i8"),
        ("offset", "i8"),  # Seat s passes to s + offset; 0 is no pass.
        *[(name, type(value_in(STANDARD))) for name, value_in in RULE_FIELDS.items()],
        ("passing", "?"),
        ("style", "i1", MOST_PLAYERS),  # How each seat plays, in training and in guessed worlds.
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
    if hands.shape != (len(offsets), rules.players):
        raise ValueError(f"each deal takes an offset and {rules.players} hands")
    deals = empty_deals(len(hands), rules)
    _give_hands(deals, hands, offsets)
    return deals


@compiled
def _give_hands(deals: Deals, hands: Ints, offsets: Ints) -> None:
    for index in range(len(deals)):
        deal = deals[index]
        deal.offset, deal.passing = offsets[index], offsets[index] != 0
        for seat in range(players_of(deal)):
            deal.hand[seat] = hands[index, seat]
            deal.turn += seat * count(hands[index, seat] & _opening_card(deal))


def by_seat(deals: Deals, field: str) -> NDArray[Any]:
    """A field with a column for each seat that there is. Writing to it changes the deals."""
    return deals[field][:, : players_in(deals)]


def clockwise(deals: Deals) -> Ints:
    """Each deal's seats, from the one on turn."""
    players = players_in(deals)
    return np.asarray((deals["turn"][:, None] + np.arange(players)) % players)


@inner
def players_in(deals: Deals) -> int:
    return int(deals["players"][0]) if len(deals) else MOST_PLAYERS


@inner
def players_of(deal: DealRow) -> int:
    return int(deal.players & _SEAT)


@inner
def seat_after(deal: DealRow, seat: int, places: int) -> int:
    """The seat some places clockwise, up to a whole round."""
    ahead = seat + places
    return int(ahead - deal.players if ahead >= deal.players else ahead) & _SEAT


@inner
def giver_to(deal: DealRow, seat: int) -> int:
    return seat_after(deal, seat, deal.players - deal.offset)


@inner
def side_of(deal: DealRow, seat: int) -> int:
    """The seat itself, or the lower seat of a pair of partners."""
    return seat & 1 if deal.partners else seat


@inner
def pooled(deal: DealRow, seat: int) -> int:
    """The cards that a seat took, with those of its partner. Only a table of four has partners."""
    return int(deal.won[seat] | deal.won[seat ^ 2 * (deal.partners and seat < 4)])


@inner
def _opening_card(deal: DealRow) -> int:
    return int(deal.deck & -deal.deck)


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
    hand: int = deal.hand[deal.turn & _SEAT]
    if deal.passing:
        return hand
    if deal.gone == 0:
        return _opening_card(deal)
    following = hand & _suit_of(deal.best) & _all_if(deal.trick != 0)
    others = hand & ~(_forbidden(deal) & _all_if(hand & ~PENALTIES != 0))
    return following | others & _all_if(following == 0)


@inner
def _pass_card(deal: DealRow, card: int) -> None:
    deal.passed[deal.turn & _SEAT] |= 1 << card
    if count(deal.passed[deal.turn & _SEAT]) < 3:
        return
    deal.turn = seat_after(deal, deal.turn, 1)
    if deal.passed[deal.turn]:
        deal.passing = False
        for seat in range(players_of(deal)):
            deal.hand[seat] |= deal.passed[giver_to(deal, seat)]
            if deal.hand[seat] & _opening_card(deal):
                deal.turn = seat


@inner
def _play_card(deal: DealRow, card: int) -> None:
    seat, bit = deal.turn & _SEAT, 1 << card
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
    deal.turn = seat_after(deal, seat, 1)
    if count(deal.trick) == deal.players:
        deal.won[deal.winner & _SEAT] |= deal.trick
        deal.trick = 0
        deal.turn = deal.winner


@inner
def move(deal: DealRow, card: int) -> None:
    """Pass or play a card for the seat on turn. The card must be legal: nothing checks it."""
    deal.hand[deal.turn & _SEAT] &= ~(1 << card)
    if deal.passing:
        _pass_card(deal, card)
    else:
        _play_card(deal, card)


@inner
def sun_is_at_stake(deal: DealRow) -> bool:
    """Whether one side has its moon and every trick so far, where all the tricks count double."""
    if not deal.shoot_the_sun or deal.gone == deal.deck:
        return False
    taken = deal.gone & ~deal.trick
    leader = deal.turn if deal.trick == 0 else deal.turn + deal.players - count(deal.trick)
    return bool(PENALTIES & ~taken == 0 and pooled(deal, seat_after(deal, leader, 0)) == taken)


@inner
def is_settled(deal: DealRow) -> bool:
    """Whether the scores are known: the tricks that are left can change none."""
    unscored = scoring_cards(deal) & ~(deal.gone & ~deal.trick)
    return bool(unscored == 0) and not sun_is_at_stake(deal)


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
