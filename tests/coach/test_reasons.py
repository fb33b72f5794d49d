"""Each reason is checked against the whole deal, hidden cards included, wherever it is given."""

from functools import cache
from itertools import islice, product
from random import Random
from typing import NamedTuple, get_args

import pytest

from hearts import Card, Deal, Rules, View, bots
from hearts.coach.reasons import Reason, ReasonCode, explain
from support.bot_cases import Shooter, decisions
from support.deals import SHAPES, moon_made

DEALS = 140


class Given(NamedTuple):
    deal: Deal
    view: View
    cards: tuple[Card, ...]
    reason: Reason

    @property
    def card(self):
        return self.cards[0]

    @property
    def table(self):
        return [play.card for play in self.view.trick]

    @property
    def follows(self):
        return bool(self.table) and self.table[0].suit == self.card.suit

    @property
    def discards(self):
        return bool(self.table) and not self.follows

    @property
    def ahead(self):
        return not self.discards and all(c <= self.card for c in self.of_suit(self.table))

    @property
    def out(self):
        return [c for hand in self.deal.hands for c in hand if c not in self.view.hand]

    @property
    def rivals(self):
        """How many cards that are out in the suit are below the card, and how many above."""
        suit = self.of_suit(self.out)
        return sum(c < self.card for c in suit), sum(c > self.card for c in suit)

    @property
    def at_stake(self):
        return sum(card.points for card in [*self.table, self.card])

    @property
    def size(self):
        return self.view.rules.players

    @property
    def ours(self):
        return set(self.view.rules.side(self.view.seat))

    @property
    def partner_is_ahead(self):
        led = [play for play in self.view.trick if play.card.suit == self.table[0].suit]
        return bool(led) and max(led, key=lambda play: play.card).seat in self.ours

    def of_suit(self, cards):
        return [card for card in cards if card.suit == self.card.suit]

    def takers(self):
        """Everyone who could take this trick, whatever the others play from their real hands."""
        seat, led = self.view.seat, [*self.table, self.card][0].suit
        offers = [[play] for play in [*self.view.trick, (seat, self.card)]]
        for later in range(seat + 1, seat + self.size - len(self.table)):
            following = [card for card in self.deal.hands[later % self.size] if card.suit == led]
            if following:
                offers.append([(later % self.size, card) for card in following])
        return {
            max(trick, key=lambda play: (play[1].suit == led, play[1].rank))[0]
            for trick in product(*offers)
        }

    def threatens_moon(self):
        """The side that does, or no seat."""
        counts = [sum(card.points > 0 for card in cards) for cards in self.deal.taken]
        sides = map(set, self.view.rules.sides)
        alone = (side for side in sides if 5 <= sum(counts[s] for s in side) == sum(counts) < 14)
        return next(alone, set())

    def has_every_trick_and_point(self, is_ours):
        takers = {seat for seat, cards in enumerate(self.deal.taken) if cards}
        is_one_side = takers <= set(self.view.rules.side(min(takers)))
        return is_one_side and (takers <= self.ours) == is_ours and not points_of(self.out)

    def has_few_low_spades(self):
        return sum(card.suit == "S" and card.rank < 12 for card in self.view.hand) < 4

    def nobody_to_come_has_shown_void(self):
        plays, first = self.view.plays, self.view.seat + 1
        to_come = {
            seat % self.size for seat in range(first, first + self.size - 1 - len(self.table))
        }
        return not any(
            seat in to_come and plays[n - n % self.size].card.suit == self.card.suit != card.suit
            for n, (seat, card) in enumerate(plays)
        )


def high(cards):
    return sum(card.rank >= 10 for card in cards)


def points_of(cards):
    return sum(card.points for card in cards)


def shoots_moon(g):
    so_far = sum(points_of(g.deal.taken[seat]) for seat in g.ours)
    return g.takers() <= g.ours and g.at_stake > 0 and so_far + g.at_stake == 26


def keeps_moon_alive(g):
    return g.takers() <= g.threatens_moon() == g.ours


def stops_moon(g):
    return g.at_stake and (side := g.threatens_moon()) and side.isdisjoint(g.ours | g.takers())


CLAIMS = {
    "passes_queen": lambda g: "QS" in g.cards and g.has_few_low_spades(),
    "passes_high_spades": lambda g: {"KS", "AS"} & set(g.cards) and g.has_few_low_spades(),
    "passes_high_hearts": lambda g: (
        (top := max(c for c in g.view.hand if c.suit == "H")) in g.cards and top.rank >= 10
    ),
    "passes_high_cards": lambda g: high(g.cards) >= 2,
    "keeps_high_cards": lambda g: (
        high(g.cards) == 0 and high(g.view.hand) >= 0.45 * len(g.view.hand)
    ),
    "empties_suit": lambda g: (
        g.reason.suit in {c.suit for c in g.cards}
        and g.reason.suit not in {c.suit for c in g.view.hand if c not in g.cards}
    ),
    "only_card": lambda g: g.view.legal == g.cards,
    "shoots_moon": shoots_moon,
    "shoots_pairs_moon": shoots_moon,
    "keeps_moon_alive": keeps_moon_alive,
    "keeps_pairs_moon_alive": keeps_moon_alive,
    "stops_moon": stops_moon,
    "stops_pairs_moon": stops_moon,
    "plays_for_sun": lambda g: g.view.rules.shoot_the_sun and g.has_every_trick_and_point(True),
    "plays_against_sun": lambda g: g.has_every_trick_and_point(False),
    "jack_to_partner": lambda g: g.card == "JD" and g.takers() <= g.ours - {g.view.seat},
    "spares_partner": lambda g: (
        g.partner_is_ahead and not g.card.points and not g.ahead and points_of(g.view.legal)
    ),
    "partners_trick": lambda g: g.partner_is_ahead and g.takers() <= g.ours,
    "takes_jack": lambda g: (
        g.view.rules.jack_of_diamonds and "JD" in [*g.table, g.card] and g.takers() == {g.view.seat}
    ),
    "gives_queen": lambda g: (
        g.card == "QS" and g.view.seat not in g.takers() and not g.partner_is_ahead
    ),
    "sheds_high_spade": lambda g: g.discards and g.card in ("KS", "AS") and "QS" in g.out,
    "stays_under": lambda g: g.follows and g.card < g.reason.card == max(g.of_suit(g.table)),
    "stays_below_queen": lambda g: (
        g.follows and "2S" <= g.card < "QS" and "QS" in g.out and len(g.table) < g.size - 1
    ),
    "first_trick_is_safe": lambda g: (
        len(g.view.hand) == g.view.rules.tricks
        and not g.view.rules.points_on_first_trick
        and g.card == max(c for c in g.view.hand if c.suit == "C")
    ),
    "takes_no_points": lambda g: len(g.table) == g.size - 1 and g.ahead and not g.at_stake,
    "gives_heart": lambda g: g.discards and g.card.suit == "H" and not g.partner_is_ahead,
    "sheds_high_card": lambda g: g.discards and g.rivals[0] > g.rivals[1],
    "sheds_early": lambda g: (
        g.rivals[0] > g.rivals[1]
        and sum(g.rivals) >= 2 * (g.size - 1)
        and not g.at_stake
        and g.reason.suit == g.card.suit
        and g.nobody_to_come_has_shown_void()
    ),
    "hunts_queen": lambda g: not g.table and "2S" <= g.card < "QS" and "QS" in g.out,
    "gives_up_lead": lambda g: not g.table and g.view.seat not in g.takers(),
    "leads_low": lambda g: not g.table and g.rivals[0] < g.rivals[1],
    "may_be_overtaken": lambda g: (
        g.follows and g.ahead and g.rivals[1] and len(g.table) < g.size - 1
    ),
    "cannot_duck": lambda g: (
        g.follows and min(g.view.legal) > max(g.of_suit(g.table)) and g.card == max(g.view.legal)
    ),
    "takes_the_lead": lambda g: g.takers() == {g.view.seat} and len(g.view.hand) > 1,
    "sheds_highest": lambda g: (
        min(g.of_suit(g.view.hand))
        < g.card
        == max(c for c in g.view.hand if c.suit == g.reason.suit)
    ),
    "keeps_low_card": lambda g: g.card > g.reason.card == min(g.of_suit(g.view.hand)),
    "cannot_take": lambda g: g.view.seat not in g.takers(),
    "coach_choice": lambda g: g.reason == ("coach_choice", None, None),
}


@cache
def positions_by_reason():
    """Every legal card and some passes, in deals that are ordinary, lopsided or house-ruled."""
    dice, found = Random(1), {code: [] for code in get_args(ReasonCode)}
    for number in range(DEALS):
        rules = Rules(
            jack_of_diamonds=number % 7 < 4,
            points_on_first_trick=number % 5 == 0,
            shoot_the_sun=number % 5 < 3,
            **list(SHAPES.values())[number % len(SHAPES)],
        )
        deck, size = dice.sample(rules.deck, len(rules.deck)), rules.tricks
        levels = dice.choices(["random", "easy", "casual"], k=rules.players)
        players = [bots.load(level, number) for level in levels]
        if number % 3 == 0:
            deck.sort(key=lambda card: -card.rank - dice.gauss(0, 2))
            deck[size:] = dice.sample(deck[size:], len(deck) - size)
            players[0] = Shooter()
        hands = [deck[size * seat : size * (seat + 1)] for seat in rules.seats]
        deal = Deal(hands, dice.choice(rules.directions), rules) if number != 1 else moon_made()
        for view in decisions(deal, players):
            passes = (tuple(sorted(dice.sample(view.hand, 3))) for _ in range(4))
            for cards in passes if view.is_passing else zip(view.legal):
                reason = explain(view, cards)
                found[reason.code].append((deal, view, cards, reason))
    return found


def rewound(deal, view):
    earlier = Deal(deal.dealt, deal.direction, deal.rules)
    for seat in deal.rules.seats if view.received else ():
        earlier.pass_cards(seat, deal.passes[seat])
    for seat, card in view.plays:
        earlier.play(seat, card)
    return earlier


@pytest.mark.parametrize("code", get_args(ReasonCode))
def test_a_reason_is_true_wherever_it_is_given(code):
    positions = positions_by_reason()[code]
    assert len(positions) >= 5
    for deal, view, cards, reason in islice(positions, 0, None, len(positions) // 100 + 1):
        assert CLAIMS[code](Given(rewound(deal, view), view, cards, reason)), (view, cards)


def test_a_sensible_move_nearly_always_has_a_reason():
    casual = bots.load("casual")
    views = [view for _, view, _, _ in positions_by_reason()["coach_choice"] if view.plays]
    unexplained = {v for v in views if explain(v, [casual.choose_card(v)]).code == "coach_choice"}
    assert len(unexplained) < 0.02 * DEALS * 52


def test_an_illegal_move_has_no_reason():
    view = positions_by_reason()["only_card"][0][1]
    with pytest.raises(ValueError, match="not a legal move"):
        explain(view, [card for card in view.hand if card not in view.legal][:1])
