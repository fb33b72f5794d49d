"""What `master` would do from the player's own view, and why."""

from typing import Final, NamedTuple

from hearts import bots
from hearts.coach.explanations import Explanation, explanation, no_choice
from hearts.coach.reasons import Reason, explain
from hearts.engine.cards import Cards, in_order
from hearts.engine.view import View

_WORLDS_TO_EXPLAIN: Final = 32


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


def explained_hint(
    view: View, playouts: int, instead: Cards | None = None, suggested: Cards | None = None
) -> tuple[Hint, Explanation | None]:
    """The same hint, or the move already `suggested`, against `instead` or a tempting move.

    With no playouts to spare there is no explanation.
    """
    # Imported here so that the server does not load Numba.
    from hearts.bots.analysis import FEWEST_PLAYOUTS, analyse
    from hearts.bots.master import DEFAULT_PLAYOUTS
    from hearts.bots.moves import equal_cards

    has_choice = view.is_passing or len(set(equal_cards(view).values())) > 1
    if playouts < FEWEST_PLAYOUTS or not has_choice:
        cards = suggested or hint(view, 0).cards
        return Hint(cards, explain(view, cards)), None if has_choice else no_choice(cards)
    worlds = _WORLDS_TO_EXPLAIN * playouts // DEFAULT_PLAYOUTS
    analysis = analyse(view, playouts, played=instead or suggested, worlds=worlds)
    tried = {move for choice in analysis.choices for move in choice.equals}
    cards = suggested if suggested and suggested in tried else analysis.choices[0].cards
    return Hint(cards, explain(view, cards)), explanation(view, analysis, instead, cards)


def move_of(bot: bots.Bot, view: View) -> Cards:
    return in_order(bot.choose_pass(view)) if view.is_passing else (bot.choose_card(view),)
