"""Engine deals and their twins in the kernel."""

from random import Random

import numpy as np

from hearts import Deal, Rules
from hearts.engine.cards import DECK
from hearts.engine.rules import DIRECTIONS, PASS_OFFSET, SEATS
from hearts.kernel.deals import dealt, step
from hearts.kernel.views import card_set
from support.deals import rule_values

RULE_VALUES = rule_values(target=(1, 50, 100, 500))


def any_deal(seed) -> Deal:
    """A deal under any rules and totals. Half are lopsided, to reach the rare rules and moons."""
    dice = Random(seed)
    rules = Rules(**{name: dice.choice(values) for name, values in RULE_VALUES.items()})
    order = dice.choice(
        [
            lambda card: dice.random(),
            lambda card: dice.random(),
            lambda card: bool(card.points) + dice.gauss(0, 0.2),
            lambda card: card.rank + dice.gauss(0, 1),
        ]
    )
    deck = sorted(DECK, key=order)
    hands = dice.sample([deck[start : start + 13] for start in range(0, 52, 13)], 4)
    totals = [dice.randrange(rules.target) for _ in SEATS]
    return Deal(hands, dice.choice(DIRECTIONS), rules, totals)


def twin(deal: Deal):
    """A batch of one, with all four hands, of a deal that has not begun."""
    view = deal.view(0)
    hands = np.array([[card_set(hand) for hand in deal.hands]])
    deals = dealt(hands, np.array([PASS_OFFSET[view.direction]]), view.rules)
    deals["totals"] = view.totals
    return deals


def in_step(deal: Deal, seed):
    """Play a deal and its twin at random. Before each move, yield the seat's view and the twin."""
    dice, deals = Random(seed), twin(deal)
    while not deal.is_over:
        view = deal.view(int(deals["turn"][0]))
        yield view, deals
        cards = dice.sample(view.legal, 3 if view.is_passing else 1)
        if view.is_passing:
            deal.pass_cards(view.seat, cards)
        else:
            deal.play(view.seat, cards[0])
        step(deals, np.zeros(len(cards), np.int64), np.array([card.ordinal for card in cards]))


def any_positions(deals: int):
    for seed in range(deals):
        yield from in_step(any_deal(seed), seed)
