"""How many of `casual`'s mistakes get both a consequence and a clue, and what the coach says."""

import argparse
from collections import Counter
from itertools import count, islice

from hearts import Game, bots
from hearts.coach.explanations import explanation
from hearts.coach.hints import move_of
from hearts.coach.judgement import judge, verdict
from hearts.engine.view import position_line
from hearts.lab.arena.protocol import read_rules
from hearts.web.explaining import explanation_text

NAMES = ("You", "Bolt", "Pixel", "Sparky", "Gizmo")


def mistakes(seed, rules):
    """Of `casual` in seat 0, through whole games against `strong`."""
    casual, strong = bots.load("casual", seed), bots.load("strong")
    for number in count(seed * 1000):
        game = Game(rules, seed=number)
        while not game.is_over:
            deal = game.next_deal()
            while not deal.is_over:
                seat = deal.passes.index(()) if deal.is_passing else deal.turn
                view = deal.view(seat)
                move = move_of(strong if seat else casual, view)
                if not seat and len(view.legal) > 1:
                    analysis = judge(view, move)
                    if verdict(view, analysis.of(move)) == "mistake":
                        yield view, analysis, move
                deal.pass_cards(seat, move) if view.is_passing else deal.play(seat, move[0])


def report(found, show, languages):
    told = [explanation(*mistake) for mistake in found]
    for (view, _, _), why in zip(found, told[:show], strict=False):
        print(position_line(view))
        print(f"  {' '.join(why['other'])} instead of {' '.join(why['best'])} ({why['theme']})")
        for language in languages:
            print(f"  {explanation_text(language, why, NAMES)}")
    whole = sum(bool(why["clue"] and why["consequence"]) for why in told)
    print(f"{whole} of {len(told)} have both a consequence and a clue")
    print(dict(Counter(why["theme"] for why in told).most_common()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mistakes", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--show", type=int, default=10, help="print the first so many")
    parser.add_argument("--rules", type=read_rules, default="-", help="such as players:3")
    options = parser.parse_args()
    report(
        list(islice(mistakes(options.seed, options.rules), options.mistakes)),
        options.show,
        ("en", "es"),
    )


if __name__ == "__main__":
    main()
