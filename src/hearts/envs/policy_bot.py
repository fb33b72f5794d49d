"""Turns what was learned in an environment into a bot."""

from collections.abc import Callable
from typing import SupportsIndex

from hearts.engine.cards import Card, Cards, in_order
from hearts.engine.legality import PASS_SIZE
from hearts.engine.view import View
from hearts.envs.observations import Observation, card_of, observe


class PolicyBot:
    """`policy` is given one observation, and answers with an action."""

    def __init__(self, policy: Callable[[Observation], SupportsIndex]) -> None:
        self._policy = policy

    def choose_pass(self, view: View) -> Cards:
        chosen: list[Card] = []
        for _ in range(PASS_SIZE):
            chosen.append(card_of(self._policy(observe(view, chosen))))
        return in_order(chosen)

    def choose_card(self, view: View) -> Card:
        return card_of(self._policy(observe(view)))
