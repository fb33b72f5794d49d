"""The policy network, with search over the hidden cards.

The policy's likeliest moves race in rounds on the same guessed worlds. Each one's lead over the
policy's own choice is the mean of its playouts, drawn towards what the policy expects of it, so
that noise alone seldom changes a move. A move that can no longer come first drops out.
"""

import numpy as np

from hearts.bots import SeededBot
from hearts.bots.search import estimate, preferences
from hearts.bots.strong import Strong, moon_stoppers
from hearts.engine.cards import Card, Cards
from hearts.engine.view import View

DEFAULT_PLAYOUTS = 4800
MOST_PLAYOUTS = 100_000

_MOST_MOVES = 5
_FEWEST_WORLDS = 6
_ROUNDS = (1 / 6, 2 / 5, 1)  # The share of the remaining budget that each may spend.
# A move's doubt is the log of how many times likelier the policy's choice is. Before any playout
# its lead in points has this mean and spread, which long searches of self-play positions gave.
_LEAD_A_DOUBT, _SPREAD, _SPREAD_A_DOUBT = -0.1, 0.55, 0.1
_MOST_DOUBT_OF_A_CARD, _MOST_DOUBT_OF_A_PASS = 14.0, 3.0
_SURPRISE = 6.0  # Points. A few playouts that agree may all have missed a rare swing of this size.
# A move stays in the race while this many standard errors would put it this many points ahead.
_HOPE, _WORTH_KNOWING = 1.3, 0.15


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
        return self._search(view, Strong().choose_pass(view), _MOST_DOUBT_OF_A_PASS)

    def choose_card(self, view: View) -> Card:
        card = Strong().choose_card(view)
        if card in moon_stoppers(view):
            return card
        return self._search(view, (card,), _MOST_DOUBT_OF_A_CARD)[0]

    def _search(self, view: View, first: Cards, most_doubt: float) -> Cards:
        room = min(_MOST_MOVES, self._playouts // _FEWEST_WORLDS)
        if room < 2 or len(view.legal) == 1:
            return first
        chances = preferences(view)
        top = max(chances.values())
        likely = [move for move, chance in chances.items() if chance > top * np.exp(-most_doubt)]
        moves = [first, *(move for move in likely if move != first)][:room]
        doubts = np.log([1, *(top / chances[move] for move in moves[1:])])
        return moves[self._race(view, moves, doubts)]

    def _race(self, view: View, moves: list[Cards], doubts: np.ndarray) -> int:
        prior, prior_weight = _LEAD_A_DOUBT * doubts, (_SPREAD + _SPREAD_A_DOUBT * doubts) ** -2
        rng, budget, best = self._rng(view), self._playouts, 0
        racing, leads = np.arange(len(moves)), np.empty((len(moves), 0))
        for share in _ROUNDS:
            worlds = max(_FEWEST_WORLDS, int(budget * share) // len(racing))
            budget -= worlds * len(racing)
            if len(racing) == 1 or budget < 0:
                break
            gains = estimate(view, [moves[index] for index in racing], worlds, rng.getrandbits(63))
            leads = np.hstack((leads, gains - gains[0]))
            seen = leads.shape[1]
            weight = seen / (leads.var(axis=1) + _SURPRISE**2 / seen)
            sureness = weight + prior_weight[racing]
            means = (weight * leads.mean(axis=1) + (prior * prior_weight)[racing]) / sureness
            leader = means.argmax()
            best = int(racing[leader])
            variances = (racing != 0) / sureness
            hopes = means + _HOPE * np.sqrt(np.maximum(variances, variances[leader]))
            stays = (hopes > means[leader] + _WORTH_KNOWING) | (racing == best)
            if stays.sum() == 1:
                break
            stays[0] = True  # Leads are measured from it.
            racing, leads = racing[stays], leads[stays]
        return best
