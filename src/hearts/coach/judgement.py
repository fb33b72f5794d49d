"""Judges one decision from the seat's view alone, by playing each choice out in guessed worlds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Literal

import numpy as np
from numpy.typing import NDArray

from hearts.bots.casual import Casual
from hearts.bots.facts import Facts
from hearts.bots.search import evaluate, preferences
from hearts.engine.cards import Card, Cards, parse_cards
from hearts.engine.tricks import card_points
from hearts.engine.view import View

ROUNDS: Final = (32, 32, 64, 64)
"""The worlds added in each round, for the choices still in contention."""
PASSES_TRIED: Final = 3
SMALLEST_MISTAKE: Final = 1.0
NEVER_MISS: Final = 2.5
"""While a move may cost this many points, its verdict is worth more worlds."""
MARGIN: Final = 0.5
"""How far past its noise a cost must be to count, as the best of many estimates is flattered."""

Verdict = Literal["forced", "best", "fine", "best_for_game", "mistake"]


@dataclass(frozen=True, slots=True)
class Gap:
    """How much worse one choice is than another, over the worlds that both met."""

    size: float
    noise: float
    """Two standard errors."""

    @property
    def is_clear(self) -> bool:
        return self.size > self.noise


@dataclass(frozen=True, slots=True)
class Judgement:
    expected: float
    """The points that the seat can expect from the deal after the best choice."""
    costs: dict[Cards, Gap]
    """Every choice considered against the best, which comes first."""
    verdict: Verdict
    best_for_game: Cards | None
    """A choice that is clearly better than the best for the final places, if there is one."""
    playouts: int


class _Trials:
    """What each choice has lost in each world so far. Lower is better."""

    def __init__(self, moves: Iterable[Cards]) -> None:
        self.losses: dict[Cards, NDArray[np.float64]] = {move: np.empty(0) for move in moves}

    def add(self, moves: list[Cards], losses: NDArray[np.float64]) -> None:
        for move, row in zip(moves, losses, strict=True):
            self.losses[move] = np.append(self.losses[move], row)

    def best(self, moves: list[Cards]) -> Cards:
        return min(moves, key=lambda move: self.losses[move].mean())

    def gap(self, move: Cards, rival: Cards) -> Gap:
        worlds = min(len(self.losses[move]), len(self.losses[rival]))
        gaps = self.losses[move][:worlds] - self.losses[rival][:worlds]
        return Gap(max(float(gaps.mean()), 0.0), 2 * float(gaps.std(ddof=1)) / worlds**0.5)

    def contenders(self, moves: list[Cards]) -> list[Cards]:
        best = self.best(moves)
        return [move for move in moves if not self.gap(move, best).is_clear]


def judge(view: View, cards: Iterable[str]) -> Judgement:
    """Judge the seat's pass or card. The same view and move always get the same judgement."""
    move = parse_cards(cards)
    tried_as = choices(view, move)
    played = tried_as[move]
    # The move played comes first, so that it wins ties.
    moves = list(dict.fromkeys([played, *tried_as.values()]))
    points, game = _Trials(moves), _Trials(moves)
    for seed, worlds in enumerate(ROUNDS):
        outcomes = evaluate(view, moves, worlds, seed)
        points.add(moves, outcomes.scores[:, :, view.seat].astype(np.float64))
        game.add(moves, -outcomes.gains[:, :, view.seat].astype(np.float64))
        alive = {played, *points.contenders(moves), *game.contenders(moves)}
        moves = [move for move in moves if move in alive]
        if seed and _is_settled(points, game, moves):
            break
    best, for_game = points.best(moves), game.best(moves)
    costs = {choice: points.gap(tried, best) for choice, tried in tried_as.items()}
    first = move if played == best else best
    return Judgement(
        expected=float(points.losses[best].mean()),
        costs=dict(sorted(costs.items(), key=lambda item: (item[0] != first, item[1].size))),
        verdict=_verdict(view, costs[move], game.gap(played, for_game)),
        best_for_game=for_game if _counts(game.gap(best, for_game)) else None,
        playouts=sum(map(len, points.losses.values())),
    )


def choices(view: View, played: Cards) -> dict[Cards, Cards]:
    """The moves to consider, each with the one that stands in for it and its equals."""
    if view.is_passing:
        passes = [played, *list(preferences(view))[:PASSES_TRIED], Casual().choose_pass(view)]
        return {cards: cards for cards in passes}
    facts = Facts(view)
    tried_as: dict[Cards, Cards] = {played: played}
    for below, card in zip((None, *view.legal), view.legal, strict=False):
        is_equal = below is not None and _are_equal(facts, below, card)
        tried_as[card,] = tried_as[below,] if below and is_equal else (card,)
    return tried_as


def _are_equal(facts: Facts, low: Card, high: Card) -> bool:
    """Whether nothing that is still in play can tell two cards of our hand apart."""
    rules = facts.view.rules
    if low.suit != high.suit or card_points(low, rules) != card_points(high, rules):
        return False
    in_play = (*facts.out[low.suit], *(play.card for play in facts.trick))
    return not any(low < card < high for card in in_play)


def _is_settled(points: _Trials, game: _Trials, moves: list[Cards]) -> bool:
    """Whether more worlds would hardly change the verdict on `moves[0]`, the move played."""
    cost = points.gap(moves[0], points.best(moves))
    if cost.size + cost.noise < NEVER_MISS:
        return True
    return cost.size > 1.5 * cost.noise + MARGIN and game.gap(moves[0], game.best(moves)).is_clear


def _counts(gap: Gap) -> bool:
    return gap.size >= max(gap.noise + MARGIN, SMALLEST_MISTAKE)


def _verdict(view: View, cost: Gap, cost_in_game: Gap) -> Verdict:
    if len(view.legal) == 1:
        return "forced"
    if not cost.size:
        return "best"
    if not _counts(cost):
        return "fine"
    if not cost_in_game.size:
        return "best_for_game"
    return "mistake" if cost_in_game.is_clear else "fine"
