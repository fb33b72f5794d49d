"""Tries moves in guessed worlds, and keeps what came of each. All moves meet the same worlds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from hearts.bots.moves import after_moves
from hearts.bots.network import activations
from hearts.bots.playouts import play_on, players
from hearts.bots.policy import POINTS_A_UNIT
from hearts.bots.reading import Reader
from hearts.bots.weights import shipped, shipped_for
from hearts.engine.cards import Cards
from hearts.engine.view import View
from hearts.kernel.critic_features import critic_inputs
from hearts.kernel.deals import Deals, Floats, Ints, by_seat
from hearts.kernel.features import observe
from hearts.kernel.payout import outcomes
from hearts.kernel.scoring import scores
from hearts.kernel.views import from_view
from hearts.kernel.worlds import Doubles

# The critic is asked twice in a playout, each time after the seat has made this many more choices.
_CHOICES_BETWEEN = 2
# In points: how far the critic's lead of one move over another usually is from its next one, and
# that from the lead at the end of the deal, once luck is averaged out.
_CRITIC_ERRORS = np.array([0.35, 0.17])
_PLAIN = 3.0  # A squared error of this many times the noise is the critic's, whatever is usual.
_SURPRISE = 6.0  # Points. A few playouts that agree may all have missed a rare swing of this size.


@dataclass(frozen=True, slots=True)
class Gap:
    """How much worse one move is than another, over the worlds that both met."""

    size: float
    noise: float
    """Two standard errors."""

    @property
    def is_clear(self) -> bool:
        return self.size > self.noise


@dataclass(frozen=True, slots=True)
class Endings:
    """How the playouts of one move ended. Each array has a row for each world."""

    won: Ints
    """The set of cards that each seat took."""
    scores: Ints
    payouts: Floats
    """Each seat's expected final payout."""
    gains: Floats
    """The seat's gain by the final places: as the critic judged it each time, then as it was."""

    def __len__(self) -> int:
        return len(self.won)


class Trials:
    def __init__(self, view: View, moves: Sequence[Cards], rng: np.random.Generator) -> None:
        self.view, self.moves = view, moves
        self._reader = Reader(view, rng)
        self._worlds = from_view(view)[:0]
        self.endings: dict[int, Endings] = {}
        """By index into `moves`."""

    @property
    def playouts(self) -> int:
        return sum(map(len, self.endings.values()))

    def worlds_met(self, move: int) -> int:
        return len(self.endings.get(move, ()))

    def run(self, moves: Sequence[int], worlds: int) -> None:
        """Play each of the moves out in those of the first `worlds` worlds that it has not met."""
        if worlds > len(self._worlds):
            self._worlds = _joined([self._worlds, self._reader.draw(worlds - len(self._worlds))])
        batches = {
            move: after_moves(self._worlds[self.worlds_met(move) : worlds], [self.moves[move]])
            for move in moves
            if self.worlds_met(move) < worlds
        }
        if not batches:
            return
        columns, start = _play(_joined(list(batches.values())), self.view), 0
        for move, batch in batches.items():
            parts: list[Any] = [column[start : start + len(batch)] for column in columns]
            if old := self.endings.get(move):
                earlier: list[Any] = [old.won, old.scores, old.payouts, old.gains]
                parts = [np.concatenate(pair) for pair in zip(earlier, parts, strict=True)]
            self.endings[move] = Endings(*parts)
            start += len(batch)

    def values(self, moves: Sequence[int]) -> tuple[Doubles, Doubles]:
        """The moves' gains less their mean, on the worlds that all met, and the errors' covariance.

        The end of a playout is right on average but mostly luck; the critic is steady but has
        blind spots. So each later judgement counts by how much of its change is beyond luck: all
        of it, given enough worlds or a plain enough change.
        """
        worlds = min(map(self.worlds_met, moves))
        gains = np.array([self.endings[move].gains[:worlds].T for move in moves], np.float64)
        gains -= gains.mean(axis=0)
        changes, others = np.diff(gains, axis=1), max(len(moves) - 1, 1)
        luck = changes.var(axis=2).sum(axis=0) / others / worlds
        seen = np.square(changes.mean(axis=2)).sum(axis=0) / others
        real = _CRITIC_ERRORS**2 / 2 + np.maximum(seen - _PLAIN * luck, 0)
        shares = real / (real + luck)
        blended = gains[:, 0] + shares @ changes
        means = blended.mean(axis=1)
        blended -= means[:, None]
        unseen = (1 - shares) ** 2 @ real + (_SURPRISE / worlds) ** 2 / 2
        return means, blended @ blended.T / worlds**2 + unseen * np.eye(len(moves))

    def loss(self, move: int, rival: int) -> Gap:
        """By the final places, in points."""
        if move == rival:
            return Gap(0.0, 0.0)
        means, errors = self.values([move, rival])
        variance = errors[0, 0] + errors[1, 1] - 2 * errors[0, 1]
        return Gap(max(float(means[1] - means[0]), 0.0), 2 * float(variance) ** 0.5)

    def points(self, move: int) -> Ints:
        return self.endings[move].scores[:, self.view.seat]

    def cost(self, move: int, rival: int) -> Gap:
        """By the seat's own points in this deal, which with partners are the pair's."""
        worlds = min(self.worlds_met(move), self.worlds_met(rival))
        gaps = self.points(move)[:worlds] - self.points(rival)[:worlds]
        return Gap(max(float(gaps.mean()), 0.0), 2 * float(gaps.std(ddof=1)) / worlds**0.5)


def _joined(batches: list[Deals]) -> Deals:
    """As bytes, because NumPy would copy the records field by field."""
    return np.concatenate([batch.view(np.uint8) for batch in batches]).view(batches[0].dtype)


def _play(deals: Deals, view: View) -> tuple[Ints, Ints, Floats, Floats]:
    seat, networks = view.seat, players(shipped_for(view.rules), view.rules.players)
    critic, judged = shipped(view.rules)["critic"], []
    for _ in _CRITIC_ERRORS:
        going = play_on(networks, deals, seat, _CHOICES_BETWEEN)
        rows = critic_inputs(deals, going, observe(deals, going)[0])
        judged.append((going, activations(critic, rows)[-1][:, 0] * POINTS_A_UNIT))
    play_on(networks, deals)
    payouts, final = outcomes(deals)
    gains = final[:, [seat] * (len(judged) + 1)]
    for column, (going, values) in enumerate(judged):
        gains[going, column] = values
    return by_seat(deals, "won").copy(), scores(deals), payouts, gains
