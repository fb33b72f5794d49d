"""The engine against OpenSpiel's independent implementation."""

import random

import pyspiel

from hearts import Deal
from hearts.engine.cards import DECK
from support.deals import lopsided, shuffled

DEALS = 5000
DIRECTIONS = ("none", "left", "across", "right")
ACTION = {card: (card.rank - 2) * 4 + "CDHS".index(card.suit) for card in DECK}


def test_every_legal_set_and_score_agrees_with_open_spiel():
    game = pyspiel.load_game(
        "hearts", {"qs_breaks_hearts": False, "can_lead_hearts_instead_of_qs": True}
    )
    rng, exempt_first_tricks, exempt_leads, moons = random.Random(7), 0, 0, 0
    for number in range(DEALS):
        hands = shuffled(rng) if number % 3 else lopsided(rng)
        deal, oracle = Deal(hands, DIRECTIONS[number % 4]), game.new_initial_state()
        oracle.apply_action(number % 4)
        for cards in zip(*hands, strict=True):
            for card in cards:
                oracle.apply_action(ACTION[card])
        while deal.is_passing:
            seat = oracle.current_player()
            legal = deal.legal_cards(seat)
            assert sorted(ACTION[card] for card in legal) == oracle.legal_actions()
            cards = rng.sample(legal, 3)
            deal.pass_cards(seat, cards)
            for card in cards:
                oracle.apply_action(ACTION[card])
        broken = False
        while not deal.is_over:
            legal, played = deal.legal_cards(deal.turn), len(deal.plays)
            assert deal.turn == oracle.current_player()
            assert sorted(ACTION[card] for card in legal) == oracle.legal_actions()
            exempt_first_tricks += played < 4 and legal[0].points > 0
            exempt_leads += not broken and played % 4 == 0 and legal[0].suit == "H"
            card = rng.choice(legal)
            broken |= card.suit == "H"
            deal.play(deal.turn, card)
            oracle.apply_action(ACTION[card])
        assert oracle.is_terminal()
        assert [26 - score for score in deal.scores] == oracle.returns()
        moons += sum(deal.scores) == 78
    print(f"{exempt_first_tricks} exempt first tricks, {exempt_leads} exempt leads, {moons} moons")
    assert min(exempt_first_tricks, exempt_leads, moons) >= 20
