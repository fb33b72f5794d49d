"""Processor time a decision through the Python interface, with a new bot for each, as on a server.

A pass is one decision. Forced cards are left out.
"""

import statistics
import time

from hearts import Game, View, bots
from hearts.bots.strong import warm_up


def views(deals: int) -> list[View]:
    """The decisions of whole games of `strong`."""
    bot, game, seen = bots.load("strong"), Game(seed=0), []
    for number in range(deals):
        game = Game(seed=number) if game.is_over else game
        deal = game.next_deal()
        while not deal.is_over:
            view = deal.view(next(seat for seat in range(4) if deal.legal_cards(seat)))
            if len(view.legal) > 1:
                seen.append(view)
            if view.is_passing:
                deal.pass_cards(view.seat, bot.choose_pass(view))
            else:
                deal.play(view.seat, bot.choose_card(view))
    return seen


def main() -> None:
    warm_up()
    positions = views(100)
    for level, every in (("casual", 1), ("strong", 1), ("master", 9)):
        times = []
        for view in positions[::every]:
            began = time.process_time()
            bot = bots.load(level, seed=1)
            bot.choose_pass(view) if view.is_passing else bot.choose_card(view)
            times.append(1000 * (time.process_time() - began))
        print(f"{level:8}mean {statistics.fmean(times):7.3f} ms   slowest {max(times):7.1f} ms")


if __name__ == "__main__":
    main()
