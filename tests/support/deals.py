"""Deals to test with: lopsided ones, written positions, and twins with hidden cards swapped."""

import random

from hypothesis import strategies as st

from hearts import Deal, Game, Rules
from hearts.engine import rules
from hearts.engine.cards import parse_cards

SHAPES = {
    "three": {"players": 3},
    "four": {},
    "five": {"players": 5},
    "partners": {"partners": True},
}
"""The rules for each way to sit at a table."""


def every_value(**given):
    """The values to try for each declared rule, unless they are `given`."""
    return {name: _values_of(rule) for name, rule in rules.house_rules().items()} | given


def rule_values(**given):
    """The same for four who play alone, under the rules of the first release."""
    first = {name: every_value()[name] for name in Rules().to_dict()}
    return first | {"passing": ("cycle", "left", "none"), "moon": ("add", "subtract")} | given


def random_rules(rng, **given):
    """Any house rules that go together, around those `given`."""
    drawn = {name: rng.choice(values) for name, values in every_value(target=(1, 20, 40)).items()}
    shape = {} if {"players", "partners"} & set(given) else rng.choice(list(SHAPES.values()))
    return Rules(**drawn | {"players": 4, "partners": False} | shape | given)


def random_totals(rng, rules, below=100):
    of_sides = {side: rng.randrange(below) for side in rules.sides}
    return tuple(of_sides[rules.side(seat)] for seat in rules.seats)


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

every_rule = st.integers(0, 9999).map(lambda seed: random_rules(random.Random(seed)))


def _in_hands(cards, size):
    return [cards[start : start + size] for start in range(0, len(cards), size)]


def shuffled(rng, rules=rules.STANDARD):
    return _in_hands(rng.sample(rules.deck, len(rules.deck)), rules.tricks)


def lopsided(rng, rules=rules.STANDARD):
    """One seat holds 9 to 13 penalty cards, or as many as it can."""
    deck, size = rules.deck, rules.tricks
    penalties = rng.sample([card for card in deck if card.points], rng.randint(9, min(13, size)))
    harmless = rng.sample([card for card in deck if not card.points], size - len(penalties))
    heavy = penalties + harmless
    rest = rng.sample([card for card in deck if card not in heavy], len(deck) - size)
    return rng.sample([heavy, *_in_hands(rest, size)], rules.players)


def hands_with(*known, rules=rules.STANDARD):
    """Hands that hold the cards written, filled up with the rest in order."""
    hands = [list(parse_cards(cards)) for cards in (*known, *[""] * rules.players)[: rules.players]]
    rest = [card for card in rules.deck if not any(card in hand for hand in hands)]
    return [hand + [rest.pop(0) for _ in range(rules.tricks - len(hand))] for hand in hands]


def position(*known, plays="", **changes):
    """A deal with no pass, after the cards in `plays`."""
    chosen = Rules(**changes)
    deal = Deal(hands_with(*known, rules=chosen), "none", chosen)
    for card in plays.split():
        deal.play(deal.turn, card)
    return deal


def moon_made(**changes):
    """Seat 0 has every point and trick, and leads from K♣ Q♣ A♦ 3♦ with the sun at stake."""
    return position(
        "AC KC QC AS KS AH KH QH JH TH 9H AD 3D",
        "2C 3C 4C QS JS 2H 3H 4H 5H 6H 7H TS 9S",
        "5C 6C 7C 8C 9C TC JC 2S 3S 4S 5S 8H 2D",
        "4D 5D 6D 7D 8D 9D TD JD QD KD 8S 7S 6S",
        plays="2C 5C 4D AC AS JS 2S 8S KS QS 3S 7S AH 2H 8H 5D KH 3H 2D 6D QH 4H 4S 7D "
        "JH 5H 5S 8D TH 6H 6C 9D 9H 7H 7C TD",
        shoot_the_sun=True,
        queen_breaks_hearts=True,
        **changes,
    )


def random_step(deal, rng):
    if deal.is_passing:
        seat = rng.choice([seat for seat in deal.rules.seats if deal.legal_cards(seat)])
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
