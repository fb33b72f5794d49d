from itertools import islice

from hypothesis import given, settings
from hypothesis import strategies as st

from hearts import Deal, bots
from hearts.coach.hints import hint
from hearts.coach.lesson import OPPONENTS, SEAT, Step, lesson_deal, needs_hint, step
from hearts.coach.review import decisions_of, review_decision
from hearts.engine.cards import DECK
from support.bot_cases import decisions, ordinary_decisions

SUBJECTS = [
    {"pass"},
    {"first_trick"},
    {"follow_suit", "discard", "lead"},
    {"hearts_not_broken", "break_hearts", "about_hearts"},
    {"give_queen", "avoid_queen", "about_queen"},
    {"stop_moon", "about_moon"},
]


def quick_step(view):
    return step(view, hint(view, 0).cards)


class Learner:
    """Follows the suggestions, except at the turns (0 is the pass) where it plays at random."""

    def __init__(self, strays=(), seed=0):
        self.strays, self.whim = strays, bots.load("random", seed)

    def choose_pass(self, view):
        return self.whim.choose_pass(view) if 0 in self.strays else quick_step(view).cards

    def choose_card(self, view):
        strays = 14 - len(view.hand) in self.strays
        return self.whim.choose_card(view) if strays else quick_step(view).cards[0]


def take_lesson(learner):
    deal = lesson_deal()
    players = [learner if seat == SEAT else bots.load(OPPONENTS) for seat in range(4)]
    return deal, [view for view in decisions(deal, players) if view.seat == SEAT]


def assert_true(view):
    code, cards, reason, suit = quick_step(view)
    table, card = [play.card for play in view.trick], cards[0]
    holds_suit = any(held.suit == suit for held in view.hand)
    assert set(cards) <= set(view.legal)
    assert suit == (table[0].suit if table else None)
    assert {
        "pass": view.is_passing and len(cards) == 3,
        "first_trick": len(view.plays) < 4,
        "follow_suit": holds_suit,
        "discard": table and not holds_suit,
        "lead": not table,
        "hearts_not_broken": not table and {c.suit for c in {*view.hand} - {*view.legal}} == {"H"},
        "break_hearts": card.suit == "H" and all(play.card.suit != "H" for play in view.plays),
        "give_queen": reason.code == "gives_queen",
        "avoid_queen": "QS" in table
        and (card.suit != suit or any(c.suit == suit and c > card for c in table)),
        "stop_moon": reason.code == "stops_moon",
        "about_queen": True,
        "about_hearts": True,
        "about_moon": True,
    }[code], (code, view)
    return code


def test_following_the_suggestions_meets_every_subject_in_play():
    deal, turns = take_lesson(Learner())
    assert [step(view).code for view in turns[:10]] == [
        *["pass", "first_trick", "follow_suit", "hearts_not_broken", "give_queen"],
        *["break_hearts", "follow_suit", "discard", "stop_moon", "follow_suit"],
    ]
    assert deal.scores[SEAT] == 0
    assert step(deal.view(SEAT)) == Step("done")


def test_the_review_of_a_lesson_that_was_followed_faults_nothing():
    deal, _ = take_lesson(Learner())
    for view, move in decisions_of(deal, SEAT):
        decision = review_decision(view, move)
        assert not needs_hint(view)
        assert decision["cost"] < 1  # From there on, the page would call it unclear at best.
        assert decision["loss"] < 1
        assert decision["best_for_game"] in (None, list(move))
        if step(view).code == "stop_moon":
            assert decision["advice"] == list(move)


def test_off_the_set_course_the_guide_suggests_the_hint():
    _, turns = take_lesson(Learner({0}))
    for view in turns[1::4]:
        assert needs_hint(view)
        assert (step(view).cards, step(view).reason) == hint(view)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.sets(st.integers(0, 13), min_size=1), st.integers(0, 1000))
def test_whatever_the_learner_plays_each_step_is_true_and_each_subject_comes_up(strays, seed):
    _, turns = take_lesson(Learner(strays, seed))
    codes = set(map(assert_true, turns))
    assert all(codes & subject for subject in SUBJECTS)


def test_steps_are_true_in_other_deals_too():
    codes = {assert_true(view) for _, view in islice(ordinary_decisions(4), 600)}
    assert "avoid_queen" in codes


def test_the_learner_waits_for_the_others_to_pass():
    deal = lesson_deal()
    deal.pass_cards(SEAT, step(deal.view(SEAT)).cards)
    assert step(deal.view(SEAT)) == Step("wait")


def test_a_moon_is_pointed_out_at_the_end():
    deal = Deal([DECK[start : start + 13] for start in (0, 13, 26, 39)], "none")
    list(decisions(deal, [bots.load("casual")] * 4))
    assert step(deal.view(1)) == Step("moon_shot")
