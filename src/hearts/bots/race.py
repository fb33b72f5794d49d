"""Finds the best of some moves, spending playouts only where they may change the answer.

What the network expects of each move is a prior, which the playouts update. Each round adds worlds
for the moves still in the race. A move drops out when what might be gained by choosing it is no
longer worth the playouts that would show it.
"""

import math

import numpy as np

from hearts.bots.trials import Trials
from hearts.kernel.worlds import Doubles

FEWEST_WORLDS = 6
_FIRST_WORLDS, _GROWTH = 20, 2
# In points: what a whole budget of playouts from the first trick must promise to gain.
_PRICE = 1.8
_TAILS = 3.0  # The prior is Student's, with these degrees of freedom: a network can be far out.


def race(trials: Trials, means: Doubles, spreads: Doubles, playouts: int) -> int:
    """The index of the best move. `means` and `spreads` are the prior of each one's gain."""
    racing = np.arange(len(means))
    worlds = min(_FIRST_WORLDS, playouts // len(racing))
    length = len(trials.view.hand) / trials.view.rules.tricks
    while True:
        trials.run(racing.tolist(), worlds)
        values, errors = _updated(means[racing], spreads[racing], *trials.values(racing.tolist()))
        leader = int(values.argmax())
        variances = errors.diagonal() + errors[leader, leader] - 2 * errors[leader]
        price = _PRICE * length * worlds / playouts
        best = int(racing[leader])
        racing = racing[
            [
                index == leader or hope(values[leader] - values[index], variances[index]) > price
                for index in range(len(racing))
            ]
        ]
        more = min(worlds * (_GROWTH - 1), (playouts - trials.playouts) // len(racing))
        if len(racing) == 1 or more < worlds / 4:
            return best
        worlds += more


def _updated(
    means: Doubles, spreads: Doubles, seen: Doubles, noise: Doubles
) -> tuple[Doubles, Doubles]:
    """The posterior's means and covariance. Only the differences within `seen` are evidence."""
    variances = spreads**2
    for _ in range(3):
        prior = np.diag(variances)
        gain = prior @ np.linalg.inv(prior + noise + 1e4)
        shifts, errors = gain @ (seen - means), prior - gain @ prior
        variances = (_TAILS * spreads**2 + shifts**2 + errors.diagonal()) / (_TAILS + 1)
    return means + shifts, errors


def hope(behind: float, variance: float) -> float:
    """What knowing the truth would gain on average, for a move that seems this far behind."""
    spread = math.sqrt(max(variance, 1e-12))
    z = behind / spread
    density, beyond = math.exp(-z * z / 2) / math.sqrt(math.tau), math.erfc(z / math.sqrt(2)) / 2
    return spread * (density - z * beyond)
