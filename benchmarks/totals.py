"""What knowing the totals is worth: the payout of `strong` over whole games, two against two.

Each game is played from both sides with the same shuffles. The rivals never see the totals.
For `master`, give the arena or `plain_errors.py` the bot `benchmarks/totals.py:BlindMaster`.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from hearts import Card, View
from hearts.bots import weights
from hearts.bots.master import Master
from hearts.bots.network import Scorer
from hearts.bots.threads import one_blas_thread
from hearts.engine.cards import Cards
from hearts.kernel.deals import by_seat, dealt
from hearts.kernel.features import totals_at
from hearts.kernel.random_deals import shuffled
from hearts.kernel.scoring import scores
from hearts.lab.training.evaluation import play_sides

WITHOUT_TOTALS = Path(__file__).with_name("without_totals.npz")


class BlindMaster(Master):
    """Takes every deal for the first of a game."""

    def choose_pass(self, view: View) -> Cards:
        return super().choose_pass(_without_totals(view))

    def choose_card(self, view: View) -> Card:
        return super().choose_card(_without_totals(view))


def _without_totals(view: View) -> View:
    return replace(view, totals=(0,) * len(view.totals))


def blind(policy: Scorer) -> Scorer:
    first = policy.trunk[0].copy()
    first[totals_at(4) :] = 0
    return Scorer([first, *policy.trunk[1:]], policy.card, policy.head)


def even_payouts(even: Scorer, odd: Scorer, games: int, seed: int) -> np.ndarray:
    """The mean payout of seats 0 and 2 in each game."""
    rng, totals, number = np.random.default_rng(seed), np.zeros((games, 4), np.int64), 0
    while (going := totals.max(axis=1) < 100).any():
        hands = by_seat(shuffled(games, rng), "hand")[going]
        deals = dealt(hands, np.full(len(hands), (1, 3, 2, 0)[number % 4]))
        by_seat(deals, "totals")[:] = totals[going]
        play_sides(even, odd, deals)
        totals[going] += scores(deals)
        number += 1
    return np.sign(totals[:, None, :] - totals[:, :, None]).sum(axis=2)[:, ::2].mean(axis=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    strong = weights.network("policy")
    rivals = {
        "the weights trained without totals": weights.scorer(
            weights.load(WITHOUT_TOTALS)["policy"]
        ),
        "its own weights with the totals hidden": blind(strong),
    }
    for name, rival in rivals.items():
        with one_blas_thread:
            first = even_payouts(strong, rival, options.games, options.seed)
            second = even_payouts(rival, strong, options.games, options.seed)
        paid = (first - second) / 2
        error = paid.std(ddof=1) / len(paid) ** 0.5
        print(f"against {name}: {paid.mean():+.3f} ± {error:.3f} stakes a game")


if __name__ == "__main__":
    main()
