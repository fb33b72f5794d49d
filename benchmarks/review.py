"""The review's processor time, how right its verdicts are, and whether it faults its own hints."""

import argparse
import resource
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
from plain_errors import Position, valued

from hearts import Deal, Game, Record, Rules, bots
from hearts.bots.strong import warm_up
from hearts.coach.review import review_deal, review_decision
from hearts.engine.cards import Cards


def play(deal: Deal, players: list[bots.Bot]) -> None:
    for seat in deal.rules.seats if deal.is_passing else ():
        deal.pass_cards(seat, players[seat].choose_pass(deal.view(seat)))
    while deal.turn is not None:
        deal.play(deal.turn, players[deal.turn].choose_card(deal.view(deal.turn)))


def played_game(seed: int, rules: Rules) -> Game:
    game = Game(rules, seed)
    players = [bots.load(level, seed) for level in ("easy", "strong", "casual", "strong")]
    while not game.is_over:
        play(game.next_deal(), players)
    return game


def cpu_seconds_to_review(game: Game) -> float:
    """For the whole command, from starting Python to the last line."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "hearts", "review", "-", "--json"]
    subprocess.run(command, input=Record(game).to_json().encode(), capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def speed() -> None:
    print(f"the command, one deal: {cpu_seconds_to_review(played_game(0, Rules(target=1))):.1f} s")
    for seed in range(2):
        record, seconds = Record(played_game(seed, Rules())), []
        for number in range(1, len(record.game.deals) + 1):
            began = time.process_time()
            review_deal(record, number, 0)
            seconds.append(time.process_time() - began)
        print(f"first deal {seconds[0]:.1f} s, slowest {max(seconds):.1f} s, ", end="")
        print(f"all {len(seconds)} deals {sum(seconds):.1f} s")


def accuracy(folder: Path, size: int, seed: int) -> None:
    """Review moves whose loss by the final places `plain_errors.py` knows, one a position."""
    found, dice = valued(folder, 2000, seed), Random(seed)
    for low, high in ((3, 5), (0, 0.5)):
        moves: list[tuple[Position, Cards]] = []
        for each in found:
            if fit := [m for m in each.gains if low <= each.gap(m, each.best())[0] <= high]:
                moves.append((each, dice.choice(fit)))
        reviews = [review_decision(each.view, move) for each, move in moves[:size]]
        verdicts = Counter(review["verdict"] for review in reviews)
        advised = sum(r["verdict"] != "mistake" and r["loss"] >= 1 for r in reviews)
        print(f"{len(reviews)} moves that lose {low} to {high} points: {dict(verdicts)};", end=" ")
        print(f"{advised} more were given a loss of a point or more")


def hints(size: int, seed: int) -> None:
    """One seat follows every hint through whole games against mixed levels, and is reviewed."""
    dice, verdicts, deals = Random(seed), Counter[str](), 0
    while deals < size:
        game = Game(seed=dice.getrandbits(63))
        levels = dice.choices(("easy", "casual", "strong"), k=len(game.totals) - 1)
        # With seed 0, master makes the hint's moves.
        players = [bots.load("master", 0), *(bots.load(level, deals) for level in levels)]
        while not game.is_over and deals < size:
            play(game.next_deal(), players)
            deals += 1
            review = review_deal(Record(game), len(game.deals), 0)
            verdicts.update(decision["verdict"] for decision in review["decisions"])
    moves = verdicts.total() - verdicts["forced"]
    share = verdicts["mistake"] / moves
    error = np.sqrt(share * (1 - share) / moves)
    print(f"{dict(verdicts)}: mistakes in {share:.2%} ± {error:.2%} of {moves} unforced moves")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["speed", "accuracy", "hints"])
    parser.add_argument("folder", nargs="?", type=Path, help="for accuracy: plain_errors.py's")
    parser.add_argument("--size", type=int, default=200, help="moves of each kind, or deals")
    parser.add_argument("--seed", type=int, default=2026)
    arguments = parser.parse_args()
    if arguments.measure == "accuracy" and not arguments.folder:
        parser.error("accuracy needs a folder for the valued positions")
    warm_up()
    if arguments.measure == "speed":
        speed()
    elif arguments.measure == "hints":
        hints(arguments.size, arguments.seed)
    else:
        accuracy(arguments.folder, arguments.size, arguments.seed)


if __name__ == "__main__":
    main()
