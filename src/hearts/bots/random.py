"""The level `random`: any legal move."""

from hearts.bots.seeded import Seeded
from hearts.engine.cards import Card, Cards, in_order
from hearts.engine.view import View


class Random(Seeded):
    def choose_pass(self, view: View) -> Cards:
        return in_order(self._dice(view).sample(view.hand, 3))

    def choose_card(self, view: View) -> Card:
        return self._dice(view).choice(view.legal)
