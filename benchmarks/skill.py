"""What each level gives away a deal, how soon that tells two apart, and how true a grade is.

The level plays whole games against `strong`, and every deal is reviewed as the site does it.
"""

import argparse
import json
import statistics
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from pathlib import Path
from random import Random

import numpy as np
from plain_errors import has_choice, mean_and_error, valued
from review import play

from hearts import Game, Record, Rules, bots
from hearts.coach import skill
from hearts.coach.review import decisions_of, review_deal, review_decision
from hearts.lab.arena.protocol import read_rules

DEALS = {"easy": 40, "casual": 150, "strong": 150, "master": 50}
RESAMPLES = 2000


def games(level: str, rules: Rules) -> Iterator[Game]:
    for seed in count(100):
        # Not seed 0, with which `master` would guess the very worlds that judge it.
        game = Game(rules, seed=seed)
        players = [bots.load(level, seed), *[bots.load("strong")] * (rules.players - 1)]
        while not game.is_over:
            play(game.next_deal(), players)
        yield game


def reviewed(level: str, deals: int, rules: Rules) -> list[dict[str, float]]:
    found: list[dict[str, float]] = []
    for game in games(level, rules):
        for number, deal in enumerate(game.deals, start=1):
            review = review_deal(Record(game), number, 0)
            choices = sum(has_choice(view) for view, _ in decisions_of(deal, 0))
            found.append({"choices": choices, **{k: review[k] for k in ("given_away", "points")}})
        if len(found) >= deals:
            break
    return found


def deals_to_tell_apart(one: np.ndarray, other: np.ndarray) -> float:
    """Of each, for the means to be two standard errors apart."""
    return float(4 * (one.var(ddof=1) + other.var(ddof=1)) / (one.mean() - other.mean()) ** 2)


def with_its_range(one: np.ndarray, other: np.ndarray) -> str:
    dice = np.random.default_rng(0)
    again = [
        deals_to_tell_apart(dice.choice(one, len(one)), dice.choice(other, len(other)))
        for _ in range(RESAMPLES)
    ]
    low, high = np.percentile(again, [5, 95])
    return f"{deals_to_tell_apart(one, other):.1f} (90% of resamples {low:.0f} to {high:.0f})"


def grades(level: str, costs: Sequence[float], deals: int) -> str:
    dice, order = Random(0), list(skill.LEVELS)
    named = covered = 0
    for _ in range(RESAMPLES):
        grade = skill.grade([skill.DealCost(each) for each in dice.choices(costs, k=deals)])
        assert grade
        named += grade.level == level
        covered += order.index(grade.at_best) <= order.index(level) <= order.index(grade.at_worst)
    return f"in {deals} deals named {named / RESAMPLES:.0%}, in the range {covered / RESAMPLES:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="keeps each level's deals, for a run to go on")
    parser.add_argument("--times", type=float, default=1, help="the usual number of deals")
    parser.add_argument("--valued", type=Path, help="plain_errors.py's folder: a perfect player")
    parser.add_argument("--positions", type=int, default=500, help="of that folder")
    parser.add_argument("--rules", type=read_rules, default="-", help="such as players:3")
    options = parser.parse_args()
    kept = json.loads(options.file.read_text()) if options.file.exists() else {}
    for level, deals in DEALS.items():
        if level not in kept:
            kept[level] = reviewed(level, round(deals * options.times), options.rules)
            options.file.write_text(json.dumps(kept))

    def of(level: str, figure: str = "given_away") -> np.ndarray:
        return np.array([deal[figure] for deal in kept[level]])

    for level in DEALS:
        print(
            f"{level}: {len(kept[level])} deals, gives away {mean_and_error(of(level), 2)},",
            end=" ",
        )
        print(f"scores {mean_and_error(of(level, 'points'), 1)}")
        print("  graded", "; ".join(grades(level, of(level).tolist(), n) for n in (10, 50)))
    for worse, better in pairwise(DEALS):
        print(f"deals each to tell {worse} from {better}: {with_its_range(of(worse), of(better))}")
    by_score = with_its_range(of("casual", "points"), of("strong", "points"))
    print(f"casual from strong by the score: {by_score}")
    if options.valued:
        found = valued(options.valued, options.positions, 2026)
        judged = [review_decision(each.view, each.best()) for each in found]
        a_deal = statistics.mean(of("master", "choices").tolist())
        for figure in ("given_away", "loss"):
            costs = np.array([decision[figure] for decision in judged])
            print(f"a perfect player's {figure} a deal: {mean_and_error(a_deal * costs, 2)}")


if __name__ == "__main__":
    main()
