"""What the policy of a `--goal rival` run gains in one seat, over the shipped policy there."""

import argparse
from pathlib import Path

import numpy as np

from hearts.bots.playouts import Players, play_on, players
from hearts.kernel.deals import FIRST_STRANGER, STYLES, by_seat
from hearts.kernel.payout import outcomes
from hearts.kernel.random_deals import shuffled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--deals", type=int, default=40_000)
    parser.add_argument("--seed", type=int, default=2029)
    options = parser.parse_args()
    shipped, rng = players(), np.random.default_rng(options.seed)
    deals = shuffled(options.deals, rng)
    kinds = rng.integers(FIRST_STRANGER, STYLES, (options.deals, 1))
    # The first stranger's style has the features of the policy's own, so both can play it.
    tables = {"policies": (shipped.policy, FIRST_STRANGER), "strangers": (shipped.strangers, kinds)}
    for name, (others, styles) in tables.items():
        by_seat(deals, "style")[:, 1:], gains = styles, []
        for policy in (players(options.weights).policy, shipped.policy):
            play_on(Players(policy, others), played := deals.copy())
            gains.append(outcomes(played)[1][:, 0])
        lead = gains[0] - gains[1]
        error = lead.std(ddof=1) / len(lead) ** 0.5
        print(f"among three {name}: {lead.mean():+.2f} ± {error:.2f} points a deal")


if __name__ == "__main__":
    main()
