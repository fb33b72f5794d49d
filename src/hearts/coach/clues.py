"""How a player could have known: facts of their own view that tell two moves apart.

Each function yields the facts that hold, the most telling first.
"""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple, TypedDict

from hearts.bots.casual import ENOUGH_LOW_SPADES
from hearts.bots.facts import Facts
from hearts.engine.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Cards
from hearts.engine.rules import STANDARD, Rules
from hearts.engine.tricks import Play

Theme = Literal[
    "pass", "queen", "ducking", "exit", "counting", "stop_moon", "shoot_moon", "jack", "score"
]

_HIGH: Final = 10
_MANY_WINNERS: Final = 3
_MANY_HIGH: Final = 6
_LONG: Final = 5


class ClueDetails(TypedDict, total=False):
    card: str
    second: str
    """Another card."""
    suit: str
    seat: int
    count: int
    of: int
    pair: bool
    """It is told of two partners together."""


class Clue(NamedTuple):
    theme: Theme
    code: str
    details: ClueDetails


def _clue(theme: Theme, code: str, details: ClueDetails | None = None) -> Clue:
    return Clue(theme, code, details or {})


def for_hand_size(count: int, rules: Rules) -> int:
    """What is as many, in a hand of these rules, as `count` in a standard one."""
    return round(count * rules.tricks / STANDARD.tricks)


def is_fresh(facts: Facts, suit: str) -> bool:
    """Whether the others probably all still hold the suit."""
    all_follow = not any(suit in facts.voids[seat] for seat in facts.to_come)
    return all_follow and len(facts.out[suit]) >= 2 * (facts.view.rules.players - 1)


def receiver(facts: Facts) -> int:
    """The seat that our pass goes to."""
    view = facts.view
    return (view.seat + view.rules.pass_offset(view.direction)) % view.rules.players


def partner_has_queen(facts: Facts) -> bool:
    """As far as the seat can know: it passed her across."""
    was_passed = QUEEN_OF_SPADES in facts.view.passed
    return was_passed and facts.queen_is_out and facts.is_ours(receiver(facts))


def of_totals(facts: Facts, rival: int | None) -> Iterator[Clue]:
    """Without a `rival`, the matter is whether the game ends."""
    view = facts.view
    own = view.totals[view.seat]
    if rival is not None:
        yield _clue("score", "rival_total", {"seat": rival, "count": view.totals[rival], "of": own})
        return
    last = max(view.rules.seats, key=lambda seat: view.totals[seat])
    near: ClueDetails = {"count": view.totals[last], "of": view.rules.target}
    if facts.is_ours(last):
        yield _clue("score", "own_end_near", near)
    else:
        code = "end_near_behind" if own > min(view.totals) else "end_near_ahead"
        yield _clue("score", code, near | {"seat": last})


def of_pass(facts: Facts, best: Cards, other: Cards) -> Iterator[Clue]:
    should_go = sorted(set(best) - set(other), key=lambda card: (-card.rank, card))
    should_stay = sorted(set(other) - set(best), key=lambda card: (-card.rank, card))
    guards = len(_guards(facts))
    high = sum(card.rank >= _HIGH for card in facts.view.hand)
    to_partner = facts.is_ours(receiver(facts))
    if high >= for_hand_size(_MANY_HIGH, facts.view.rules):
        yield _clue("shoot_moon", "many_high", {"count": high})
    yield from _of_long_suits(facts)
    if "AH" in should_stay:
        yield _clue("stop_moon", "stopper", {"card": "AH"})
    for card in reversed(should_go):
        if card.suit == "H" and card.rank <= _HIGH and not to_partner:
            yield _clue("stop_moon", "pass_low_heart", {"card": card})
    for card in should_stay:
        if facts.below(card) > facts.above(card):
            yield _beats(facts, card, "keep_winner")._replace(theme="stop_moon")
    for card in should_stay:
        if facts.view.rules.jack_of_diamonds and card.suit == "D" and card >= JACK_OF_DIAMONDS:
            yield _clue("jack", "wins_jack", {"card": card})
    for card in should_go:
        if _is_big_spade(card) and guards < ENOUGH_LOW_SPADES:
            yield _guarding(card, guards)
    for card in should_stay:
        if to_partner and _is_big_spade(card):
            yield _clue("queen", "pass_to_partner", {"card": card})
        if _is_big_spade(card) and guards >= ENOUGH_LOW_SPADES - 1:
            yield _clue("queen", "well_guarded", {"card": card, "count": guards})
        if card in _guards(facts):
            yield _clue("queen", "keep_low_spade", {"card": card})
    for suit, held in facts.held.items():
        if held and set(held) <= set(best) and not set(held) <= set(other):
            yield _clue("pass", "pass_empties", {"suit": suit, "count": len(held)})
    for card in should_go:
        if card.rank >= _HIGH - 2 and _lower_held(facts, card) <= 1:
            yield _bare(facts, card)
    for card in should_stay:
        if facts.below(card) <= 2 and facts.above(card) > 2:
            yield _beaten(facts, card, "mostly_beaten")
        elif _lower_held(facts, card) >= 2:
            yield _covered(facts, card)
    for card in should_go:
        if facts.below(card) > facts.above(card):
            yield _beats(facts, card)


def of_card(facts: Facts, best: Card, other: Card) -> Iterator[Clue]:
    yield from _of_pairs_moon(facts, best, other)
    yield from _of_own_moon(facts)
    yield from _of_partner(facts, best, other)
    yield from _of_jack(facts, best, other)
    yield from _of_queen(facts, best, other)
    if facts.top is None:
        yield from _of_lead(facts, best, other)
    elif best.suit == facts.top.card.suit:
        yield from _of_following(facts, best, other, facts.top)
    else:
        yield from _of_discard(facts, best, other)


def of_rival_moon(facts: Facts, best: Card, other: Card, shooter: int) -> Iterator[Clue]:
    """How the best card stands in the shooter's way, or else that there is a threat."""
    top, at_stake = facts.top, facts.trick_points + best.points
    shooters = facts.view.rules.side(shooter)
    splits = best.points and not (other.points or facts.goes_ahead(best))
    if top and top.seat not in shooters and splits:
        yield _clue("stop_moon", "splits_points", {"card": best, "seat": top.seat})
    if at_stake and facts.goes_ahead(best) and not facts.goes_ahead(other):
        yield _clue("stop_moon", "takes_points", {"card": best})
    if other.suit == "H" and facts.out["H"] and not facts.above(other) and facts.above(best):
        yield _clue("stop_moon", "stopper", {"card": other})
    is_stronger = _share_beaten(facts, other) > _share_beaten(facts, best)
    if is_stronger and facts.below(other) >= max(facts.above(other), 1):
        yield _beats(facts, other, "keep_winner")._replace(theme="stop_moon")
    feeds = other.points and not (best.points or facts.goes_ahead(other))
    if top and top.seat in shooters and feeds:
        yield _clue("stop_moon", "feeds_moon", {"card": other, "seat": top.seat})
    higher = [card for card in facts.held[other.suit] if card > other and facts.above(card)]
    if best.suit != other.suit and higher and facts.below(higher[-1]) > facts.above(higher[-1]):
        yield _clue("stop_moon", "guards_winner", {"card": other, "second": higher[-1]})
    if facts.sole_taker in shooters:
        details: ClueDetails = {"seat": shooter, "count": facts.points[shooter]}
        yield _clue("stop_moon", "rival_has_points", details)
    elif not any(facts.points):
        yield _clue("stop_moon", "moon_open")


def of_sun(facts: Facts, shooter: int) -> Iterator[Clue]:
    if facts.is_ours(shooter):
        yield _clue("shoot_moon", "own_tricks")
    else:
        yield _clue("stop_moon", "rival_has_tricks", {"seat": shooter})


def _of_partner(facts: Facts, best: Card, other: Card) -> Iterator[Clue]:
    """What our partner's play, or our own pass to them, has shown."""
    top = facts.top
    if top is None:
        if partner_has_queen(facts) and other in _guards(facts) and best.suit != "S":
            yield _clue("queen", "hunts_partner", {"card": other})
        is_low = facts.above(best) > facts.below(best)
        for seat, trick in _shown_out(facts, best.suit):
            if facts.is_ours(seat) and is_low and best.suit != other.suit:
                details: ClueDetails = {"suit": best.suit, "count": trick, "card": best}
                yield _clue("counting", "partner_void", details)
        return
    if not facts.partner_is_ahead:
        return
    if other.points > best.points and not facts.goes_ahead(other):
        theme: Theme = "queen" if other is QUEEN_OF_SPADES else "ducking"
        yield _clue(theme, "costs_partner", {"card": other})
    stays_ours = facts.cannot_be_beaten(top.card)
    if stays_ours and facts.is_scoring_jack(best):
        yield _clue("jack", "jack_to_partner")
    if stays_ours and best.suit == other.suit and best > other and best.points <= other.points:
        yield _clue("ducking", "ours_anyway", {"card": best})
    if facts.goes_ahead(other) and not facts.goes_ahead(best):
        yield _clue("ducking", "leaves_to_partner", {"card": best, "second": top.card})


def _of_pairs_moon(facts: Facts, best: Card, other: Card) -> Iterator[Clue]:
    """A pair can shoot without winning every trick itself, so its discards matter."""
    top = facts.top
    if not facts.view.rules.partners or top is None or facts.goes_ahead(other):
        return
    partner_has_played = not any(map(facts.is_ours, facts.to_come))
    if other.points and not best.points and partner_has_played and not facts.partner_is_ahead:
        yield _clue("shoot_moon", "spoils_moon", {"card": other})
    is_stronger = _share_beaten(facts, other) > _share_beaten(facts, best)
    if is_stronger and facts.below(other) > facts.above(other):
        yield _beats(facts, other, "keep_winner")._replace(theme="shoot_moon")


def _of_own_moon(facts: Facts) -> Iterator[Clue]:
    if facts.sole_taker == facts.side(facts.view.seat):
        yield _clue("shoot_moon", "own_points", {"count": facts.points[facts.view.seat]})
    elif not any(facts.points):
        winners = sum(not facts.above(card) for card in facts.view.hand)
        if winners >= for_hand_size(_MANY_WINNERS, facts.view.rules):
            yield _clue("shoot_moon", "many_winners", {"count": winners})
        yield from _of_long_suits(facts)
        yield _clue("shoot_moon", "moon_open")


def _of_long_suits(facts: Facts) -> Iterator[Clue]:
    for suit, held in facts.held.items():
        if len(held) >= for_hand_size(_LONG, facts.view.rules) and facts.above(held[-1]) <= 1:
            details: ClueDetails = {"suit": suit, "count": len(held), "card": held[-1]}
            yield _clue("shoot_moon", "long_suit", details)


def _of_jack(facts: Facts, best: Card, other: Card) -> Iterator[Clue]:
    if facts.jack_is_on_table and facts.goes_ahead(best):
        yield _clue("jack", "jack_in_trick", {"card": best})
    if facts.is_scoring_jack(best) and facts.surely_takes(best):
        yield _clue("jack", "jack_wins")
    if facts.is_scoring_jack(other) and not facts.goes_ahead(other):
        if not facts.partner_is_ahead:
            yield _clue("jack", "jack_loses")
    elif facts.is_scoring_jack(other) and not facts.surely_takes(other):
        yield _clue("jack", "jack_beatable", {"count": facts.above(other)})
    if facts.jack_is_out and other.suit == "D" and other > JACK_OF_DIAMONDS:
        yield _clue("jack", "wins_jack", {"card": other})
    if facts.jack_is_out and best.suit == "D" and best > JACK_OF_DIAMONDS and facts.to_come:
        yield _clue("jack", "wins_jack", {"card": best})
    if facts.is_scoring_jack(other) or JACK_OF_DIAMONDS not in facts.view.hand:
        return
    if facts.view.rules.jack_of_diamonds and facts.above(JACK_OF_DIAMONDS):
        yield _clue("jack", "jack_beatable", {"count": facts.above(JACK_OF_DIAMONDS)})
    elif facts.view.rules.jack_of_diamonds:
        yield _clue("jack", "jack_is_top")


def _of_queen(facts: Facts, best: Card, other: Card) -> Iterator[Clue]:
    view, guards = facts.view, _guards(facts)
    holder, rivals = receiver(facts), _rivals_to_come(facts)
    is_with_rival = facts.queen_is_out and not partner_has_queen(facts)
    was_passed = QUEEN_OF_SPADES in view.passed
    in_trick = QUEEN_OF_SPADES in dict(facts.trick).values() and not facts.partner_is_ahead
    if in_trick and facts.goes_ahead(other) and (best < other or not facts.goes_ahead(best)):
        yield _clue("queen", "queen_in_trick", {"card": other})
    if best is QUEEN_OF_SPADES and not (facts.goes_ahead(best) or facts.partner_is_ahead):
        yield _clue("queen", "queen_loses")
    if other is QUEEN_OF_SPADES and facts.goes_ahead(other):
        if facts.surely_takes(other):
            yield _clue("queen", "queen_wins")
        else:
            yield _clue("queen", "queen_beatable", {"count": facts.above(other)})
    if is_with_rival and _is_big_spade(other) and facts.goes_ahead(other) and facts.to_come:
        if was_passed and holder in facts.to_come:
            yield _clue("queen", "passed_queen_behind", {"seat": holder, "card": other})
        elif not was_passed and any("S" not in facts.voids[seat] for seat in rivals):
            yield _clue("queen", "queen_behind", {"card": other})
    if is_with_rival and _is_big_spade(best) and not _is_big_spade(other):
        is_safe = not (facts.goes_ahead(best) and facts.to_come)
        if was_passed and (is_safe or holder not in facts.to_come):
            yield _clue("queen", "passed_queen", {"seat": holder, "card": best})
        elif is_safe:
            yield _clue("queen", "shed_big_spade", {"card": best})
    big = [card for card in facts.held["S"] if _is_big_spade(card)]
    is_threatened = big and (facts.queen_is_out or QUEEN_OF_SPADES in big)
    if other in guards and best.suit != "S" and is_threatened:
        details: ClueDetails = {"card": other, "second": big[0], "count": len(guards)}
        yield _clue("queen", "spends_guard", details)
    if not facts.trick and best in guards and other.suit != "S" and is_with_rival and not big:
        yield _clue("queen", "hunts_queen", {"card": best})
    if other in big and not facts.goes_ahead(other) and len(guards) >= ENOUGH_LOW_SPADES - 1:
        yield _clue("queen", "well_guarded", {"card": other, "count": len(guards)})


def _of_lead(facts: Facts, best: Card, other: Card) -> Iterator[Clue]:
    if best.suit == other.suit and best > other:
        yield from _of_playing_high(facts, best, other)
    if not facts.out[other.suit]:
        yield _clue("counting", "suit_gone", {"card": other, "suit": other.suit})
    if facts.below(other) or not facts.above(other):
        yield from _of_discards_to_come(facts, other)
    rival_may_follow = any(best.suit not in facts.voids[seat] for seat in _rivals_to_come(facts))
    if _is_exit(facts, best) and rival_may_follow:
        yield _clue("exit", "sure_to_lose", {"card": best, "suit": best.suit})
    if facts.out[other.suit] and not facts.above(other):
        yield _clue("counting", "top_card", {"card": other, "suit": other.suit})
    if facts.held[best.suit] == (best,) and len(facts.out[best.suit]) > 2:
        yield _clue("exit", "empties", {"card": best, "suit": best.suit})
    if _share_beaten(facts, best) < _share_beaten(facts, other):
        if facts.above(best) > facts.below(best):
            yield _beaten(facts, best, "mostly_beaten")
        elif facts.below(other) > facts.above(other):
            yield _beats(facts, other, "beats_now")
    yield from _of_playing_high(facts, best, other)
    if facts.below(other) > facts.above(other):
        yield _beats(facts, other, "beats_now")
    elif facts.above(best) > facts.below(best):
        yield _beaten(facts, best, "mostly_beaten")


def _of_following(facts: Facts, best: Card, other: Card, top: Play) -> Iterator[Clue]:
    pair: ClueDetails = {"card": best, "second": top.card}
    if best > other:
        if not facts.goes_ahead(best):
            yield _clue("ducking", "both_duck", pair)
        elif not facts.to_come and not facts.trick_points + best.points:
            yield _clue("ducking", "free_trick", {"card": best})
        elif facts.view.plays == facts.trick and not facts.view.rules.points_on_first_trick:
            yield _clue("ducking", "first_trick", {"card": best})
        elif facts.surely_takes(other):
            yield _clue("ducking", "both_win", {"card": best})
        elif facts.goes_ahead(other):
            yield _clue("ducking", "neither_ducks", pair)
        yield from _of_playing_high(facts, best, other)
        yield _clue("ducking", "keep_lower", {"card": other, "second": best})
    elif facts.goes_ahead(other):
        yield from _of_discards_to_come(facts, other)
        if facts.goes_ahead(best):
            if facts.to_come and facts.above(best) > facts.above(other):
                yield _beaten(facts, best, "can_be_overtaken")
        else:
            if facts.trick_points and not facts.partner_is_ahead:
                yield _clue("ducking", "points_in_trick", pair | {"count": facts.trick_points})
            rest = [card for card in facts.view.hand if card is not other]
            if facts.surely_takes(other) and rest and not any(_is_exit(facts, c) for c in rest):
                yield _clue("exit", "no_exit", {"card": other})
            yield _clue("ducking", "ducks", pair)


def _of_discard(facts: Facts, best: Card, other: Card) -> Iterator[Clue]:
    if not facts.out[other.suit]:
        yield _clue("counting", "never_led", {"card": other, "suit": other.suit})
    is_high = facts.below(best) > facts.above(best) and best.rank >= _HIGH - 2
    if is_high and not _lower_held(facts, best):
        yield _bare(facts, best)
    if _is_exit(facts, other):
        yield _clue("exit", "keep_exit", {"card": other, "suit": other.suit})
    gives_heart = best.suit == "H" and other.suit != "H" and not facts.partner_is_ahead
    if gives_heart and facts.held["H"] == (best,):
        yield _clue("ducking", "gives_heart", {"card": best})
    if facts.held[best.suit] == (best,) and facts.out[best.suit]:
        yield _clue("exit", "empties", {"card": best, "suit": best.suit})
    if best.suit != other.suit and _lower_held(facts, other) > max(_lower_held(facts, best), 1):
        yield _covered(facts, other)
    if facts.below(best) > facts.above(best):
        yield _beats(facts, best)
    if facts.above(other) > facts.below(other):
        yield _beaten(facts, other, "keep_low")
    if gives_heart:
        yield _clue("ducking", "gives_heart", {"card": best})


def _of_discards_to_come(facts: Facts, card: Card) -> Iterator[Clue]:
    """Why points may fall on a card that goes ahead."""
    suit = card.suit
    for seat, trick in _shown_out(facts, suit):
        if seat in _rivals_to_come(facts):
            details: ClueDetails = {"seat": seat, "suit": suit, "count": trick, "card": card}
            yield _clue("counting", "void_behind", details)
            return
    few = len(facts.to_come) + facts.view.rules.players - 2
    if facts.to_come and 0 < len(facts.out[suit]) <= few:
        details = {"suit": suit, "count": len(facts.out[suit]), "card": card}
        yield _clue("counting", "suit_short", details)


def _of_playing_high(facts: Facts, best: Card, other: Card) -> Iterator[Clue]:
    """Why to spend a high card now, and keep a low one."""
    out = len(facts.out[best.suit])
    is_clean = not facts.trick_points + best.points
    if facts.below(best) > facts.above(best) and is_clean and is_fresh(facts, best.suit):
        yield _clue("counting", "suit_fresh", {"card": best, "suit": best.suit, "count": out})
    if _is_exit(facts, other):
        yield _clue("exit", "keep_exit", {"card": other, "suit": other.suit})
    elif facts.above(other) > facts.below(other) and best.rank > other.rank:
        yield _beaten(facts, other, "keep_low")


def _shown_out(facts: Facts, suit: str) -> Iterator[tuple[int, int]]:
    """Each seat that failed to follow the suit, with the trick, the earliest first."""
    plays = facts.view.plays
    for index, play in enumerate(plays):
        trick, place = divmod(index, facts.view.rules.players)
        if play.card.suit != suit == plays[index - place].card.suit:
            yield play.seat, trick + 1


def _rivals_to_come(facts: Facts) -> list[int]:
    return [seat for seat in facts.to_come if not facts.is_ours(seat)]


def _beats(facts: Facts, card: Card, code: str = "beats_later") -> Clue:
    details: ClueDetails = {"card": card, "suit": card.suit, "of": len(facts.out[card.suit])}
    return _clue("counting", code, details | {"count": facts.below(card)})


def _beaten(facts: Facts, card: Card, code: str) -> Clue:
    details: ClueDetails = {"card": card, "suit": card.suit, "of": len(facts.out[card.suit])}
    return _clue("exit", code, details | {"count": facts.above(card)})


def _guarding(card: Card, guards: int) -> Clue:
    if not guards:
        return _clue("queen", "no_guards", {"card": card})
    return _clue("queen", "few_guards", {"card": card, "count": guards})


def _bare(facts: Facts, card: Card) -> Clue:
    code = "one_lower" if _lower_held(facts, card) else "no_lower"
    return _clue("ducking", code, {"card": card, "suit": card.suit})


def _covered(facts: Facts, card: Card) -> Clue:
    details: ClueDetails = {"card": card, "suit": card.suit, "count": _lower_held(facts, card)}
    return _clue("ducking", "covered", details)


def _lower_held(facts: Facts, card: Card) -> int:
    return facts.held[card.suit].index(card)


def _share_beaten(facts: Facts, card: Card) -> float:
    return facts.below(card) / len(out) if (out := facts.out[card.suit]) else 1


def _is_exit(facts: Facts, card: Card) -> bool:
    return bool(facts.out[card.suit]) and not facts.below(card)


def _guards(facts: Facts) -> list[Card]:
    return [card for card in facts.held["S"] if card < QUEEN_OF_SPADES]


def _is_big_spade(card: Card) -> bool:
    return card.suit == "S" and card >= QUEEN_OF_SPADES
