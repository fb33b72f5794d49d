import random

import numpy as np
import pytest

from hearts import Deal, Game, Rules, bots
from hearts.lab.arena.duplicate import Match
from hearts.lab.arena.luck import effects_of, luck_of_passes
from hearts.lab.arena.results import Estimate, luck_of
from hearts.lab.arena.runner import run_match


def passed(hands, direction, choose, rules=None):
    deal = Deal(hands, direction, rules or Rules())
    for seat in range(4):
        deal.pass_cards(seat, choose(deal.view(seat)))
    return deal


def lowest_cards(view):
    return sorted(view.hand, key=lambda card: card.rank)[:3]


def test_a_bad_pass_counts_as_bad_play_and_not_as_bad_luck():
    harm, luck = [], []
    for number in range(50):
        deal = passed(Game(seed=number).next_deal().dealt, "left", lowest_cards)
        effects = effects_of(list(enumerate(deal.passes)), deal, np.random.default_rng(number))
        own = np.mean([effects[seat, :, seat] for seat in range(4)], axis=0)
        harm.append(own[0])
        luck.append(own[0] - own[1:].mean())
    harm, luck = Estimate.of(harm), Estimate.of(luck)
    assert abs(luck.mean) < 3 * luck.standard_error < harm.mean / 2


def test_luck_averages_zero_for_one_hand_and_pass_whatever_lies_elsewhere():
    rng, usual = random.Random(0), bots.load("strong")
    own, *others = Game(seed=1).next_deal().dealt
    hidden, lucks = [card for hand in others for card in hand], []
    for number in range(50):
        rng.shuffle(hidden)
        hands = [own, hidden[:13], hidden[13:26], hidden[26:]]
        deal = passed(hands, "right", lambda v: usual.choose_pass(v) if v.seat else lowest_cards(v))
        lucks.append(luck_of_passes([deal], [number])[0][0])
    luck = Estimate.of(lucks)
    assert abs(luck.mean) < 3 * luck.standard_error


def test_passing_the_queen_to_a_hand_with_no_other_spade_is_their_bad_luck():
    suits = {suit: [rank + suit for rank in "23456789TJQKA"] for suit in "CDHS"}
    spades, rest = suits["S"], suits["C"] + suits["D"] + suits["H"]
    rest = random.Random(1).sample(rest, len(rest))
    holder = spades[:4] + spades[10:] + rest[:6]
    bare, guarded = rest[6:19], spades[4:10] + rest[19:26]

    def luck_of_receiver(receiver, other):
        def choose(view):
            return lowest_cards(view) if view.seat else spades[10:]

        deal = passed([holder, receiver, other, rest[26:]], "left", choose)
        effects = effects_of([(0, deal.passes[0])], deal, np.random.default_rng(0))
        return effects[0, 0, 1] - effects[0, 1:, 1].mean()

    assert luck_of_receiver(bare, guarded) > luck_of_receiver(guarded, bare) + 1


def test_subtracting_the_luck_changes_no_move_and_adds_up():
    rules = Rules(jack_of_diamonds=True)
    plain = run_match(Match(("casual", "easy"), 4, rules=rules), jobs=1)
    less = run_match(Match(("casual", "easy"), 4, rules=rules, subtract_luck=True), jobs=1)
    assert [luck_of(*sides) != 0 for sides in less.outcomes] == [True, True, True, False]
    report = less.to_dict()
    assert report["margin"]["mean"] + report["luck"]["mean"] == pytest.approx(plain.margin.mean)
    first, second = (bot["points_a_deal"] for bot in report["bots"])
    assert second - first == pytest.approx(report["margin"]["mean"])
