"""One true thing to say for a move, as a code that each language words for itself."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from hearts.bots.casual import ENOUGH_LOW_SPADES, MOON_ALARM
from hearts.bots.reading import Reading
from hearts.engine.cards import QUEEN_OF_SPADES, Card, Cards, parse_cards
from hearts.engine.tricks import ALL_POINTS, Play
from hearts.engine.view import View

Code = Literal[
    "passes_queen",
    "passes_high_spades",
    "passes_high_hearts",
    "passes_high_cards",
    "keeps_high_cards",
    "empties_suit",
    "only_card",
    "shoots_moon",
    "keeps_moon_alive",
    "stops_moon",
    "takes_jack",
    "gives_queen",
    "sheds_high_spade",
    "stays_under",
    "stays_below_queen",
    "first_trick_is_safe",
    "takes_no_points",
    "gives_heart",
    "sheds_high_card",
    "sheds_early",
    "hunts_queen",
    "gives_up_lead",
    "leads_low",
    "may_be_overtaken",
    "cannot_duck",
    "takes_the_lead",
    "sheds_highest",
    "keeps_low_card",
    "cannot_take",
    "coach_choice",
]


class Reason(NamedTuple):
    code: Code
    card: Card | None = None
    suit: str | None = None


def explain(view: View, cards: Iterable[str]) -> Reason:
    """The most telling reason that holds for a legal pass or card."""
    move, size = parse_cards(cards), 3 if view.is_passing else 1
    if len(move) != size or len(set(move).intersection(view.legal)) != size:
        raise ValueError(f"{' '.join(move)!r:.40} is not a legal move of seat {view.seat}")
    reading = Reading(view)
    reasons = _for_pass(reading, move) if view.is_passing else _for_card(reading, move[0])
    return next(reasons, Reason("coach_choice"))


def _for_pass(reading: Reading, cards: Cards) -> Iterator[Reason]:
    if sum(map(_is_low_spade, reading.held["S"])) < ENOUGH_LOW_SPADES:
        if QUEEN_OF_SPADES in cards:
            yield Reason("passes_queen")
        if any(map(_is_high_spade, cards)):
            yield Reason("passes_high_spades")
    for suit, held in reading.held.items():
        if held and set(held) <= set(cards):
            yield Reason("empties_suit", suit=suit)
    if (hearts := reading.held["H"]) and hearts[-1] in cards and hearts[-1].rank >= 10:
        yield Reason("passes_high_hearts")
    if sum(card.rank >= 10 for card in cards) >= 2:
        yield Reason("passes_high_cards")
    if all(card.rank < 10 for card in cards) and sum(c.rank >= 10 for c in reading.view.hand) >= 6:
        yield Reason("keeps_high_cards")


def _for_card(reading: Reading, card: Card) -> Iterator[Reason]:
    yield from _for_moon(reading, card)
    if len(reading.view.legal) == 1:
        yield Reason("only_card")
    if reading.surely_takes(card) and (reading.jack_is_on_table or reading.is_prize(card)):
        yield Reason("takes_jack")
    if card is QUEEN_OF_SPADES and _surely_loses(reading, card):
        yield Reason("gives_queen")
    if reading.top is None:
        yield from _for_lead(reading, card)
    elif card.suit == reading.top.card.suit:
        yield from _for_following(reading, card, reading.top)
    else:
        yield from _for_discard(reading, card)
    yield from _for_any_card(reading, card)


def _for_moon(reading: Reading, card: Card) -> Iterator[Reason]:
    view, taker = reading.view, reading.sole_taker
    if taker is None:
        return
    at_stake = reading.trick_points + card.points
    takes = reading.surely_takes(card)
    if taker == view.seat and takes and at_stake and reading.points[taker] + at_stake == ALL_POINTS:
        yield Reason("shoots_moon")
    penalty_cards = sum(taken.points > 0 for taken in view.taken[taker])
    if penalty_cards < MOON_ALARM or reading.points[taker] == ALL_POINTS:
        return
    if taker == view.seat:
        if takes:
            yield Reason("keeps_moon_alive")
        return
    # Once the shooter has played and is behind, the trick goes to somebody else.
    is_behind = reading.goes_ahead(card) or (reading.top is not None and reading.top.seat != taker)
    if at_stake and (takes or (is_behind and taker not in reading.to_come)):
        yield Reason("stops_moon")


def _for_lead(reading: Reading, card: Card) -> Iterator[Reason]:
    if _is_low_spade(card) and reading.queen_is_out:
        yield Reason("hunts_queen")
    if _surely_loses(reading, card):
        yield Reason("gives_up_lead")
    yield from _for_emptying(reading, card)
    if reading.above(card) > reading.below(card):
        yield Reason("leads_low")
    yield from _for_shedding_early(reading, card)


def _for_following(reading: Reading, card: Card, top: Play) -> Iterator[Reason]:
    view = reading.view
    is_highest = card is view.legal[-1]
    if len(view.plays) < 4 and not view.rules.points_on_first_trick and is_highest:
        yield Reason("first_trick_is_safe")
    if not reading.goes_ahead(card):
        yield Reason("stays_under", card=top.card)
    if not reading.to_come and not reading.trick_points + card.points:
        yield Reason("takes_no_points")
    if _is_low_spade(card) and reading.queen_is_out and reading.to_come:
        yield Reason("stays_below_queen")
    yield from _for_shedding_early(reading, card)
    if reading.goes_ahead(view.legal[0]) and is_highest:
        yield Reason("cannot_duck")
    if not reading.surely_takes(card):
        yield Reason("may_be_overtaken")


def _for_discard(reading: Reading, card: Card) -> Iterator[Reason]:
    if _is_high_spade(card) and reading.queen_is_out:
        yield Reason("sheds_high_spade")
    if card.suit == "H":
        yield Reason("gives_heart")
    yield from _for_emptying(reading, card)
    if reading.below(card) > reading.above(card):
        yield Reason("sheds_high_card")


def _for_any_card(reading: Reading, card: Card) -> Iterator[Reason]:
    held = reading.held[card.suit]
    low = held[0]
    if reading.surely_takes(card):
        yield Reason("takes_the_lead")
    if card is not low and card is held[-1]:
        yield Reason("sheds_highest", suit=card.suit)
    if card is not low:
        yield Reason("keeps_low_card", card=low)
    if not reading.goes_ahead(card):
        yield Reason("cannot_take")


def _for_emptying(reading: Reading, card: Card) -> Iterator[Reason]:
    if reading.held[card.suit] == (card,):
        yield Reason("empties_suit", suit=card.suit)


def _for_shedding_early(reading: Reading, card: Card) -> Iterator[Reason]:
    all_follow = not any(card.suit in reading.voids[seat] for seat in reading.to_come)
    is_high = reading.below(card) > reading.above(card)
    is_clean = not reading.trick_points + card.points
    if all_follow and is_high and is_clean and len(reading.out[card.suit]) >= 6:
        yield Reason("sheds_early", suit=card.suit)


def _surely_loses(reading: Reading, card: Card) -> bool:
    if reading.top is None:
        return bool(reading.out[card.suit]) and not reading.below(card)
    return not reading.goes_ahead(card)


def _is_low_spade(card: Card) -> bool:
    return card.suit == "S" and card.rank < QUEEN_OF_SPADES.rank


def _is_high_spade(card: Card) -> bool:
    return card.suit == "S" and card.rank > QUEEN_OF_SPADES.rank
