"""A game as a series of one-card actions, seat after seat."""

import numpy as np

from hearts.engine.cards import Card
from hearts.engine.deal import Deal
from hearts.engine.game import Game
from hearts.engine.legality import PASS_SIZE, IllegalMove, cannot_pass
from hearts.engine.rules import STANDARD, Rules
from hearts.envs.observations import Observation, observe


def checked_rules(rules: Rules | None) -> Rules:
    if not isinstance(rules, Rules | None):
        raise TypeError(f"rules is a hearts.Rules, such as Rules(target=1), not {rules!r:.40}")
    return rules or STANDARD


def first_deals(rules: Rules) -> int:
    """From how many places in the cycle of passes a game may start.

    Games of a single deal start anywhere, or a learner would only ever pass to the left.
    """
    return len(rules.directions) - (rules.passing == "no_hold") if rules.target == 1 else 1


class Episode:
    def __init__(self, rules: Rules, rng: np.random.Generator) -> None:
        self.game = Game(rules, seed=int.from_bytes(rng.bytes(16)))
        self.game.next_deal(direction=rules.direction(1 + int(rng.integers(first_deals(rules)))))
        self._chosen: list[Card] = []

    @property
    def deal(self) -> Deal:
        return self.game.deals[-1]

    @property
    def turn(self) -> int | None:
        """None once the game is over."""
        return self.deal.passes.index(()) if self.deal.is_passing else self.deal.turn

    @property
    def legal(self) -> list[Card]:
        cards = () if self.turn is None else self.deal.legal_cards(self.turn)
        return [card for card in cards if card not in self._chosen]

    def observe(self, seat: int) -> Observation:
        on_turn = seat == self.turn
        return observe(self.deal.view(seat), self._chosen if on_turn else (), on_turn)

    def step(self, card: Card) -> list[float]:
        """Pass or play a card for the seat on turn, and give every seat's reward."""
        deal, seat = self.deal, self.turn
        if seat is None:
            raise ValueError("the game is over: call reset")
        if deal.is_passing:
            self._choose_to_pass(seat, card)
        else:
            deal.play(seat, card)
        if not deal.is_over:
            return [0.0] * len(deal.dealt)
        if not self.game.is_over:
            self.game.next_deal()
        return [sum(deal.scores) / len(deal.scores) - score for score in deal.scores]

    def _choose_to_pass(self, seat: int, card: Card) -> None:
        if card not in self.legal:
            raise IllegalMove("card_not_held", cannot_pass(seat, (card,)))
        self._chosen.append(card)
        if len(self._chosen) == PASS_SIZE:
            self.deal.pass_cards(seat, self._chosen)
            self._chosen = []

    def describe(self) -> str:
        """The table with every hand shown, for a person who is watching."""
        deal = self.deal
        trick = dict(deal.view(0).trick)
        lines = [f"Deal {len(self.game.deals)}, pass {deal.direction}"]
        for seat, (hand, total) in enumerate(zip(deal.hands, self.game.totals, strict=True)):
            mark = ">" if seat == self.turn else " "
            lines.append(f"{mark}{seat} {total:4} [{trick.get(seat, ''):2}] {' '.join(hand)}")
        return "\n".join(lines)


def checked_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi"):
        raise ValueError(f'render_mode is "ansi" or None, not {render_mode!r:.24}')
    return render_mode
