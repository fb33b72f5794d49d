"""Whether a run 50 times as long agrees with the shipped puzzles, and how many each bot solves.

The long run has worlds of its own, and counts only how each playout ended: it uses neither the
critic nor the policy's preferences, which both had a part in making the puzzle.
"""

import argparse
import time
from random import Random

import numpy as np

from hearts import View, bots
from hearts.bots.moves import equal_cards
from hearts.bots.threads import one_blas_thread
from hearts.bots.trials import Trials
from hearts.engine.cards import Cards
from hearts.features.puzzles import collection
from hearts.features.puzzles.finding import SCREENING_WORLDS
from hearts.features.puzzles.making import WORLDS
from hearts.features.puzzles.puzzle import Puzzle, read_puzzle
from hearts.lab.arena.protocol import read_request

LONGER, BATCHES = 50, 10


def long_run(view: View, rng: np.random.Generator) -> dict[Cards, float]:
    """The mean gain of each set of equal cards, by the final places and in points."""
    sets = list(dict.fromkeys(equal_cards(view).values()))
    trials = Trials(view, [cards[:1] for cards in sets], rng)
    for batch in range(1, BATCHES + 1):
        trials.run(range(len(sets)), LONGER * (SCREENING_WORLDS + WORLDS) * batch // BATCHES)
    return {cards: float(trials.endings[n].gains[:, -1].mean()) for n, cards in enumerate(sets)}


def agreement(puzzles: list[Puzzle], seed: int) -> None:
    leads, rng = [], np.random.default_rng(seed)
    for puzzle in puzzles:
        gains = long_run(read_request(puzzle.position), rng)
        answer = gains.pop(tuple(sorted(puzzle.best)))
        leads.append(answer - max(gains.values()))
        print(f"{len(leads)} {puzzle.id} leads by {leads[-1]:.2f}", flush=True)
    for least in (0, 0.5, 1):
        found = sum(lead > least for lead in leads)
        print(f"Answers ahead by over {least}: {found} of {len(leads)}, {found / len(leads):.1%}")
    print(f"Median lead {np.median(leads):.1f} points; {time.process_time():.0f} s of one core")


def solved_by_bots(puzzles: list[Puzzle]) -> None:
    views = [read_request(puzzle.position) for puzzle in puzzles]
    for level in ("random", "easy", "casual", "strong"):
        cards = map(bots.load(level, seed=99).choose_card, views)
        solved = sum(card in puzzle.best for card, puzzle in zip(cards, puzzles, strict=True))
        print(f"{level} solves {solved} of {len(puzzles)}: {solved / len(puzzles):.1%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=300, help="how many get the long run")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    puzzles = [read_puzzle(line.text) for line in collection.shipped().values()]
    with one_blas_thread:
        solved_by_bots(puzzles)
        agreement(Random(options.seed).sample(puzzles, options.puzzles), options.seed)


if __name__ == "__main__":
    main()
