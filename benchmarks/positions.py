"""How long `POST /api/analysis` takes, with the server and its processes on one core.

The positions are every choice of one seat in deals played by `casual`. On a busy machine only the
processor time means anything, as the analysis gives way to everything else. Last, a player's moves
at a live table are timed, alone and while further positions keep the analysis process busy.
"""

import argparse
import statistics
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path

import psutil

from hearts import Game, bots
from hearts.bots.strong import warm_up
from hearts.coach.hints import move_of
from hearts.coach.review import decisions_of
from hearts.lab.arena.protocol import write_request

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from rig.processes import cpu_seconds, hearts_server, megabytes

from support.clients import Player, first_choice


def positions(count: int, seed: int) -> list[str]:
    lines: list[str] = []
    game, bot = Game(seed=seed), bots.load("casual", seed)
    while len(lines) < count:
        game = Game(seed=seed + len(lines)) if game.is_over else game
        deal = game.next_deal()
        for seat in range(len(deal.hands)) if deal.is_passing else ():
            deal.pass_cards(seat, move_of(bot, deal.view(seat)))
        while deal.turn is not None:
            deal.play(deal.turn, bot.choose_card(deal.view(deal.turn)))
        lines += [write_request(view) for view, _ in decisions_of(deal, 0) if len(view.legal) > 1]
    return lines[:count]


def timed(server: psutil.Process, player: Player, line: str) -> tuple[float, float, float]:
    """Seconds by the clock, of the analysis process's time, and of the server's own."""

    def clocks() -> tuple[float, float, float]:
        return time.monotonic(), sum(map(cpu_seconds, server.children())), cpu_seconds(server)

    before = clocks()
    player.call("POST", "/api/analysis", position=line)
    wall, apart, own = (now - then for now, then in zip(clocks(), before, strict=True))
    return wall, apart, own


def move_times(player: Player, moves: int) -> str:
    table, seconds = player.open(bots=3, rules={"target": 500}), []
    for _ in range(moves):
        move = first_choice(player.wait_for_turn(table))
        time.sleep(0.02)  # So that the move has to take the core back.
        began = time.monotonic()
        player.move(table, **move)
        seconds.append(1000 * (time.monotonic() - began))
    slow = statistics.quantiles(seconds, n=20)[-1]
    return f"median {statistics.median(seconds):.1f} ms, 95th percentile {slow:.1f} ms"


def compare_moves(url: str, lines: list[str], moves: int) -> None:
    player, done = Player(url), threading.Event()

    def keep_asking(share: list[str]) -> None:
        asker = Player(url)
        for line in takewhile(lambda _: not done.is_set(), share):
            asker.call("POST", "/api/analysis", position=line)

    print(f"A move, alone: {move_times(player, moves)}")
    with ThreadPoolExecutor() as pool:
        askers = [pool.submit(keep_asking, lines[start::2]) for start in range(2)]
        print(f"A move, during analysis: {move_times(player, moves)}")
        assert not any(asker.done() for asker in askers), "the analysis stopped too soon"
        done.set()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=120)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--moves", type=int, default=100)
    options = parser.parse_args()
    first, *lines = positions(options.positions + 1, options.seed)
    further = positions(3 * options.moves, options.seed + 1)
    warm_up()  # Fills the compiler's cache, as a server does when it starts.
    with hearts_server() as (server, port):
        player = Player(f"http://127.0.0.1:{port}")
        wall, apart, own = timed(server, player, first)
        print(f"The first, which starts the process: {wall:.2f} s, {apart + own:.2f} s of CPU")
        walls, aparts, owns = zip(*(timed(server, player, line) for line in lines), strict=True)
        cpus = [apart + own for apart, own in zip(aparts, owns, strict=True)]
        for label, seconds in (("By the clock", walls), ("Processor time", cpus)):
            print(
                f"{label}, {len(lines)} positions: median {statistics.median(seconds):.2f} s, "
                f"95th percentile {statistics.quantiles(seconds, n=20)[-1]:.2f} s, "
                f"longest {max(seconds):.2f} s, {sum(s > 1 for s in seconds)} over 1 s"
            )
        print(f"The server's own process: {1000 * statistics.mean(owns):.1f} ms a position")
        print(f"The analysis process: {sum(map(megabytes, server.children())):.0f} MB")
        compare_moves(player.url, further, options.moves)


if __name__ == "__main__":
    main()
