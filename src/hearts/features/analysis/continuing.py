"""One way that a deal may go on: the unseen cards dealt to fit, and played by `casual`."""

from dataclasses import replace
from random import Random

from hearts.bots.casual import Casual
from hearts.engine.cards import Card, in_order
from hearts.engine.legality import playable
from hearts.engine.tricks import Play
from hearts.engine.view import View
from hearts.features.analysis.position import (
    Deduction,
    KnownDeal,
    deduce,
    seats_short_of_cards,
)


def play_for_the_others(deal: KnownDeal, chance: Random) -> KnownDeal:
    """The deal at the seat's next decision, or at its end."""
    known = deduce(deal)
    if deal.is_passing:
        if not deal.passed:
            return deal
        hand = chance.sample(in_order(known.unseen - set(deal.passed)), deal.rules.tricks)
        giver = View.of(deal.giver, deal.direction, hand, totals=deal.totals, rules=deal.rules)
        deal = replace(deal, received=in_order(Casual().choose_pass(giver)))
        known = deduce(deal)
    hands = deal_unseen(known, chance)
    while known.unseen and known.turn != deal.seat:
        seat = known.turn
        if seat is None:
            seat = next(rival for rival in hands if known.first_card in hands[rival])
        held, plays = in_order(hands[seat]), tuple(known.plays)
        legal = playable(held, plays, deal.rules).legal
        view = View(seat, deal.rules, "none", held, legal, (), (), plays, deal.totals)
        card = Casual().choose_card(view)
        hands[seat].remove(card)
        known.play(Play(seat, card))
    return replace(deal, plays=tuple(known.plays))


def deal_unseen(known: Deduction, chance: Random) -> dict[int, set[Card]]:
    """Hands for the rivals with which every play so far was legal."""
    room = dict(known.room)
    may_hold = {seat: set(known.may_hold[seat]) for seat in room}
    hands: dict[int, set[Card]] = {seat: set() for seat in room}
    for card in chance.sample(in_order(known.unseen), len(known.unseen)):
        holders = [seat for seat in room if room[seat] and card in may_hold[seat]]
        for cards in may_hold.values():
            cards.discard(card)
        fitting = [
            seat
            for seat in holders
            if not seats_short_of_cards(may_hold, {**room, seat: room[seat] - 1})
        ]
        (seat,) = chance.choices(fitting, [room[seat] for seat in fitting])
        hands[seat].add(card)
        room[seat] -= 1
    return hands
