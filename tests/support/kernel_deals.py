"""Engine deals and their twins in the kernel."""

from collections import Counter
from operator import add
from random import Random

import numpy as np

from hearts import Deal, Rules
from hearts.engine.settlement import worth
from hearts.engine.tricks import ends_game, is_sun, moon_shooter
from hearts.kernel.deals import by_seat, dealt, is_settled, legal_cards, step
from hearts.kernel.payout import outcomes
from hearts.kernel.scoring import scores
from hearts.kernel.views import card_set
from support.deals import SHAPES, every_value, random_totals

RULE_VALUES = every_value(target=(1, 50, 100, 500))


def any_deal(seed, shape="four") -> Deal:
    """A deal under any rules and totals. Half are lopsided, to reach the rare rules and moons."""
    dice = Random(seed)
    drawn = {name: dice.choice(values) for name, values in RULE_VALUES.items()}
    rules = Rules(**drawn | {"players": 4, "partners": False} | SHAPES[shape])
    order = dice.choice(
        [
            lambda card: dice.random(),
            lambda card: dice.random(),
            lambda card: bool(card.points) + dice.gauss(0, 0.2),
            lambda card: card.rank + dice.gauss(0, 1),
        ]
    )
    deck = sorted(rules.deck, key=order)
    hands = [deck[seat * rules.tricks :][: rules.tricks] for seat in rules.seats]
    totals = random_totals(dice, rules, below=rules.target)
    return Deal(dice.sample(hands, len(hands)), dice.choice(rules.directions), rules, totals)


def twin(deal: Deal):
    """A batch of one, with every hand, of a deal that has not begun."""
    hands = np.array([[card_set(hand) for hand in deal.hands]])
    deals = dealt(hands, np.array([deal.rules.pass_offset(deal.direction)]), deal.rules)
    by_seat(deals, "totals")[:] = deal.totals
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


def compare(shape, seeds) -> Counter:
    """Check the kernel's every move and score in some deals. Counts the rare rules met."""
    reached = Counter()
    for seed in seeds:
        deal = any_deal(seed, shape)
        rules, foretold = deal.rules, set()
        for view, deals in in_step(deal, seed):
            assert legal_cards(deals)[0] == card_set(view.legal), (seed, view)
            if is_settled(deals[0]):
                foretold.add(tuple(scores(deals)[0]))
            if all(card.points for card in view.hand) and view.plays and not view.hearts_broken:
                reached["exempt on the first trick"] += len(view.plays) < rules.players
                reached["exempt on lead"] += not view.trick
        assert foretold | {tuple(scores(deals)[0])} == {deal.scores}, seed
        totals = tuple(map(add, deal.totals, deal.scores))
        if ends_game(totals, rules):
            assert tuple(outcomes(deals)[0][0]) == worth(totals, rules), seed
        if (shooter := moon_shooter(deal.taken, rules)) is not None:
            reached[f"moon {rules.moon}"] += 1
            reached["sun"] += is_sun(deal.taken, rules)
            saved = rules.moon == "add_unless_losing" and deal.scores[shooter] < -10
            reached["moon that would have lost"] += saved
    return +reached


def any_positions(deals: int, shape="four"):
    for seed in range(deals):
        yield from in_step(any_deal(seed, shape), seed)
