"""Legal positions in which players expect one thing of any sensible bot.

`CASES[name](seed)` yields positions without end; take as many as a test needs.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

from hearts import Card, Deal, IllegalMove, Rules, View, bots
from hearts.bots.facts import Facts
from hearts.engine.cards import DECK, QUEEN_OF_SPADES, SUITS
from hearts.engine.rules import DIRECTIONS, SEATS, STANDARD


class Position(NamedTuple):
    view: View
    acceptable: tuple[Card, ...]


def decisions(deal, players) -> Iterator[View]:
    """Play the deal out, pausing before each decision with the deal at that point."""
    while not deal.is_over:
        view = deal.view(next(seat for seat in deal.rules.seats if deal.legal_cards(seat)))
        yield view
        if view.is_passing:
            deal.pass_cards(view.seat, players[view.seat].choose_pass(view))
        else:
            deal.play(view.seat, players[view.seat].choose_card(view))


def ordinary_decisions(seed, rules: Rules = STANDARD) -> Iterator[tuple[Deal, View]]:
    """Each decision of endless deals between easy and casual bots, with the deal as it stands."""
    dice = Random(seed)
    for number in count():
        deck = dice.sample(DECK, 52)
        deal = Deal([deck[seat::4] for seat in SEATS], DIRECTIONS[number % 4], rules)
        players = [bots.load(dice.choice(["easy", "casual"]), seed=number) for _ in SEATS]
        for view in decisions(deal, players):
            yield deal, view


def duck_the_queen(seed) -> Iterator[Position]:
    """Last to play on a discarded Q♠, able to take it or duck, when neither makes a moon."""
    dice = Random(seed)
    for number in count():
        deck = dice.sample(DECK, 52)
        deal = Deal([deck[seat::4] for seat in SEATS], DIRECTIONS[number % 4])
        for view in decisions(deal, [_QueenDropper(bots.load("easy", number))] * 4):
            cards = [play.card for play in view.trick]
            if len(cards) == 3 and QUEEN_OF_SPADES in cards:
                facts = Facts(view)
                under = tuple(card for card in view.legal if not facts.goes_ahead(card))
                bystanders = set(SEATS) - {view.seat, facts.top.seat}
                no_moon = any(facts.points[seat] for seat in bystanders)
                if no_moon and cards[0].suit != "S" and 0 < len(under) < len(view.legal):
                    yield Position(view, under)
                break


def avoid_the_dead_suit(seed) -> Iterator[Position]:
    """On lead with a suit that nobody else holds and a card sure to lose; no moon is possible."""
    for _, view in ordinary_decisions(seed):
        if view.plays and not view.trick:
            facts = Facts(view)
            alive = tuple(card for card in view.legal if facts.out[card.suit])
            if (
                len(alive) < len(view.legal)
                and any(not facts.below(card) for card in alive)
                and (facts.out["H"] or facts.queen_is_out)
                and sum(map(bool, facts.points)) > 1
            ):
                yield Position(view, alive)


def stop_the_moon(seed) -> Iterator[Position]:
    """Last to play, able to take one heart from a seat with 18 points or more and only winners."""
    dice = Random(seed)
    for number in count():
        shooter = dice.randrange(4)
        hands, loser, saved = _hands_with_one_stopper(dice)
        deal = Deal([hands[(seat - shooter) % 4] for seat in SEATS], "none")
        players = [_Saver(bots.load("easy", number), saved)] * 4
        players[shooter] = Shooter(loser, cards_left=dice.randint(2, 5))
        for view in decisions(deal, players):
            if len(view.trick) == 3 and view.trick[0] == (shooter, loser):
                facts = Facts(view)
                over = tuple(card for card in view.legal if facts.goes_ahead(card))
                if (
                    facts.top.seat == facts.sole_taker == shooter
                    and facts.points[shooter] >= 18
                    and facts.trick_points == 1
                    and 0 < len(over) < len(view.legal)
                ):
                    yield Position(view, over)
                break


CASES = {case.__name__: case for case in (duck_the_queen, stop_the_moon, avoid_the_dead_suit)}


def _hands_with_one_stopper(dice):
    """The first hand has the top of every suit, but for one card that the last hand can beat."""
    suits = {suit: [card for card in reversed(DECK) if card.suit == suit] for suit in SUITS}
    weak = dice.choice("CD")
    lengths = Counter([*"CHHS", *dice.choices(SUITS, weights=(3, 3, 1, 3), k=8)])
    winners = [card for suit in SUITS for card in suits[suit][: lengths[suit]]]
    stopper, loser, *lower = suits[weak][lengths[weak] :]
    saved = [stopper, dice.choice(lower)]
    rest = [card for card in dice.sample(DECK, 52) if card not in {*winners, loser, *saved}]
    return [[*winners, loser], rest[:13], rest[13:26], rest[26:] + saved], loser, saved


class Shooter(NamedTuple):
    """Takes every trick, and leads its one loser, if it has one, late."""

    loser: Card | None = None
    cards_left: int = 0

    def choose_pass(self, view):
        return sorted(view.hand, key=lambda card: card.rank)[:3]

    def choose_card(self, view):
        if len(view.hand) == self.cards_left and self.loser in view.legal:
            return self.loser
        winners = [card for card in view.legal if card != self.loser] or view.legal
        return min(winners, key=lambda card: (card.suit == "H", -card.rank))


class _Saver(NamedTuple):
    """Plays like its bot, but keeps some cards for as long as it can."""

    bot: bots.Bot
    saved: list[Card]

    def choose_card(self, view):
        spare = tuple(card for card in view.legal if card not in self.saved)
        return self.bot.choose_card(replace(view, legal=spare or view.legal))


class _QueenDropper(NamedTuple):
    """Holds the Q♠ until points have been taken and somebody is still to play after it."""

    bot: bots.Bot

    def choose_pass(self, view):
        return self.bot.choose_pass(view)

    def choose_card(self, view):
        ready = len(view.trick) in (1, 2) and view.hearts_broken
        return _Saver(self.bot, [] if ready else [QUEEN_OF_SPADES]).choose_card(view)


def with_hidden_cards_swapped(deal: Deal, seat: int, seed=0) -> Deal:
    """A deal at the same point that looks the same from `seat`, with the unseen cards moved."""
    dice, view = Random(seed), deal.view(seat)
    seen = {*view.hand, *view.passed, *(play.card for play in view.plays)}
    hidden = [card for card in deal.rules.deck if card not in seen]
    for _ in range(8 if len(hidden) > 1 else 0):
        first, second = dice.sample(hidden, 2)
        try:
            deal = _replay_with(deal, {first: second, second: first})
        except IllegalMove:
            continue
    assert deal.view(seat) == view
    return deal


def _replay_with(deal, swaps):
    def swapped(cards):
        return [swaps.get(card, card) for card in cards]

    other = Deal(map(swapped, deal.dealt), deal.direction, deal.rules, deal.view(0).totals)
    for seat, cards in enumerate(deal.passes):
        if cards:
            other.pass_cards(seat, swapped(cards))
    for seat, card in deal.plays:
        other.play(seat, card)
    if other.turn != deal.turn:
        raise IllegalMove("not_your_turn")
    return other
