"""One true thing to say for a move, as a code that each language words for itself."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from hearts.bots.casual import ENOUGH_LOW_SPADES, MOON_ALARM
from hearts.bots.facts import Facts
from hearts.coach.clues import for_hand_size, is_fresh, partner_has_queen
from hearts.engine.cards import QUEEN_OF_SPADES, Card, Cards, parse_cards
from hearts.engine.tricks import ALL_POINTS, Play
from hearts.engine.view import View

ReasonCode = Literal[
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
    "shoots_pairs_moon",
    "keeps_pairs_moon_alive",
    "stops_pairs_moon",
    "plays_for_sun",
    "plays_against_sun",
    "takes_jack",
    "jack_to_partner",
    "spares_partner",
    "partners_trick",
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
    code: ReasonCode
    card: Card | None = None
    suit: str | None = None


def explain(view: View, cards: Iterable[str]) -> Reason:
    """The most telling reason that holds for a legal pass or card."""
    move, size = parse_cards(cards), 3 if view.is_passing else 1
    if len(move) != size or len(set(move).intersection(view.legal)) != size:
        raise ValueError(f"{' '.join(move)!r:.40} is not a legal move of seat {view.seat}")
    facts = Facts(view)
    reasons = _for_pass(facts, move) if view.is_passing else _for_card(facts, move[0])
    return next(reasons, Reason("coach_choice"))


def _for_pass(facts: Facts, cards: Cards) -> Iterator[Reason]:
    if sum(map(_is_low_spade, facts.held["S"])) < ENOUGH_LOW_SPADES:
        if QUEEN_OF_SPADES in cards:
            yield Reason("passes_queen")
        if any(map(_is_high_spade, cards)):
            yield Reason("passes_high_spades")
    for suit, held in facts.held.items():
        if held and set(held) <= set(cards):
            yield Reason("empties_suit", suit=suit)
    if (hearts := facts.held["H"]) and hearts[-1] in cards and hearts[-1].rank >= 10:
        yield Reason("passes_high_hearts")
    if sum(card.rank >= 10 for card in cards) >= 2:
        yield Reason("passes_high_cards")
    has_many = sum(c.rank >= 10 for c in facts.view.hand) >= for_hand_size(6, facts.view.rules)
    if all(card.rank < 10 for card in cards) and has_many:
        yield Reason("keeps_high_cards")


def _for_card(facts: Facts, card: Card) -> Iterator[Reason]:
    yield from _for_moon(facts, card)
    if len(facts.view.legal) == 1:
        yield Reason("only_card")
    if facts.sun_is_at_stake:
        yield Reason("plays_for_sun" if facts.points[facts.view.seat] else "plays_against_sun")
    if facts.surely_takes(card) and (facts.jack_is_on_table or facts.is_scoring_jack(card)):
        yield Reason("takes_jack")
    yield from _for_partner(facts, card)
    # On a lead, the higher spade may be our partner's.
    may_be_ours = facts.partner_is_ahead or (facts.view.rules.partners and facts.top is None)
    if card is QUEEN_OF_SPADES and _surely_loses(facts, card) and not may_be_ours:
        yield Reason("gives_queen")
    if facts.top is None:
        yield from _for_lead(facts, card)
    elif card.suit == facts.top.card.suit:
        yield from _for_following(facts, card, facts.top)
    else:
        yield from _for_discard(facts, card)
    yield from _for_any_card(facts, card)


def _for_moon(facts: Facts, card: Card) -> Iterator[Reason]:
    view, taker = facts.view, facts.sole_taker
    if taker is None:
        return
    at_stake = facts.trick_points + card.points
    takes, is_ours = facts.surely_takes(card) or _partner_surely_takes(facts), facts.is_ours(taker)
    if is_ours and takes and at_stake and facts.points[taker] + at_stake == ALL_POINTS:
        yield Reason("shoots_pairs_moon" if view.rules.partners else "shoots_moon")
    penalty_cards = sum(taken.points > 0 for taken in facts.taken[taker])
    if penalty_cards < MOON_ALARM or facts.points[taker] == ALL_POINTS:
        return
    if is_ours:
        if takes:
            yield Reason("keeps_pairs_moon_alive" if view.rules.partners else "keeps_moon_alive")
        return
    # Once the shooter has played and is behind, the trick goes to somebody else.
    shooters, top = view.rules.side(taker), facts.top
    is_behind = facts.goes_ahead(card) or (top is not None and top.seat not in shooters)
    if at_stake and (takes or (is_behind and set(shooters).isdisjoint(facts.to_come))):
        yield Reason("stops_pairs_moon" if view.rules.partners else "stops_moon")


def _for_partner(facts: Facts, card: Card) -> Iterator[Reason]:
    if not facts.partner_is_ahead:
        return
    legal = facts.view.legal
    if _partner_surely_takes(facts) and facts.is_scoring_jack(card) and not facts.goes_ahead(card):
        yield Reason("jack_to_partner")
    if not (card.points or facts.goes_ahead(card)) and any(other.points for other in legal):
        yield Reason("spares_partner")
    if _partner_surely_takes(facts) and facts.goes_ahead(card) and card is not legal[0]:
        yield Reason("partners_trick")


def _partner_surely_takes(facts: Facts) -> bool:
    return bool(facts.top and facts.partner_is_ahead and facts.cannot_be_beaten(facts.top.card))


def _for_lead(facts: Facts, card: Card) -> Iterator[Reason]:
    if _is_low_spade(card) and facts.queen_is_out and not partner_has_queen(facts):
        yield Reason("hunts_queen")
    if _surely_loses(facts, card):
        yield Reason("gives_up_lead")
    yield from _for_emptying(facts, card)
    if facts.above(card) > facts.below(card):
        yield Reason("leads_low")
    yield from _for_shedding_early(facts, card)


def _for_following(facts: Facts, card: Card, top: Play) -> Iterator[Reason]:
    view = facts.view
    is_highest = card is view.legal[-1]
    if view.plays == facts.trick and not view.rules.points_on_first_trick and is_highest:
        yield Reason("first_trick_is_safe")
    if not facts.goes_ahead(card):
        yield Reason("stays_under", card=top.card)
    if not facts.to_come and not facts.trick_points + card.points:
        yield Reason("takes_no_points")
    if _is_low_spade(card) and facts.queen_is_out and facts.to_come:
        yield Reason("stays_below_queen")
    yield from _for_shedding_early(facts, card)
    if facts.goes_ahead(view.legal[0]) and is_highest:
        yield Reason("cannot_duck")
    if not facts.surely_takes(card):
        yield Reason("may_be_overtaken")


def _for_discard(facts: Facts, card: Card) -> Iterator[Reason]:
    if _is_high_spade(card) and facts.queen_is_out:
        yield Reason("sheds_high_spade")
    if card.suit == "H" and not facts.partner_is_ahead:
        yield Reason("gives_heart")
    yield from _for_emptying(facts, card)
    if facts.below(card) > facts.above(card):
        yield Reason("sheds_high_card")


def _for_any_card(facts: Facts, card: Card) -> Iterator[Reason]:
    held = facts.held[card.suit]
    low = held[0]
    if facts.surely_takes(card):
        yield Reason("takes_the_lead")
    if card is not low and card is held[-1]:
        yield Reason("sheds_highest", suit=card.suit)
    if card is not low:
        yield Reason("keeps_low_card", card=low)
    if not facts.goes_ahead(card):
        yield Reason("cannot_take")


def _for_emptying(facts: Facts, card: Card) -> Iterator[Reason]:
    if facts.held[card.suit] == (card,):
        yield Reason("empties_suit", suit=card.suit)


def _for_shedding_early(facts: Facts, card: Card) -> Iterator[Reason]:
    is_high = facts.below(card) > facts.above(card)
    is_clean = not facts.trick_points + card.points
    if is_high and is_clean and is_fresh(facts, card.suit):
        yield Reason("sheds_early", suit=card.suit)


def _surely_loses(facts: Facts, card: Card) -> bool:
    if facts.top is None:
        return bool(facts.out[card.suit]) and not facts.below(card)
    return not facts.goes_ahead(card)


def _is_low_spade(card: Card) -> bool:
    return card.suit == "S" and card.rank < QUEEN_OF_SPADES.rank


def _is_high_spade(card: Card) -> bool:
    return card.suit == "S" and card.rank > QUEEN_OF_SPADES.rank
