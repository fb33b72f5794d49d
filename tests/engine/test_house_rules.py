"""Worked examples for three, five, partners, the sun, no hold and the moon that never loses."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts import Card, Deal, Game, IllegalMove, Record, RecordError, Rules, View
from hearts.engine.cards import DECK, parse_cards
from hearts.engine.record import Shuffle
from hearts.engine.settlement import place_worths, places, worth
from hearts.engine.shuffle import commitment, shuffled_hands
from hearts.engine.tricks import moon_shooter, score
from hearts.engine.verification import verify
from hearts.engine.view import position_line
from hearts.lab.arena.protocol import read_request
from support.deals import every_rule, hands_with, lopsided, play_out, position, random_step

THREE, FIVE, PARTNERS = Rules(players=3), Rules(players=5), Rules(partners=True)
HEARTS = " ".join(card for card in DECK if card.suit == "H")
MOON = f"{HEARTS} QS"


def scored(*taken, totals=None, **rules):
    return score([parse_cards(cards) for cards in taken], Rules(**rules), totals)


@pytest.mark.parametrize(
    ("rules", "left_out", "tricks", "opening"),
    [(THREE, {"2D"}, 17, "2C"), (Rules(), set(), 13, "2C"), (FIVE, {"2C", "2D"}, 10, "3C")],
)
def test_the_deck_and_the_opening_lead(rules, left_out, tricks, opening):
    deal = Game(rules, seed=1).next_deal(direction="none")
    assert {*DECK} - {card for hand in deal.hands for card in hand} == left_out
    assert [len(hand) for hand in deal.hands] == [tricks] * rules.players
    assert deal.legal_cards(deal.turn) == (opening,)
    with pytest.raises(IllegalMove, match=f"starts with the {opening}") as refused:
        deal.play(deal.turn, deal.hands[deal.turn][-1])
    assert refused.value.code == "must_lead_two_of_clubs"


@pytest.mark.parametrize(
    ("players", "cycle"),
    [(3, "left right"), (4, "left right across"), (5, "left right second_left second_right")],
)
@pytest.mark.parametrize(("passing", "hold"), [("cycle", ["none"]), ("no_hold", [])])
def test_the_pass_cycle(players, cycle, passing, hold):
    twice, rules = (cycle.split() + hold) * 2, Rules(players=players, passing=passing)
    assert [rules.direction(number + 1) for number in range(len(twice))] == twice


@pytest.mark.parametrize(
    ("rules", "direction", "receiver"),
    [(THREE, "left", 1), (THREE, "right", 2), (FIVE, "left", 1), (FIVE, "right", 4),
     (FIVE, "second_left", 2), (FIVE, "second_right", 3)],
)  # fmt: skip
def test_who_gets_the_first_seats_pass(rules, direction, receiver):
    deal = Deal(hands_with("QS KS AS", rules=rules), direction, rules)
    for seat in rules.seats:
        deal.pass_cards(seat, deal.hands[seat][-3:])
    assert deal.received(receiver) == ("QS", "KS", "AS") == deal.hands[receiver][-3:]


def test_the_fifth_card_is_still_on_the_first_trick_and_takes_it_if_highest():
    no_clubs = "QS 2H 3H 4H 5H 6H 7H 8H 9H AD"
    deal = position("3C", "4C", "5C", "6C", no_clubs, plays="3C 4C 5C 6C", players=5)
    assert deal.legal_cards(4) == ("AD",)
    deal = position("3C", "4C", "5C", "6C", "AC", plays="3C 4C 5C 6C AC", players=5)
    assert (deal.turn, len(deal.taken[4])) == (4, 5)


def test_the_fourth_card_among_three_leads_the_second_trick():
    deal = position("2C", "AC 2H", "3C", plays="2C AC 3C", players=3)
    assert (deal.turn, deal.barred_by) == (1, "hearts_not_broken")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rules(partners=True, players=3), "partners needs four players, not 3"),
        (lambda: Rules(players=6), "players must be a whole number from 3 to 5"),
        (lambda: Deal(hands_with(), rules=THREE), "needs three hands, not 4"),
        (lambda: Deal(hands_with("2D", rules=FIVE), rules=FIVE), "2D is not in the deck for five"),
        (lambda: Game(THREE).next_deal(direction="across"), "one of left, right, none"),
        (lambda: Game().next_deal(direction="second_left"), "one of left, right, across, none"),
        (lambda: Game(FIVE, totals=(0, 0, 0, 0)), "totals are five whole numbers"),
        (lambda: Game(PARTNERS, totals=(5, 9, 6, 9)), "partners share a total"),
        (lambda: Game(THREE).next_deal().view(3), "a seat is 0, 1 or 2"),
        (lambda: View.of(0, "left", DECK[:10], rules=FIVE), "2C is not in the deck"),
    ],
)
def test_what_cannot_be_is_refused_with_the_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_a_moon_at_each_size():
    assert scored("", MOON, "", players=3) == (26, 0, 26)
    assert scored("", "", "", "", MOON, players=5) == (26, 26, 26, 26, 0)


def test_partners_score_together_and_shoot_together():
    assert scored("QS", "2H 3H", "4H", "JD", partners=True) == (14, 2, 14, 2)
    assert scored("QS", "2H", "", "JD", partners=True, jack_of_diamonds=True) == (13, -9, 13, -9)
    assert scored("", HEARTS, "", "QS", partners=True) == (26, 0, 26, 0)
    assert scored("", HEARTS, "", "QS", partners=True, moon="subtract") == (0, -26, 0, -26)
    assert scored(HEARTS, "QS", "", "", partners=True) == (13, 13, 13, 13)
    assert moon_shooter([(), parse_cards(HEARTS), (), (Card("QS"),)], PARTNERS) == 3


@pytest.mark.parametrize(("totals", "winners"), [((100, 40) * 2, (1, 3)), ((100,) * 4, ())])
def test_a_tie_is_one_between_the_pairs(totals, winners):
    assert Game(Rules(partners=True, play_off_ties=True), totals=totals).winners == winners


def test_the_sun_needs_every_trick():
    assert scored(DECK, "", "", "", shoot_the_sun=True) == (0, 52, 52, 52)
    assert scored(DECK, "", "", "") == (0, 26, 26, 26)
    assert scored(DECK[4:], DECK[:4], "", "", shoot_the_sun=True) == (0, 26, 26, 26)
    assert scored(DECK, "", "", "", shoot_the_sun=True, moon="subtract") == (-52, 0, 0, 0)
    assert scored(DECK, "", "", "", shoot_the_sun=True, jack_of_diamonds=True) == (-10, 52, 52, 52)
    assert scored(THREE.deck, "", "", shoot_the_sun=True, players=3) == (0, 52, 52)
    assert scored(DECK[4:], "", DECK[:4], "", shoot_the_sun=True, partners=True) == (0, 52, 0, 52)


@pytest.mark.parametrize(
    ("totals", "rules", "scores"),
    [
        ((60, 73, 10, 10), {}, (0, 26, 26, 26)),  # 99 does not end the game.
        ((60, 74, 10, 50), {}, (-26, 0, 0, 0)),  # 100 does, and 36 beats 60.
        ((36, 74, 10, 50), {}, (0, 26, 26, 26)),  # A shared win is no loss.
        ((35, 74, 10, 50), {}, (0, 26, 26, 26)),
        ((60, 74, 10, 10), {"play_off_ties": True}, (0, 26, 26, 26)),  # The tie plays on.
        ((30, 74, 10, 50), {"jack_of_diamonds": True}, (-26, 0, -10, 0)),  # 10 + 26 - 10 < 30.
        ((99, 73, 50, 50), {"target": 99}, (-26, 0, 0, 0)),
    ],
)
def test_a_moon_subtracts_only_when_adding_would_lose(totals, rules, scores):
    assert scored(MOON, "", "JD", "", totals=totals, moon="add_unless_losing", **rules) == scores


def test_a_game_scores_a_losing_sun_by_its_totals():
    rules = Rules(moon="add_unless_losing", shoot_the_sun=True)
    game = Game(rules, totals=(70, 48, 10, 10))
    play_out(game.next_deal(hands_with(), "none"), random.Random(0))  # Seat 0 has every club.
    assert (game.totals, game.is_over) == ((18, 48, 10, 10), False)


def test_what_the_places_are_worth():
    assert [place_worths(rules) for rules in (THREE, Rules(), FIVE, PARTNERS)] == [
        (3, 0, -3),
        (3, 1, -1, -3),
        (3, 1.5, 0, -1.5, -3),
        (2, -2),
    ]
    assert worth((9, 9, 50, 70, 100), FIVE) == (2.25, 2.25, 0, -1.5, -3)
    assert places((100, 40, 100, 40), PARTNERS) == (2, 1, 2, 1)
    assert worth((100, 40, 100, 40), PARTNERS) == (-2, 2, -2, 2)
    assert worth((104,) * 4, PARTNERS) == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("rules", "version"),
    [({}, 1), ({"moon": "subtract"}, 1), ({"players": 3}, 2), ({"passing": "no_hold"}, 2),
     ({"moon": "add_unless_losing"}, 2), ({"partners": True}, 2), ({"shoot_the_sun": True}, 2)],
)  # fmt: skip
def test_a_record_is_version_1_unless_that_would_misread_it(rules, version):
    assert Record(Game(Rules(**rules))).to_dict()["version"] == version


@pytest.mark.parametrize("players", [3, 5])
def test_the_shuffle_is_checked_at_each_size(players):
    rules, randomness = Rules(players=players, target=1), ("abc",) + ("",) * (players - 1)
    game = Game(rules)
    play_out(game.next_deal(shuffled_hands("s", randomness, 1, rules)), random.Random(0))
    assert verify(Record(game, (), Shuffle(commitment("s"), randomness, "s")), None, "abc")
    for cheat, cause in [
        ((*randomness, ""), "its randomness is not"),
        (randomness[::-1], "deal 1"),
    ]:
        with pytest.raises(RecordError, match=cause):
            verify(Record(game, (), Shuffle(commitment("s"), cheat, "s")))


@settings(max_examples=40)
@given(every_rule, st.integers(0, 999))
def test_under_any_rules_every_position_and_the_record_read_back(rules, seed):
    rng, game = random.Random(seed), Game(rules)
    deal = game.next_deal(lopsided(rng, rules), rng.choice(rules.directions))
    while not deal.is_over:
        view = next(deal.view(seat) for seat in rules.seats if deal.legal_cards(seat))
        assert read_request(position_line(view)) == view
        assert (view.taken, len(view.trick)) == (deal.taken, len(deal.plays) % rules.players)
        random_step(deal, rng)
    assert sorted(card for cards in deal.taken for card in cards) == list(rules.deck)
    assert Record.from_json(Record(game).to_json()).game.totals == deal.scores
