from datetime import date, timedelta

from hearts import bots
from hearts.coach.daily import OPPONENTS, SEAT, SEED, daily_deal, par
from hearts.coach.hints import hint
from hearts.engine.rules import DIRECTIONS
from support.bot_cases import decisions

DAY = date(2027, 3, 14)


def test_the_deal_depends_on_the_day_and_the_secret():
    days = [daily_deal(DAY + timedelta(n), "secret") for n in range(4)]
    assert len({deal.dealt for deal in days}) == 4
    assert {deal.direction for deal in days} == set(DIRECTIONS)
    assert days[0].dealt == daily_deal(DAY, "secret").dealt != daily_deal(DAY, "other").dealt


def test_a_player_who_moves_as_master_does_meets_the_same_cards_and_makes_par():
    class Follower:
        def choose_pass(self, view):
            return hint(view).cards

        def choose_card(self, view):
            return hint(view).cards[0]

    deal = daily_deal(DAY, "secret")
    list(
        decisions(deal, [Follower() if n == SEAT else bots.load(OPPONENTS, SEED) for n in range(4)])
    )
    assert deal.plays == par(DAY, "secret").plays
