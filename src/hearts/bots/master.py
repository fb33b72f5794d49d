"""The policy network, with search over the hidden cards where it is unsure."""

from hearts.bots.search import evaluate, preferences
from hearts.bots.seeded import Seeded
from hearts.bots.strong import Strong
from hearts.engine.cards import Card, Cards
from hearts.engine.view import View

DEFAULT_PLAYOUTS = 1000


class Master(Seeded):
    def __init__(self, seed: int | None = None, playouts: int = DEFAULT_PLAYOUTS) -> None:
        super().__init__(seed)
        self._playouts = playouts

    def choose_pass(self, view: View) -> Cards:
        return self._search(view, Strong().choose_pass(view))

    def choose_card(self, view: View) -> Card:
        return self._search(view, (Strong().choose_card(view),))[0]

    def _search(self, view: View, first: Cards) -> Cards:
        others = [move for move, chance in preferences(view).items() if chance > 0.05]
        moves = [first, *[move for move in others if move != first][:3]]
        worlds = self._playouts // len(moves) // 4
        if len(moves) == 1 or worlds < 2:
            return first
        seed = self._dice(view).getrandbits(63)
        gains = evaluate(view, moves, worlds, seed).gains[:, :, view.seat]
        leads = gains - gains[0]
        return moves[int((leads.mean(axis=1) - leads.std(axis=1) / worlds**0.5).argmax())]
