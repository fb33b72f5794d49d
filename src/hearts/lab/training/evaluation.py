"""Two policies against one another on duplicate deals, in the kernel."""

import numpy as np

from hearts.bots.network import Scorer
from hearts.bots.policy import best_cards, undecided
from hearts.kernel.deals import Deals, Floats, step
from hearts.kernel.payout import outcomes


def play_sides(even: Scorer, odd: Scorer, deals: Deals) -> None:
    """Settle the deals with one policy in the even seats, and the other in the odd ones."""
    for which in undecided(deals):
        sides = deals["turn"][which] & 1
        for side, policy in enumerate((even, odd)):
            theirs = which[sides == side]
            step(deals, theirs, best_cards(policy, deals, theirs))


def margins(ours: Scorer, theirs: Scorer, deals: Deals) -> Floats:
    """For each deal, played from both sides: our mean gain in points less theirs."""
    first, second = deals.copy(), deals.copy()
    play_sides(ours, theirs, first)
    play_sides(theirs, ours, second)
    gained = outcomes(first)[1] - outcomes(second)[1]
    players = gained.shape[1]
    signs = np.where(np.arange(players) % 2, -1 / (players // 2), 1 / (players - players // 2))
    return np.asarray(gained @ signs / 2, np.float32)
