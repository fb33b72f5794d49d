"""Guesses worlds, and keeps those in which the rivals would have played as they did.

The belief network places each card by itself. Replaying a rival's decision with the hand that a
world gives them also tells which cards go together. That holds only for a rival who plays much as
the policy does, so each one's plays count as far as the policy can account for them.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from hearts.bots.belief import Guesser, judge_styles
from hearts.bots.playouts import copies, players, scored_options
from hearts.bots.weights import loaded, shipped_for
from hearts.engine.view import View
from hearts.kernel.deals import Deals, Floats, Ints, by_seat, choices, equals_below, step
from hearts.kernel.jit import compiled, count, highest
from hearts.kernel.views import from_view
from hearts.kernel.worlds import Doubles

_TRIAL_WORLDS = 48  # They show whom to trust, and which plays tell most.
_MOST_PLAYS, _MOST_DRAWS_A_WORLD = 12, 16
_LEAST_TELLING = 0.06  # In nats.
_WHIMS = 0.1  # The share of plays that even a trusted rival makes at random.
# The log odds that a rival is `strong` or `master`: a constant, then the weights of the styles
# network's log odds, and of the log likelihood of their plays by the policy and by chance.
_TRUST = np.array([-0.63, 0.89, 0.61, -0.52])
_FULL_TRUST = 1.8  # From these log odds on, plays count in full; at even odds, not at all.


class Reader:
    def __init__(self, view: View, rng: np.random.Generator, weights: Path | None = None) -> None:
        self._view, self._rng = view, rng
        source = weights or shipped_for(view.rules), view.rules.players
        self._weights, self._players = loaded(*source), players(*source)
        self._guesser = Guesser(self._weights, from_view(view), rng)
        self.trust = np.zeros(len(view.totals))
        """How far each seat's plays count, from 0 to 1."""
        self._plays: list[int] = []
        self._draws = np.ones(1)
        """The worlds to have for each one wanted: before reading each of `_plays`, and after."""
        if theirs := [i for i, play in enumerate(view.plays) if i and play.seat != view.seat]:
            self._tables = _tables_before(view)
            self._choose_plays(np.array(theirs))

    @property
    def effort(self) -> float:
        """How many decisions it replays for each world."""
        return float(self._draws[:-1].sum())

    def draw(self, size: int) -> Deals:
        sizes = np.rint(size * self._draws).astype(int)
        worlds = self._guesser.draw(sizes[0])
        # Keeping the highest of log likelihood plus Gumbel noise is drawing by likelihood.
        keys, kept = self._rng.gumbel(size=len(worlds)), np.arange(len(worlds))
        for play, left in zip(self._plays, sizes[1:], strict=True):
            seat = self._view.plays[play].seat
            _, firsts, same = np.unique(worlds["hand"][kept, seat], True, True)
            chances = self._chances(worlds, kept[firsts], np.full(len(firsts), play))[0]
            keys[kept] += self.trust[seat] * np.log(chances)[same]
            kept = kept[np.sort(np.argsort(-keys[kept])[:left])]
        worlds = copies(worlds, kept)
        styles = by_seat(worlds, "style")
        styles[self._rng.random(styles.shape) < self.trust] = 0
        return worlds

    def _choose_plays(self, plays: Ints) -> None:
        view, worlds = self._view, self._guesser.draw(_TRIAL_WORLDS)
        every, seats = np.arange(len(worlds)), self._tables["turn"][plays]
        both = self._chances(worlds, np.tile(every, len(plays)), plays.repeat(len(worlds)))
        by_policy, by_chance = both.reshape(2, len(plays), len(worlds))
        usual = judge_styles(self._weights["styles"], from_view(view))[0][0, :, 0]
        for place, chance in enumerate(usual, 1):
            seat = (view.seat + place) % len(view.totals)
            fits = [each[seats == seat].prod(axis=0).mean() for each in (by_policy, by_chance)]
            evidence = [1, *np.log([chance / (1 - chance), *fits])]
            self.trust[seat] = np.clip(_TRUST @ evidence / _FULL_TRUST, 0, 1)
        odds = by_policy ** self.trust[seats, None]
        telling = np.log(np.square(odds).mean(axis=1) / np.square(odds.mean(axis=1)))
        order = np.argsort(-telling)[: min(_MOST_PLAYS, (telling > _LEAST_TELLING).sum())]
        if len(order):
            # Twice what they tell, as a draw without repeats needs worlds to spare.
            to_come = 2 * np.append(telling[order][::-1].cumsum()[::-1], 0)
            self._plays = plays[order].tolist()
            self._draws = np.exp(to_come * min(1, np.log(_MOST_DRAWS_A_WORLD) / to_come[0]))

    def _chances(self, worlds: Deals, which: Ints, plays: Ints) -> Doubles:
        """How likely `plays[i]` is in world `which[i]`: by the policy, and by chance."""
        deals, every = copies(self._tables, plays), np.arange(len(plays))
        seats = deals["turn"]
        held = worlds["hand"][which, seats] | worlds["played"][which, seats]
        deals["hand"][every, seats] = held & ~deals["gone"]
        deals["passed"] = worlds["passed"][which]
        logits, _, starts = scored_options(self._players, deals, every, len(every))
        cards = np.array([play.card.ordinal for play in self._view.plays])[plays]
        return _chances_of(deals, cards, logits, starts)


def _tables_before(view: View) -> Deals:
    """The table as it stood before each of the plays."""
    start = from_view(replace(view, plays=()))
    start["turn"] = view.plays[0].seat
    tables = copies(start, np.zeros(len(view.plays), np.int64))
    later, earlier = np.tril_indices(len(tables), -1)
    cards = np.array([play.card.ordinal for play in view.plays])
    step(tables, np.ascontiguousarray(later), cards[earlier])
    return tables


@compiled
def _chances_of(deals: Deals, cards: Ints, logits: Floats, starts: Ints) -> Doubles:
    chances = np.empty((2, len(deals)))
    for index in range(len(deals)):
        first, end = starts[index], starts[index + 1]
        top = logits[first, 0]
        for row in range(first, end):
            top = max(top, logits[row, 0])
        left, made, total, equals = choices(deals[index]), 0.0, 0.0, 1
        for row in range(end - 1, first - 1, -1):
            run = equals_below(deals[index], highest(left))
            left &= ~run
            odds = np.exp(logits[row, 0] - top)
            total += odds
            if run >> cards[index] & 1:
                made, equals = odds, count(run)
        chances[1, index] = 1 / (end - first) / equals
        chances[0, index] = (1 - _WHIMS) * made / total / equals + _WHIMS * chances[1, index]
    return chances
