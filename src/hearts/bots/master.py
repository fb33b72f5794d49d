"""Plays the best move of the analysis."""

from hearts.bots import SeededBot
from hearts.bots.analysis import FEWEST_PLAYOUTS, best_move
from hearts.bots.moves import equal_cards
from hearts.bots.strong import Strong
from hearts.engine.cards import Card, Cards
from hearts.engine.view import View

DEFAULT_PLAYOUTS = 4800
MOST_PLAYOUTS = 100_000


class Master(SeededBot):
    """`playouts` is the most that one decision may spend. With none it plays as `strong` does."""

    def __init__(self, seed: int | None = None, playouts: int = DEFAULT_PLAYOUTS) -> None:
        if type(playouts) is not int or not 0 <= playouts <= MOST_PLAYOUTS:
            raise ValueError(
                f"playouts must be a whole number from 0 to {MOST_PLAYOUTS}, not {playouts!r:.24}"
            )
        super().__init__(seed)
        self._playouts = playouts

    def choose_pass(self, view: View) -> Cards:
        if not view.is_passing or self._playouts < FEWEST_PLAYOUTS:
            return Strong().choose_pass(view)
        return best_move(view, self._playouts, self._seed)

    def choose_card(self, view: View) -> Card:
        has_choice = not view.is_passing and len(set(equal_cards(view).values())) > 1
        if not has_choice or self._playouts < FEWEST_PLAYOUTS:
            return Strong().choose_card(view)
        return best_move(view, self._playouts, self._seed)[0]
