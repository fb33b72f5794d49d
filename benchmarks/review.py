"""The review's CPU time, and how its verdicts compare with a simulation 50 times as long."""

import argparse
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import count

from hearts import Deal, Game, Record, Rules, View, bots
from hearts.bots.search import evaluate
from hearts.bots.strong import warm_up
from hearts.coach.judgement import choices, judge
from hearts.coach.review import decisions_of, review_deal
from hearts.engine.cards import Cards

LONGER = 50
# The review draws its worlds with seeds from 0 to 3.
SCREENING_SEED, REFERENCE_SEED = 100, 200


def play(deal: Deal, seed: int) -> None:
    players = [bots.load(level, seed) for level in ("easy", "strong", "casual", "strong")]
    for seat in range(4) if deal.is_passing else ():
        deal.pass_cards(seat, players[seat].choose_pass(deal.view(seat)))
    while deal.turn is not None:
        deal.play(deal.turn, players[deal.turn].choose_card(deal.view(deal.turn)))


def played_game(seed: int, rules: Rules) -> Game:
    game = Game(rules, seed)
    while not game.is_over:
        play(game.next_deal(), seed)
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


def positions() -> Iterator[tuple[View, list[Cards]]]:
    """Decisions at level totals, each with its three or more distinct choices."""
    for seed in count():
        game = Game(seed=seed)
        deal = game.next_deal(direction=game.rules.direction(seed + 1))
        play(deal, seed)
        for view, played in decisions_of(deal, seed // 4 % 4):
            moves = list(dict.fromkeys(choices(view, played).values()))
            if len(moves) > 2:
                yield view, moves


def costs(view: View, moves: list[Cards], worlds: int, seed: int) -> list[float]:
    expected = evaluate(view, moves, worlds, seed).scores[:, :, view.seat].mean(axis=1)
    return [float(points - expected.min()) for points in expected]


def is_promising(view: View, moves: list[Cards]) -> bool:
    """Few moves cost 3 to 5, so short runs of their own pick positions that seem to have two."""
    return all(
        sum(abs(cost - 4) <= reach for cost in costs(view, moves, worlds, SCREENING_SEED)) >= 2
        for worlds, reach in ((32, 2), (256, 1))
    )


def accuracy(wanted: int) -> None:
    costly: list[bool] = []
    close: list[bool] = []
    simulated = 0
    for view, moves in positions():
        if not is_promising(view, moves):
            continue
        judgements = [judge(view, move) for move in moves]
        playouts = LONGER * sum(judgement.playouts for judgement in judgements) // len(moves)
        truths = costs(view, moves, -(-playouts // len(moves)), REFERENCE_SEED)
        simulated += 1
        for judgement, cost in zip(judgements, truths, strict=True):
            if 3 <= cost <= 5:
                costly.append(judgement.verdict == "mistake")
            elif cost <= 0.5:
                close.append(judgement.verdict == "mistake")
        print(f"{sum(costly)}/{len(costly)} {sum(close)}/{len(close)}", end="\r", file=sys.stderr)
        if len(costly) >= wanted:
            break
    print(f"{simulated} positions; flagged as mistakes:")
    for name, flags in (("cost 3 to 5", costly), ("are within 0.5 of the best", close)):
        print(f"{sum(flags)} of {len(flags)} moves that {name}: {sum(flags) / len(flags):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["speed", "accuracy"])
    parser.add_argument("--moves", type=int, default=200, help="costly moves to gather")
    arguments = parser.parse_args()
    warm_up()
    if arguments.measure == "speed":
        speed()
    else:
        accuracy(arguments.moves)


if __name__ == "__main__":
    main()
