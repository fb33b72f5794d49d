"""Each fact that an explanation can state is checked against the whole deal, hidden cards too."""

from functools import cache
from itertools import combinations, islice, permutations, product
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts import Card, Deal, Rules, bots
from hearts.bots.analysis import analyse
from hearts.bots.facts import Facts
from hearts.coach import clues
from hearts.coach.chances import chances
from hearts.coach.explanations import THEMES, explanation
from hearts.coach.hints import explained_hint, hint
from hearts.lab.arena.protocol import read_request
from hearts.web.clue_words import CLUES, CONSEQUENCES, OF_PAIRS
from hearts.web.explaining import explanation_text, seat_names, theme_name
from support.bot_cases import Shooter, decisions, with_hidden_cards_swapped
from support.deals import SHAPES, lopsided, moon_made, position, random_totals, shuffled

NAMES = ("Ana", "Bea", "Cy", "<b>d%s</b>", "Eva")
QS, JD = Card("QS"), Card("JD")


def positions(seed, shape):
    rng = Random(seed)
    rules = Rules(
        jack_of_diamonds=seed % 3 == 0,
        points_on_first_trick=seed % 5 == 0,
        shoot_the_sun=seed % 14 == 7,
        moon="add_unless_losing" if seed % 6 == 1 else "add",
        **SHAPES[shape],
    )
    totals = random_totals(rng, rules) if seed % 2 else None
    hands = (shuffled if seed % 4 else lopsided)(rng, rules)
    deal = Deal(hands, rules.direction(1 + seed // 2), rules, totals)
    players = [bots.load(rng.choice(["random", "easy", "casual"]), seed) for _ in rules.seats]
    if seed % 7 == 0:
        players[0] = Shooter()
    for view in decisions(deal, players):
        if len(view.legal) > 1:
            yield deal, view


class Truth:
    """What is so, from the open hands. `b` is the best move and `o` the other."""

    def __init__(self, deal, view, b, o):
        self.view, self.b, self.o, self.me, self.hand = view, b, o, view.seat, view.hand
        self.hands = deal.dealt if view.is_passing else deal.hands
        self.out = [c for hand in self.hands for c in hand if c not in view.hand]
        self.table = [play.card for play in view.trick]
        self.size = size = len(self.hands)
        self.side, self.piles = view.rules.side, deal.taken
        self.later = [(view.seat + step) % size for step in range(1, size - len(self.table))]
        self.taken = [sum(c.points for c in cards) for cards in deal.taken]
        self.partner = next((seat for seat in self.side(self.me) if seat != self.me), None)
        self.points = sum(c.points for c in self.table)
        self.low_spades = [c for c in self.hand if c.suit == "S" and c < QS]
        self.receiver = (view.seat + view.rules.pass_offset(view.direction)) % size
        led = [play for play in view.trick if play.card.suit == self.table[0].suit]
        self.top = max(led, key=lambda play: play.card.rank, default=None)

    def suit(self, suit, cards=None):
        return [c for c in (self.out if cards is None else cards) if c.suit == suit]

    def above(self, card, cards=None):
        return sum(c > card for c in self.suit(card.suit, cards))

    def below(self, card, cards=None):
        return sum(c < card for c in self.suit(card.suit, cards))

    def ahead(self, card):
        return not self.top or (card.suit == self.top.card.suit and card > self.top.card)

    def wins(self, card):
        return self.ahead(card) and not any(self.above(card, self.hands[s]) for s in self.later)

    def under(self, f):
        return f.second == self.top.card and f.card.suit == f.second.suit and f.card < f.second

    def alone_has(self, seat, count):
        return sum(self.taken[s] for s in self.side(seat)) == sum(self.taken) == count > 0

    def has_every_trick(self, seat):
        return sum(len(self.piles[s]) for s in self.side(seat)) == sum(map(len, self.piles)) > 0

    def is_rival(self, seat):
        return seat not in self.side(self.me)

    def partner_ahead(self):
        return self.top is not None and self.top.seat == self.partner

    def partner_wins(self):
        above = (self.above(self.top.card, self.hands[seat]) for seat in self.later)
        return self.partner_ahead() and not any(above)

    def passed_queen_across(self):
        return QS in self.view.passed and self.receiver == self.partner and QS in self.out

    def showed_out(self, seat, suit, trick):
        plays = self.view.plays[self.size * (trick - 1) : self.size * trick]
        return plays[0].card.suit == suit != dict(plays)[seat].suit

    def has_shown_out(self, seat, suit):
        tricks = len(self.view.plays) // self.size
        return any(self.showed_out(seat, suit, n + 1) for n in range(tricks))

    def beats(self, f):
        return (f.count, f.of) == (self.below(f.card), len(self.suit(f.suit))) and f.count > 0

    def beaten(self, f):
        return (f.count, f.of) == (self.above(f.card), len(self.suit(f.suit))) and f.count > 0

    def is_near_end(self, f):
        totals = self.view.totals
        return (f.count, f.of) == (totals[f.seat], self.view.rules.target) and f.count == max(
            totals
        )

    def jack(self):
        return self.view.rules.jack_of_diamonds


def is_big(card):
    return card.suit == "S" and card >= QS


TRUE = {
    "rival_total": lambda t, f: (f.count, f.of) == (t.view.totals[f.seat], t.view.totals[t.me]),
    "own_end_near": lambda t, f: t.is_near_end(SimpleNamespace(seat=t.me, **vars(f))),
    "end_near_behind": lambda t, f: t.is_near_end(f) and t.view.totals[t.me] > min(t.view.totals),
    "end_near_ahead": lambda t, f: t.is_near_end(f) and t.view.totals[t.me] == min(t.view.totals),
    "many_high": lambda t, f: f.count == sum(c.rank >= 10 for c in t.hand),
    "many_winners": lambda t, f: (
        not any(t.taken) and f.count == sum(not t.above(c) for c in t.hand)
    ),
    "own_points": lambda t, f: t.alone_has(t.me, f.count),
    "rival_has_points": lambda t, f: t.alone_has(f.seat, f.count),
    "moon_open": lambda t, _: not any(t.taken),
    "long_suit": lambda t, f: (f.count, f.card) == (len(s := t.suit(f.suit, t.hand)), max(s)),
    "stopper": lambda t, f: f.card.suit == "H" and not t.above(f.card) and f.card not in t.b,
    "splits_points": lambda t, f: f.seat == t.top.seat and f.card.points and not t.ahead(f.card),
    "takes_points": lambda t, f: t.ahead(f.card) and t.points + f.card.points,
    "feeds_moon": lambda t, f: f.seat == t.top.seat and f.card.points and not t.ahead(f.card),
    "guards_winner": lambda t, f: f.card < f.second and t.above(f.second) and f.second in t.hand,
    "pass_low_heart": lambda t, f: f.card.suit == "H" and f.card.rank <= 10 and f.card in t.b,
    "wins_jack": lambda t, f: t.jack() and f.card.suit == "D" and f.card >= JD,
    "jack_in_trick": lambda t, f: t.jack() and JD in t.table and t.ahead(f.card),
    "jack_wins": lambda t, _: t.jack() and t.b == (JD,) and t.wins(JD),
    "jack_loses": lambda t, _: t.jack() and t.o == (JD,) and not t.ahead(JD),
    "jack_beatable": lambda t, f: t.jack() and JD in t.hand and f.count == t.above(JD) > 0,
    "jack_is_top": lambda t, _: t.jack() and JD in t.hand and not t.above(JD),
    "no_guards": lambda t, f: is_big(f.card) and not t.low_spades,
    "few_guards": lambda t, f: is_big(f.card) and f.count == len(t.low_spades) > 0,
    "well_guarded": lambda t, f: is_big(f.card) and f.count == len(t.low_spades) > 1,
    "keep_low_spade": lambda t, f: f.card in t.low_spades and f.card not in t.b,
    "queen_in_trick": lambda t, f: QS in t.table and t.ahead(f.card),
    "queen_loses": lambda t, _: t.b == (QS,) and not t.ahead(QS),
    "queen_wins": lambda t, _: t.o == (QS,) and t.wins(QS),
    "queen_beatable": lambda t, f: t.o == (QS,) and f.count == t.above(QS) > 0,
    "passed_queen_behind": lambda t, f: (
        QS in t.view.passed and QS in t.hands[f.seat] and f.seat in t.later and t.ahead(f.card)
    ),
    "queen_behind": lambda t, f: QS in t.out and t.later and t.ahead(f.card) and is_big(f.card),
    "passed_queen": lambda t, f: (
        QS in t.view.passed
        and QS in t.hands[f.seat]
        and not (f.seat in t.later and t.ahead(f.card))
    ),
    "shed_big_spade": lambda t, f: QS in t.out and not (t.later and t.ahead(f.card)),
    "spends_guard": lambda t, f: (
        f.card in t.low_spades and f.count == len(t.low_spades) and is_big(f.second)
    ),
    "hunts_queen": lambda t, f: (
        QS in t.out and not t.table and f.card.suit == "S" and not any(map(is_big, t.hand))
    ),
    "pass_empties": lambda t, f: len(t.suit(f.suit, t.hand)) == len(t.suit(f.suit, t.b)) == f.count,
    "no_lower": lambda t, f: t.below(f.card, t.hand) == 0,
    "one_lower": lambda t, f: t.below(f.card, t.hand) == 1,
    "covered": lambda t, f: t.below(f.card, t.hand) == f.count > 1,
    "suit_gone": lambda t, f: not t.suit(f.suit) and not t.table,
    "never_led": lambda t, f: not t.suit(f.suit),
    "void_behind": lambda t, f: (
        f.seat in t.later
        and t.showed_out(f.seat, f.suit, f.count)
        and not t.suit(f.suit, t.hands[f.seat])
        and t.ahead(f.card)
    ),
    "suit_short": lambda t, f: f.count == len(t.suit(f.suit)) and t.later and t.ahead(f.card),
    "suit_fresh": lambda t, f: (
        f.count == len(t.suit(f.suit)) > 1 and not any(t.has_shown_out(s, f.suit) for s in t.later)
    ),
    "top_card": lambda t, f: not t.above(f.card) and t.wins(f.card),
    "sure_to_lose": lambda t, f: not t.below(f.card) and not t.table and not t.wins(f.card),
    "keep_exit": lambda t, f: not t.below(f.card) and t.above(f.card) and f.card not in t.b,
    "no_exit": lambda t, f: (
        t.wins(f.card) and not any(t.above(c) and not t.below(c) for c in t.hand if c != f.card)
    ),
    "empties": lambda t, f: t.suit(f.suit, t.hand) == [f.card],
    "beats_later": Truth.beats,
    "beats_now": Truth.beats,
    "keep_winner": lambda t, f: t.beats(f) and f.card not in t.b,
    "mostly_beaten": Truth.beaten,
    "keep_low": lambda t, f: t.beaten(f) and f.card not in t.b,
    "can_be_overtaken": lambda t, f: t.beaten(f) and t.ahead(f.card) and t.later,
    "both_duck": lambda t, f: t.under(f) and t.o < t.b,
    "both_win": lambda t, _: t.wins(*t.b) and t.wins(*t.o) and t.o < t.b,
    "neither_ducks": lambda t, f: f.second == t.top.card and t.ahead(*t.o) and t.o < t.b,
    "keep_lower": lambda _, f: f.card.suit == f.second.suit and f.card < f.second,
    "free_trick": lambda t, f: not t.later and not t.points + f.card.points,
    "first_trick": lambda t, _: (
        len(t.view.plays) < t.size and not t.view.rules.points_on_first_trick
    ),
    "points_in_trick": lambda t, f: t.under(f) and f.count == t.points > 0,
    "ducks": Truth.under,
    "gives_heart": lambda t, f: f.card.suit == "H" and not t.ahead(f.card),
    "own_tricks": lambda t, _: t.has_every_trick(t.me),
    "rival_has_tricks": lambda t, f: t.has_every_trick(f.seat),
    "pass_to_partner": lambda t, f: t.receiver == t.partner and is_big(f.card) and f.card in t.o,
    "hunts_partner": lambda t, f: (
        t.passed_queen_across() and not t.table and f.card in t.low_spades
    ),
    "partner_void": lambda t, f: not t.table and t.showed_out(t.partner, f.suit, f.count),
    "costs_partner": lambda t, f: t.partner_ahead() and f.card.points and not t.ahead(f.card),
    "spoils_moon": lambda t, f: (
        f.card.points and t.is_rival(t.top.seat) and t.partner not in t.later
    ),
    "jack_to_partner": lambda t, _: t.jack() and t.b == (JD,) and t.partner_wins(),
    "ours_anyway": lambda t, _: t.partner_wins() and t.o < t.b,
    "leaves_to_partner": lambda t, f: t.partner_ahead() and t.under(f),
}
# Each takes the trick so far to be a rival's, or the Q♠ to be in a rival's hand.
NOT_ON_PARTNERS_TRICK = {
    "gives_heart",
    "queen_loses",
    "jack_loses",
    "queen_in_trick",
    "points_in_trick",
    "feeds_moon",
}
NOT_OF_PARTNERS_QUEEN = {"hunts_queen", "queen_behind", "shed_big_spade"}


def check(truth, code, details):
    fact = SimpleNamespace(
        **{key: Card(v) if key in ("card", "second") else v for key, v in details.items()}
    )
    assert TRUE[code](truth, fact), (code, details, truth.b, truth.o, truth.view)
    assert not (code in NOT_ON_PARTNERS_TRICK and truth.partner_ahead())
    assert not (code in NOT_OF_PARTNERS_QUEEN and truth.passed_queen_across())
    assert code != "pass_low_heart" or truth.is_rival(truth.receiver)
    assert "seat" not in details or code == "splits_points" or truth.is_rival(fact.seat)
    if "card" in details:
        assert fact.card in truth.hand
        assert details.get("suit", fact.card.suit) == fact.card.suit


def test_every_clue_is_true_of_the_whole_deal_for_any_two_moves_and_has_words():
    examples = {}
    for seed, shape in product(range(24), SHAPES):
        rng = Random(seed)
        for deal, view in positions(seed, shape):
            facts = Facts(view)
            rival = rng.choice([seat for seat in view.rules.seats if not facts.is_ours(seat)])
            moves = list(combinations(view.legal, 3 if view.is_passing else 1))
            for b, o in permutations(rng.sample(moves, min(len(moves), 3)), 2):
                found = [*clues.of_totals(facts, rival), *clues.of_totals(facts, None)]
                if view.is_passing:
                    found += clues.of_pass(facts, b, o)
                else:
                    found += clues.of_card(facts, *b, *o)
                    found += clues.of_rival_moon(facts, *b, *o, rival)
                truth = Truth(deal, view, b, o)
                for seat in filter(truth.has_every_trick, view.rules.seats):
                    found += clues.of_sun(facts, seat)
                for theme, code, details in found:
                    assert theme in THEMES
                    check(truth, code, details)
                    clue = {"code": code, "pair": view.rules.partners, **details}
                    examples[code, details.get("count") == 1, clue["pair"]] = b, o, clue
    assert {code for code, *_ in examples} == set(TRUE) == set(CLUES)
    assert set(OF_PAIRS) <= {*CLUES, *CONSEQUENCES}
    for b, o, clue in examples.values():
        why = {"best": b, "other": o, "clue": clue, "consequence": None, "is_close": False}
        english, spanish = (explanation_text(each, why, NAMES) for each in ("en", "es"))
        assert english != spanish
        assert " 1 " not in english.replace("beats 1 of", "").replace("than 1 of", "").replace(
            "trick 1,", ""
        ) or clue["code"].startswith(("rival_total", "end_near", "own_end"))
        assert not any(slip in spanish for slip in (" a el ", " de el ", "%(", "None"))


def figures_of(told, view, choice):
    forecast, seat = choice.forecast, told.get("seat", view.seat)

    def pooled(each):
        return each and {seat: sum(each[s] for s in view.rules.side(seat))}

    by_seat = {
        "queen": pooled(forecast.queen),
        "jack": pooled(forecast.jack),
        "hearts": pooled(forecast.hearts),
        "on_lead": pooled(forecast.hearts),
        "points": forecast.scores,
        "rival_points": forecast.scores,
        "game_ends": {seat: forecast.game_ends},
    }.get(told["code"], forecast.moon)
    is_mean = told["code"] in ("hearts", "on_lead", "points", "rival_points")
    return pytest.approx(by_seat[seat] * (1 if is_mean else 100), abs=0.051 if is_mean else 2.51)


@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=20)
@given(st.integers(0, 999), st.integers(0, 30))
def test_an_explanation_tells_what_the_playouts_found_and_no_hidden_card_changes_a_word(
    shape, seed, skip
):
    for deal, view in islice(positions(seed, shape), skip, skip + 1):
        analysis = analyse(view, 200)
        twin = with_hidden_cards_swapped(deal, view.seat, seed).view(view.seat)
        again = analyse(twin, 200)
        for choice in analysis.choices[1:]:
            why, best = explanation(view, analysis, choice.cards), analysis.choices[0]
            for language in ("en", "es"):
                text = explanation_text(language, why, NAMES)
                assert text == explanation_text(
                    language, explanation(twin, again, choice.cards), NAMES
                )
                assert theme_name(language, why["theme"])
            assert set(why["cards"]) <= {*view.hand, *(play.card for play in view.trick)}
            assert why["is_close"] or choice.loss.is_clear
            truth, told = Truth(deal, view, best.cards, choice.cards), why["consequence"]
            if clue := why["clue"]:
                check(truth, clue["code"], {k: v for k, v in clue.items() if k != "code"})
            for part in filter(None, (clue, told)):
                assert part.get("pair", False) == view.rules.partners
            assert not told or "seat" not in told or truth.is_rival(told["seat"])
            if told and told["code"] == "trick":
                assert truth.wins(*choice.cards)
                assert not truth.ahead(*best.cards)
                assert told["other"] == truth.points + choice.cards[0].points
            elif told and told["code"].endswith("_sun"):
                assert truth.has_every_trick(told.get("seat", view.seat))
                assert (
                    0 <= min(told["other"], told["best"]) < max(told["other"], told["best"]) <= 100
                )
            elif told:
                assert told["other"] == figures_of(told, view, choice)
                assert told["best"] == figures_of(told, view, best)
                assert "count" not in told or truth.alone_has(told["seat"], told["count"])


@cache
def free_jack():
    return read_request(
        "PLAY 2 none 3C,6C,JC,KC,TD,JD,5H,QH,AH,3S,7S,JS,KS - - 3:2C,0:8D,1:9C,2:KC,2:3C,3:5C,0:6D,"
        "1:8C,1:2S,2:JS,3:AS,0:TS,3:5D,0:2D,1:4D rules=jack_of_diamonds:true"
    )


def test_a_hint_is_explained_against_the_card_that_the_player_had_in_mind():
    view = free_jack()
    advice, why = explained_hint(view, 4800, instead=(Card("TD"),))
    assert advice == hint(view)
    assert (why["best"], why["other"], why["theme"]) == (["JD"], ["TD"], "jack")
    text = explanation_text("en", why, seat_names("en", view.seat))
    assert text.startswith("Nobody can beat your J♦ in this trick. You win the J♦ about 100% of")
    assert text.endswith("% with the 10♦.")


def test_with_no_time_to_search_there_is_a_hint_and_no_explanation():
    assert explained_hint(free_jack(), 0) == (hint(free_jack(), 0), None)


def test_a_name_keeps_its_case_and_a_place_is_capitalised_and_an_unknown_code_is_left_out():
    clue = {"code": "rival_has_points", "seat": 1, "count": 19}
    why = {"best": ["2H"], "other": ["3C"], "clue": clue, "is_close": False}
    why["consequence"] = {"code": "from_a_later_release", "other": 1, "best": 0}
    assert explanation_text("en", why, ["", "bell hooks"]) == "bell hooks has all 19 points so far."
    assert explanation_text("es", why, seat_names("es", 0)).startswith("Tu rival de la izquierda")


@pytest.mark.parametrize("moon", ["add", "subtract", "add_unless_losing"])
def test_once_the_moon_is_made_the_sun_is_what_is_told(moon):
    """Seat 0 has every point and trick. The A♦ draws the one diamond out; the 3♦ loses to it."""
    deal = moon_made(moon=moon)
    for card in ("KC", "3C", "8C", "JD", "QC", "4C", "9C", "QD"):
        deal.play(deal.turn, card)
    view = deal.view(0)
    advice, why = explained_hint(view, 4800)
    assert (advice.cards, advice.reason.code) == (("AD",), "plays_for_sun")
    assert explanation_text("en", why, NAMES) == (
        "You have taken every trick so far, and a moon with all of them counts 52. "
        "You shoot the sun about 100% of the time with the A♦, and 0% with the 3♦."
    )


def test_a_partner_is_told_of_as_a_friend():
    deal = position(
        "3C QS 2S 3S 4S 5S 2H 3H 4H 5H 6H 7H 9S",
        "2C 2D",
        "KC AD",
        "4C 3D 8H",
        plays="2C KC 4C 3C AD 3D",
        partners=True,
    )
    view = deal.view(0)
    why = explanation(view, analyse(view, 800, played=["QS"], worlds=64), ["QS"])
    english, spanish = (explanation_text(each, why, NAMES) for each in ("en", "es"))
    assert english.startswith(
        "Your partner is winning this trick, so the Q♠ would count against your own side. "
        "Your side ends up with the Q♠ about 100% of the time if you play the Q♠ now"
    )
    assert spanish.startswith("Tu pareja va ganando la baza: la Q♠ contaría contra tu propio")


def test_each_seat_has_a_name_of_its_own_at_every_size():
    assert seat_names("en", 1, Rules(players=3)) == [
        "the player on your right",
        "You",
        "the player on your left",
    ]
    assert seat_names("en", 0, Rules(players=5))[3] == "the second player on your right"
    assert seat_names("es", 3, Rules(partners=True))[1] == "tu pareja"


@pytest.mark.parametrize("shape", SHAPES)
def test_the_chances_of_winning_are_near_those_of_games_played_out(shape):
    rules, rng, rows = Rules(**SHAPES[shape]), Random(0), []
    for _ in range(100):
        deal = Deal(shuffled(rng, rules), "left", rules)
        list(decisions(deal, [bots.load("casual", 0)] * rules.players))
        rows.append(deal.scores[: len(rules.sides)])
    for start in ((0, 26, 26, 26, 26), (40, 55, 70, 61, 50), (80, 60, 95, 70, 75)):
        totals = [start[rules.side(seat)[0]] for seat in rules.seats]
        wins = [0] * rules.players
        for _ in range(1000):
            now = totals
            while max(now) < 100:
                scores = rng.sample(row := rng.choice(rows), len(row))
                now = [total + scores[rules.side(seat)[0]] for seat, total in enumerate(now)]
            for seat in rules.side(now.index(min(now))):
                wins[seat] += 1 / 1000
        assert chances(totals, rules) == pytest.approx(wins, abs=0.08)
