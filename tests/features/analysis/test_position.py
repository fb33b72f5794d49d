"""Exactly the impossible positions are refused, each with its card and its rule."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from urllib.parse import quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts import Deal, IllegalMove
from hearts.engine.cards import DECK
from hearts.engine.rules import SEATS, Rules
from hearts.engine.tricks import Play
from hearts.features.analysis.continuing import deal_unseen, play_for_the_others
from hearts.features.analysis.moment import moment_of
from hearts.features.analysis.position import BadPosition, decision_in, deduce
from hearts.features.analysis.reading import read_position
from hearts.features.analysis.wording import PROBLEMS, problem_text
from hearts.lab.arena.protocol import read_request, write_request
from support.deals import every_rule, lopsided, play_out, random_step, random_totals, shuffled

NAMES = ["Ana", "Bea", "Ciro", "Dani", "Eva"]
DEALT = "2C,5C,KC,4D,QD,2H,6H,9H,KH,4S,5S,6S,AS"
KEPT = f"PLAY 0 none {DEALT} - -"
PASSED = f"PLAY 0 left {DEALT} KC,KH,QD 3S,7S,8S"
NO_PENALTIES = "PLAY 0 none 2C,3C,4C,5C,2D,3D,4D,5D,2S,3S,4S,5S,6S - -"
NO_CLUBS = "PLAY 0 none 2D,3D,4D,5D,2H,3H,4H,5H,2S,3S,4S,5S,6S - -"
OF_FIVE = "PLAY 0 none 2H,3H,4H,5H,6H,7H,8H,9H,2S,3S - -"
TRICK = "0:2C,1:AC,2:3C,3:4C"
WON = "0:2C,1:2H,2:6C,3:7C"

# The rule, a line that breaks it, and all that the message must name.
REFUSED = [
    ("too_long", f"{KEPT} {'0:2C,' * 900}", "4096"),
    ("not_a_line", "", "PASS"),
    ("short_pass", "PASS 0 left totals=0,0,0,0", "PASS"),
    ("short_play", f"PLAY 0 none {DEALT}", "PLAY"),
    ("bad_seat", f"PASS 4 left {DEALT}", "“4”"),
    ("bad_direction", f"PASS 0 up {DEALT}", "“up”"),
    ("bad_card", f"PASS 0 left 1X,{DEALT}", "“1X”"),
    ("bad_play", f"{KEPT} 2C", "“2C”"),
    ("bad_totals", f"{KEPT} - totals=1,2,3", "“1,2,3”"),
    ("bad_rule", f"{KEPT} - rules=jack_of_diamonds,moon:blue", "“moon:blue”"),
    ("bad_seat", f"PASS 3 left {DEALT} rules=players:3", "“3” 2"),
    ("bad_direction", f"PASS 0 across {DEALT} rules=players:5", "“across” second_left"),
    ("bad_totals", f"{KEPT} - totals=1,2,3,4 rules=players:3", "“1,2,3,4” 12,40,3."),
    ("pair_totals", f"{KEPT} - totals=1,2,3,2 rules=partners", "“1,2,3,2”"),
    ("partners_need_four", f"{KEPT} - rules=partners,players:5", ""),
    ("not_in_deck", f"PASS 0 left {DEALT} rules=players:5", "2♣ 5"),
    ("not_in_deck", f"{OF_FIVE} 1:3C,2:2D rules=players:5", "2♦ 5"),
    ("hand_size", f"PASS 0 left {DEALT} rules=players:3", "13 17"),
    ("must_lead_two_of_clubs", f"{OF_FIVE} 1:4C rules=players:5", "3♣ 4♣"),
    ("nobody_has_led", f"{OF_FIVE} - rules=players:5", "3♣"),
    (
        "too_few_between",
        f"{OF_FIVE} 1:3C,2:3D,3:4D,4:AC,0:2S,4:AS,0:3S,1:QS,2:5D,3:6D rules=players:5",
        "6♦ Ciro Dani 13 16",
    ),
    ("stray_field", f"{KEPT} 0:2C 1:AC", "“1:AC”"),
    ("stray_field", f"{KEPT} - total=90,0,0,0", "“total=90,0,0,0”"),
    ("listed_twice", f"PASS 0 left {DEALT.replace('KC', '5c')}", "5♣"),
    ("hand_size", f"PASS 0 left {DEALT},QS", "13 14"),
    ("nothing_to_pass", f"PASS 0 none {DEALT}", "PLAY"),
    ("nobody_passes", f"PLAY 0 none {DEALT} KC,KH,QD - -", "K♣"),
    ("passed_size", f"PLAY 0 left {DEALT} KC,KH 3S,7S,8S -", "2"),
    ("received_size", f"PLAY 0 left {DEALT} KC,KH,QD 3S -", "1"),
    ("passed_not_dealt", f"PLAY 0 left {DEALT} KC,KH,QS 3S,7S,8S -", "Q♠"),
    ("received_was_dealt", f"PLAY 0 across {DEALT} KC,KH,QD 3S,7S,KH -", "K♥"),
    ("played_before_pass", f"PLAY 0 left {DEALT} - - 0:2C", "2♣"),
    ("game_over", f"{KEPT} - totals=3,104,20,3", "104 100"),
    ("played_twice", f"{KEPT} {TRICK},1:3C", "3♣ 1"),
    ("must_lead_two_of_clubs", f"{KEPT} 0:5C", "5♣ 2♣"),
    ("out_of_turn", f"{KEPT} {TRICK},2:7C", "7♣ Bea 2"),
    ("skips_you", f"{KEPT} {TRICK},1:6C,2:7C,3:8C,1:9C", "9♣ 2"),
    ("card_not_held", f"{NO_CLUBS} 0:2C", "2♣"),
    ("passed_away", f"{PASSED} {TRICK},1:6C,2:7C,3:8C,0:KC", "K♣ 2"),
    ("must_follow_suit", f"{KEPT} {TRICK},1:6C,2:7C,3:8C,0:AS", "A♠ 5♣"),
    ("no_points_on_first_trick", f"{NO_CLUBS} 3:2C,0:5H", "5♥ 2♦"),
    ("hearts_not_broken", f"{KEPT} 0:2C,1:3C,2:4C,3:6C,3:2S,0:AS,1:3S,2:7S,0:KH", "K♥ 3 5♣"),
    ("card_is_yours", f"{PASSED} {TRICK},1:7S", "7♠ Bea"),
    ("passed_to_another", f"{PASSED} 0:2C,1:3C,2:KC", "K♣ Ciro Bea"),
    ("later_must_follow_suit", f"{KEPT} 0:2C,1:AC,2:TD,3:4C,1:6C,2:7C", "7♣ 10♦ Ciro 1 2"),
    ("later_no_points_on_first_trick", f"{NO_PENALTIES} {WON},3:6D,0:2D,1:7D", "7♦ 2♥ Bea"),
    (
        "later_hearts_not_broken",
        f"{NO_PENALTIES} 0:2C,1:AC,2:6C,3:7C,1:AH,2:2H,3:6D,0:2S,1:7D",
        "7♦ A♥ Bea 2 3",
    ),
    ("passed_must_follow_suit", f"{PASSED} 0:2C,1:2D", "2♦ K♣ Bea"),
    (
        "passed_no_points_on_first_trick",
        f"PLAY 0 left {DEALT} 4D,KH,QD 3S,7S,8S 0:2C,1:QS",
        "Q♠ 4♦",
    ),
    ("passed_hearts_not_broken", f"{PASSED} {TRICK},1:3H", "3♥ K♣ Bea"),
    ("too_few_no_points_on_first_trick", f"{KEPT} 0:2C,1:QS", "Q♠ Bea"),
    ("too_few_hearts_not_broken", f"{KEPT} {TRICK},1:3H", "3♥ Bea 2"),
    ("nobody_can_hold", f"{KEPT} 0:2C,1:2D,2:3D,3:5D", "5♦ 3♣"),
    (
        "too_few_cards",
        "PLAY 0 none 2C,AS,2D,3D,4D,5D,6D,7D,2H,3H,4H,5H,6H - - "
        "0:2C,1:8D,2:AD,3:4C,3:TD,0:2D,1:9D,2:JD,2:2S,3:5C,0:AS,1:QD",
        "Q♦ Bea 9 10",
    ),
    (
        "too_many_cards",
        "PLAY 0 none 2C,3S,4S,5S,6S,7S,8S,9S,2H,3H,4H,5H,6H - - "
        "0:2C,1:2D,2:3D,3:AC,3:2S,0:3S,1:5D,2:6D",
        "6♦ Dani 16 11",
    ),
    ("pass_unfinished", f"PLAY 0 left {DEALT} KC,KH,QD - -", ""),
    ("nobody_has_led", f"{NO_CLUBS} -", "2♣"),
    ("their_turn", f"{KEPT} {TRICK}", "Bea"),
    ("deal_over", write_request(play_out(Deal(shuffled(r := random.Random(1))), r).view(0)), ""),
]


@pytest.mark.parametrize(("rule", "line", "named"), REFUSED, ids=[case[0] for case in REFUSED])
def test_a_refusal_names_the_card_and_the_rule_in_each_language(rule, line, named):
    with pytest.raises(BadPosition) as refusal:
        decision_in(read_position(line))
    assert refusal.value.rule == rule
    english, spanish = (problem_text(each, refusal.value, NAMES) for each in ("en", "es"))
    assert english != spanish
    for text in (english, spanish.replace("«", "“").replace("»", "”")):
        assert [word for word in named.split() if word not in text] == [], text


def test_every_rule_has_a_case():
    assert {case[0] for case in REFUSED} == set(PROBLEMS)


def test_house_rules_make_a_refused_position_possible():
    assert deduce(read_position(f"{KEPT} 0:2C,1:QS rules=points_on_first_trick")).turn == 2
    queen = f"{KEPT} {TRICK},1:QS,2:2S,3:3S,0:AS,0:KH"
    assert deduce(read_position(f"{queen} rules=queen_breaks_hearts")).turn == 1
    with pytest.raises(BadPosition, match="hearts_not_broken"):
        deduce(read_position(queen))


SLIPS = ["", " ", ",", ":", "=", "-", "9" * 30, "²", "٣", "\0", "\ud800", "%(n)s", "ß"]
LINE = f"{PASSED} {TRICK},1:TC,2:7C,3:8C totals=12,-26,3,49 rules=jack_of_diamonds:true"


@pytest.mark.parametrize(
    "typed",
    [
        LINE.lower(),
        f'\ufeff> "{LINE}"\r\n',
        LINE.replace(",", ", ").replace(" totals=", "\n  totals = "),
        LINE.replace(",", ";").replace(" ", "\xa0").replace("-", "−"),
        LINE.replace("TC", "10♣\ufe0f").replace(":true", ""),
        f"{LINE} later=1 field",
        f"https://hearts.example.org/analysis?position={quote_plus(LINE)}&lang=es",
    ],
)
def test_a_line_is_read_as_people_paste_it(typed):
    assert decision_in(read_position(typed)) == read_request(LINE)


@given(st.integers(0, len(LINE)), st.integers(0, 6), st.sampled_from([*SLIPS, *DECK[::7]]))
def test_a_damaged_line_is_refused_in_words_or_read_as_a_bot_would_read_it_back(at, cut, put):
    try:
        view = decision_in(read_position(LINE[:at] + put + LINE[at + cut :]))
    except BadPosition as bad:
        said = problem_text("es", bad, NAMES)
    else:
        said = None
    assert said.isprintable() if said else read_request(write_request(view)) == view


@st.composite
def deals_in_play(draw, steps=range(57)):
    rng = random.Random(draw(st.integers(0, 10**6)))
    rules = draw(every_rule)
    hands = draw(st.sampled_from([shuffled, lopsided]))(rng, rules)
    totals = random_totals(rng, rules, below=rules.target)
    deal = Deal(hands, draw(st.sampled_from(rules.directions)), rules, totals)
    wanted = max(rng.choice(steps) - len(DECK) + len(rules.deck), steps[0] - 2)
    while not deal.is_over and len(deal.plays) + 4 * (not deal.is_passing) < wanted:
        random_step(deal, rng)
    return deal, rng.choice(rules.seats), rng


def known_to(deal, seat):
    return read_position(write_request(deal.view(seat)))


def replayed(known, held):
    """The engine's deal, if the rivals now hold `held`. It raises on any illegal play."""
    held = {**held, known.seat: known.view().hand}
    hands = [[*held[seat], *(c for s, c in known.plays if s == seat)] for seat in sorted(held)]
    deal = Deal(hands, "none", known.rules)
    for seat, card in known.plays:
        deal.play(seat, card)
    return deal


@settings(max_examples=80)
@given(deals_in_play())
def test_a_real_deal_is_never_refused_and_is_drawn_as_it_is(case):
    deal, seat, _ = case
    moment = moment_of(known_to(deal, seat), "en", NAMES)
    assert moment.position == write_request(deal.view(seat))
    assert (moment.stage == "over") == deal.is_over
    assert moment.counts == list(map(len, deal.hands))
    if deal.is_over:
        assert moment.points == list(deal.scores)
    elif deal.plays:
        assert moment.turn == deal.turn
        assert set(deal.legal_cards(deal.turn)) <= set(moment.possible)


@settings(max_examples=20)
@given(deals_in_play(range(4, 40)))
def test_whatever_cards_are_accepted_some_whole_deal_fits_them(case):
    deal, seat, rng = case
    known = known_to(deal, seat)
    now = deduce(known)
    for _ in range(30):
        cards = sorted({*now.may_hold[now.turn or 0], rng.choice(DECK)})
        plays = (*known.plays, Play(now.turn or 0, rng.choice(cards)))
        with suppress(BadPosition):
            now = deduce(replace(known, plays=plays))
        known = now.deal
    held = deal_unseen(now, rng)
    assert replayed(known, held).plays == known.plays
    assert set(known.passed) - {card for _, card in known.plays} <= held.get(known.receiver, set())


@settings(max_examples=15)
@given(deals_in_play(range(49, 52)))
def test_a_rivals_card_is_refused_only_if_no_deal_allows_it(case):
    deal, _, rng = case
    seat = (deal.turn + rng.randrange(1, deal.rules.players)) % deal.rules.players
    known, allowed, seats = known_to(deal, seat), set(), deal.rules.seats
    holders, unseen = zip(*[(s, c) for s in seats if s != seat for c in deal.hands[s]], strict=True)
    for order in set(permutations(holders)):
        held = {s: {c for h, c in zip(order, unseen, strict=True) if h == s} for s in seats}
        if all(c in held[known.receiver] for c in known.passed if c in unseen):
            try:
                allowed |= set(replayed(known, held).legal_cards(deal.turn))
            except IllegalMove:
                continue

    def is_accepted(card):
        try:
            return deduce(replace(known, plays=(*known.plays, Play(deal.turn, card))))
        except BadPosition:
            return False

    assert set(filter(is_accepted, unseen)) == allowed


def test_bots_play_for_the_others_up_to_each_of_the_seats_moves():
    rng = random.Random(3)
    known = read_position(f"PLAY 2 right {DEALT} 2C,KH,QD - - rules=jack_of_diamonds")
    for _ in range(13):
        known = play_for_the_others(known, rng)
        known = replace(known, plays=(*known.plays, Play(2, rng.choice(decision_in(known).legal))))
    known = play_for_the_others(known, rng)
    assert (known.plays[0], known.rules) == ((1, "2C"), Rules(jack_of_diamonds=True))
    assert replayed(known, dict.fromkeys(SEATS, ())).is_over
