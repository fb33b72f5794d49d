"""Deals to test with: lopsided ones, written positions, and twins with hidden cards swapped."""

import random

from hypothesis import strategies as st

from hearts import Deal, Game, Rules
from hearts.engine import rules
from hearts.engine.cards import DECK, parse_cards


def rule_values(**given):
    """The values to try for each declared rule, unless they are `given`."""
    return {name: _values_of(rule) for name, rule in rules.house_rules().items()} | given


def _values_of(rule):
    if isinstance(rule, rules.Number):
        return tuple(sorted({rule.lowest, rule.standard, rule.highest}))
    return (False, True) if isinstance(rule, rules.Switch) else tuple(rule.options)


CHANCE = random.Random()
"""Seeded afresh for each test. Hypothesis resets `random` itself for each example."""

house_rules = st.builds(
    Rules,
    **{name: st.sampled_from(values) for name, values in rule_values(target=(1, 20, 40)).items()},
)


def shuffled(rng):
    deck = rng.sample(DECK, 52)
    return [deck[start : start + 13] for start in range(0, 52, 13)]


def lopsided(rng):
    """One seat holds 9 to 13 penalty cards."""
    penalties = rng.sample([card for card in DECK if card.points], rng.randint(9, 13))
    harmless = rng.sample([card for card in DECK if not card.points], 13 - len(penalties))
    heavy = penalties + harmless
    rest = rng.sample([card for card in DECK if card not in heavy], 39)
    return rng.sample([heavy, rest[:13], rest[13:26], rest[26:]], 4)


def hands_with(*known):
    """Four hands that hold the cards written, filled up with the rest in order."""
    hands = [list(parse_cards(cards)) for cards in (*known, "", "", "", "")[:4]]
    rest = [card for card in DECK if not any(card in hand for hand in hands)]
    return [hand + [rest.pop(0) for _ in range(13 - len(hand))] for hand in hands]


def position(*known, plays="", **changes):
    """A deal with no pass, after the cards in `plays`."""
    deal = Deal(hands_with(*known), "none", Rules(**changes))
    for card in plays.split():
        deal.play(deal.turn, card)
    return deal


def random_step(deal, rng):
    if deal.is_passing:
        seat = rng.choice([seat for seat in range(4) if deal.legal_cards(seat)])
        deal.pass_cards(seat, rng.sample(deal.legal_cards(seat), 3))
    else:
        deal.play(deal.turn, rng.choice(deal.legal_cards(deal.turn)))


def play_out(deal, rng):
    while not deal.is_over:
        random_step(deal, rng)
    return deal


@st.composite
def _games(draw):
    """From any totals, with set or shuffled cards and any passes, and perhaps broken off."""
    total = st.one_of(st.just(0), st.integers(-60, 120), st.integers(-(10**30), 10**30))
    game = Game(draw(house_rules), draw(st.integers()), draw(st.tuples(*[total] * 4)))
    rng = random.Random(draw(st.integers(0, 999)))
    for _ in range(draw(st.integers(1, 3))):
        if not game.is_over:
            hands = draw(st.sampled_from([lambda _: None, lopsided]))(rng)
            play_out(game.next_deal(hands, draw(st.sampled_from([None, *rules.DIRECTIONS]))), rng)
    if not game.is_over and draw(st.booleans()):
        random_step(game.next_deal(direction="none"), rng)
    return game


any_games = _games()


def swap(cards, one, other):
    return [other if card == one else one if card == other else card for card in cards]
