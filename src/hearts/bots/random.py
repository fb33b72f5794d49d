"""The level `random`: any legal move."""

from hearts.bots import SeededBot
from hearts.engine.cards import Card, Cards, in_order
from hearts.engine.view import View


class Random(SeededBot):
    def choose_pass(self, view: View) -> Cards:
        return in_order(self._rng(view).sample(view.hand, 3))

    def choose_card(self, view: View) -> Card:
        return self._rng(view).choice(view.legal)
