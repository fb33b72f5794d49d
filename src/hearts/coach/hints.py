"""What `master` would do from the player's own view, and why."""

from typing import NamedTuple

from hearts import bots
from hearts.coach.reasons import Reason, explain
from hearts.engine.cards import Cards, in_order
from hearts.engine.view import View


class Hint(NamedTuple):
    cards: Cards
    reason: Reason


def hint(view: View, playouts: int | None = None) -> Hint:
    """`playouts` is `master`'s budget, if not its usual one. Asking again gives the same hint."""
    if not view.legal:
        raise ValueError(f"seat {view.seat} has nothing to decide")
    if len(view.legal) == 1:
        return Hint(view.legal, explain(view, view.legal))
    budget = {} if playouts is None else {"playouts": playouts}
    cards = move_of(bots.load("master", 0, **budget), view)
    return Hint(cards, explain(view, cards))


def move_of(bot: bots.Bot, view: View) -> Cards:
    return in_order(bot.choose_pass(view)) if view.is_passing else (bot.choose_card(view),)
