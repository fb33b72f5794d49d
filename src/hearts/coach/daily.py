"""A day's cards, and its par: what `master` scores with them."""

from datetime import date
from typing import Final

from hearts import bots
from hearts.engine.deal import Deal
from hearts.engine.rules import DIRECTIONS, SEATS
from hearts.engine.shuffle import shuffled_hands

SEAT: Final = 0
OPPONENTS: Final = "strong"
SEED: Final = 0


def daily_deal(day: date, secret: str) -> Deal:
    """The day's deal, not yet begun. Without the site's secret nobody can work it out."""
    number = day.toordinal()
    return Deal(shuffled_hands(secret, ["daily"], number), DIRECTIONS[number % 4])


def par(day: date, secret: str, seed: int = SEED) -> Deal:
    """The day's deal as `master` played it from the player's seat. Par is `scores[SEAT]`.

    `seed` is `master`'s alone: the opponents always play as they do for a player.
    """
    deal = daily_deal(day, secret)
    players = [bots.load(OPPONENTS, SEED) for _ in SEATS]
    players[SEAT] = bots.load("master", seed)
    for seat in SEATS if deal.is_passing else ():
        deal.pass_cards(seat, players[seat].choose_pass(deal.view(seat)))
    while deal.turn is not None:
        deal.play(deal.turn, players[deal.turn].choose_card(deal.view(deal.turn)))
    return deal
