import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts import Deal, IllegalMove, Rules, View
from hearts.engine.cards import DECK
from hearts.engine.rules import DIRECTIONS
from hearts.engine.tricks import score
from support.deals import (
    hands_with,
    house_rules,
    lopsided,
    play_out,
    position,
    random_step,
    shuffled,
    swap,
)

HEARTS = [card for card in DECK if card.suit == "H"]
TWELVE_HEARTS = " ".join(HEARTS[:12])
ELEVEN_HEARTS = " ".join(HEARTS[:11])


def views(deal):
    return [deal.view(seat) for seat in range(4)]


def refusal(deal, move, *args):
    before = views(deal)
    with pytest.raises(IllegalMove) as illegal:
        move(*args)
    assert views(deal) == before
    return illegal.value.code


def test_the_two_of_clubs_leads_when_there_is_no_pass():
    deal = position("", "", "2C 3C")
    assert (deal.turn, deal.legal_cards(2), deal.legal_cards(0)) == (2, ("2C",), ())
    assert refusal(deal, deal.play, 2, "3C") == "must_lead_two_of_clubs"


@pytest.mark.parametrize(("direction", "holder"), [("left", 1), ("right", 3), ("across", 2)])
def test_a_passed_two_of_clubs_is_led_by_who_receives_it(direction, holder):
    deal = Deal(hands_with("2C"), direction)
    for seat in (3, 0, 2):
        deal.pass_cards(seat, deal.legal_cards(seat)[:3])
        assert deal.turn is None
        assert not any(view.received for view in views(deal))
    deal.pass_cards(1, deal.legal_cards(1)[:3])
    assert deal.turn == holder
    assert deal.view(holder).received == deal.view(0).passed == ("2C", "3C", "4C")


@pytest.mark.parametrize(
    ("cards", "code"),
    [
        ("2C 2C 3C", "pass_three_cards"),
        ("2C 3C", "pass_three_cards"),
        ("2C 3C 4C 5C", "pass_three_cards"),
        ("2C 3C QS", "card_not_held"),
    ],
)
def test_a_bad_pass_is_refused_by_name(cards, code):
    deal = Deal(hands_with())
    assert refusal(deal, deal.pass_cards, 0, cards.split()) == code


def test_moves_out_of_their_time_are_refused():
    deal = Deal(hands_with())
    deal.pass_cards(0, ["2c", "3c", "10c"])
    assert refusal(deal, deal.pass_cards, 0, ["5C", "6C", "7C"]) == "already_decided"
    assert refusal(deal, deal.play, 1, "2D") == "not_your_turn"
    deal = position()
    assert refusal(deal, deal.pass_cards, 0, ["5C", "6C", "7C"]) == "not_your_turn"
    assert refusal(deal, deal.play, 1, "2D") == "not_your_turn"
    assert refusal(deal, deal.play, 0, "QS") == "card_not_held"


def test_suit_must_be_followed():
    deal = position("2C", "AC KC 2D", plays="2C")
    assert deal.legal_cards(1) == ("KC", "AC")
    assert refusal(deal, deal.play, 1, "2D") == "must_follow_suit"


def test_only_the_diamond_is_legal_on_the_first_trick():
    deal = position("2C", f"{ELEVEN_HEARTS} QS 5D", plays="2C")
    assert deal.legal_cards(1) == ("5D",)
    assert refusal(deal, deal.play, 1, "QS") == "no_points_on_first_trick"


def test_a_house_rule_allows_points_on_the_first_trick():
    deal = position("2C", f"{ELEVEN_HEARTS} QS 5D", plays="2C", points_on_first_trick=True)
    assert len(deal.legal_cards(1)) == 13


def test_a_hand_of_penalty_cards_is_exempt_and_its_heart_breaks_hearts():
    deal = position("2C", f"{TWELVE_HEARTS} QS", "AC AH", plays="2C")
    assert len(deal.legal_cards(1)) == 13
    for card in ("2H", "AC", "2S"):
        deal.play(deal.turn, card)
    assert "AH" in deal.legal_cards(2)


def test_a_leader_with_only_penalty_cards_may_lead_either():
    deal = position("2C", f"{ELEVEN_HEARTS} QS AC", plays="2C AC 3D 2S")
    assert len(deal.legal_cards(1)) == 12


@pytest.mark.parametrize(("house_rule", "legal"), [(False, 1), (True, 11)])
def test_the_queen_breaks_hearts_only_by_house_rule(house_rule, legal):
    ten_hearts = " ".join(HEARTS[:10])
    known = ("2C", f"{ten_hearts} AC KC QC", "QS 2S 3S 4S 5S 6S 7S 8S 9S TS JS KS AS", "")
    deal = position(*known, plays="2C AC 2S 5D KC QS 6D 3C", queen_breaks_hearts=house_rule)
    assert len(deal.legal_cards(1)) == legal
    if not house_rule:
        assert refusal(deal, deal.play, 1, "2H") == "hearts_not_broken"


@pytest.mark.parametrize(
    ("taken", "rules", "scores"),
    [
        ([[*HEARTS, "QS"], [], [], []], {}, (0, 26, 26, 26)),
        ([[*HEARTS[:3], "QS"], HEARTS[3:], [], []], {}, (16, 10, 0, 0)),
        ([[*HEARTS[1:], "QS"], HEARTS[:1], [], []], {}, (25, 1, 0, 0)),
        ([[*HEARTS, "QS"], ["JD"], [], []], {"moon": "subtract"}, (-26, 0, 0, 0)),
        ([[*HEARTS, "QS"], ["JD"], [], []], {"jack_of_diamonds": True}, (0, 16, 26, 26)),
        ([[*HEARTS, "QS", "JD"], [], [], []], {"jack_of_diamonds": True}, (-10, 26, 26, 26)),
        ([HEARTS, ["QS", "JD"], [], []], {"jack_of_diamonds": True}, (13, 3, 0, 0)),
    ],
)
def test_scores(taken, rules, scores):
    cards = [[card for card in DECK if card in own] for own in taken]
    assert score(cards, Rules(**rules)) == scores


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        (hands_with()[:3], "four hands, not 3"),
        ([hand[:12] for hand in hands_with()], "seat 0 has 12 cards"),
        ([hands_with()[0]] * 4, "2C is dealt more than once"),
    ],
)
def test_bad_hands_are_refused_by_name(hands, cause):
    with pytest.raises(ValueError, match=cause):
        Deal(hands)


@pytest.mark.parametrize("seat", [-1, 4, "0", None])
def test_a_seat_outside_the_table_sees_nothing(seat):
    with pytest.raises(ValueError, match="a seat is"):
        position().view(seat)


seeds, directions = st.integers(0, 2**32), st.sampled_from(DIRECTIONS)


@given(seeds, directions, house_rules)
def test_cards_and_points_are_conserved(seed, direction, rules):
    rng = random.Random(seed)
    deal = Deal(rng.choice([shuffled, lopsided])(rng), direction, rules)
    while not deal.is_over:
        random_step(deal, rng)
        passing = deal.passes if deal.is_passing else ()
        trick = [play.card for play in deal.view(0).trick]
        everywhere = [*deal.hands, *deal.taken, *passing, trick]
        assert sorted(card for cards in everywhere for card in cards) == list(DECK)
    moon = 78 if rules.moon == "add" else -26
    assert sum(deal.scores) + 10 * rules.jack_of_diamonds in (26, moon)


@given(seeds, directions, st.integers(0, 3), st.integers(0, 44))
def test_a_view_does_not_change_when_hidden_cards_are_swapped(seed, direction, seat, steps):
    rng = random.Random(seed)
    deal = Deal(shuffled(rng), direction)
    for _ in range(steps):
        random_step(deal, rng)
    view = deal.view(seat)
    hidden = {card for other in range(4) if other != seat for card in deal.hands[other]}
    hidden = sorted(hidden - {*view.passed, "2C"})
    # Within a suit, so that every play so far stays legal; the Q♠ has rules of its own.
    pairs = [
        (a, b) for a in hidden for b in hidden if a < b and (a.suit, a.points) == (b.suit, b.points)
    ]
    one, other = rng.choice(pairs)
    twin = Deal([swap(hand, one, other) for hand in deal.dealt], direction)
    for passer, cards in enumerate(deal.passes):
        if cards:
            twin.pass_cards(passer, swap(cards, one, other))
    for play in deal.plays:
        twin.play(*play)
    assert twin.view(seat) == view


@given(seeds, directions, house_rules, st.integers(0, 3))
def test_a_view_can_be_rebuilt_from_what_the_seat_saw(seed, direction, rules, seat):
    rng = random.Random(seed)
    deal = Deal(lopsided(rng), direction, rules, totals=(1, 2, 3, 4))
    while not deal.is_over:
        random_step(deal, rng)
        view = deal.view(seat)
        seen = (deal.dealt[seat], view.passed, view.received, view.plays, view.totals, rules)
        assert View.of(seat, direction, *seen) == view


def test_a_finished_deal_takes_no_moves():
    deal = play_out(position(), random.Random(0))
    assert (deal.turn, deal.legal_cards(0)) == (None, ())
    assert refusal(deal, deal.play, 0, "2C") == "not_your_turn"
