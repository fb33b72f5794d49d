"""Random deals a second, shuffle and pass included: the kernel beside open-spiel in Python."""

import random
import time

import numpy as np
import pyspiel

from hearts.kernel.random_deals import play_randomly, shuffled
from hearts.kernel.scoring import scores

GAME = pyspiel.load_game(
    "hearts", {"qs_breaks_hearts": False, "can_lead_hearts_instead_of_qs": True}
)
RNG = np.random.default_rng(0)


def kernel(size: int = 4096) -> int:
    deals = shuffled(size, RNG)
    play_randomly(deals, RNG)
    return len(scores(deals))


def open_spiel(size: int = 20) -> int:
    for _ in range(size):
        state = GAME.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        state.returns()
    return size


def main() -> None:
    kernel()
    deals, seconds = {kernel: 0, open_spiel: 0}, {kernel: 0.0, open_spiel: 0.0}
    for _ in range(200):  # In turns, so that both meet the same load.
        for play in deals:
            began = time.process_time()
            deals[play] += play()
            seconds[play] += time.process_time() - began
    rates = {play: deals[play] / seconds[play] for play in deals}
    for play, rate in rates.items():
        print(f"{play.__name__:12}{rate:10,.0f} deals a second")
    print(f"{'ratio':12}{rates[kernel] / rates[open_spiel]:10.0f}")


if __name__ == "__main__":
    main()
