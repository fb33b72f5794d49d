"""How much each bot loses a decision, and how often it clearly loses a point or more.

Positions come from whole games among all the levels, a quarter of them with house rules. Each move
is valued by the game's final places, in a long run of whole playouts that uses neither the critic
nor the race of the analysis. FOLDER keeps that work, so a later run only has to ask the bots.
"""

import argparse
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count, islice
from pathlib import Path
from random import Random

import numpy as np

from hearts import Game, Rules, View, bots
from hearts.bots.moves import after_moves, equal_cards, preferences
from hearts.bots.playouts import play_on, players
from hearts.bots.reading import Reader
from hearts.bots.strong import warm_up
from hearts.bots.threads import one_blas_thread
from hearts.bots.weights import SHIPPED
from hearts.coach.hints import hint, move_of
from hearts.engine.cards import Cards, parse_cards
from hearts.kernel.deals import Deals
from hearts.kernel.payout import outcomes, points_per_payout
from hearts.kernel.views import from_view
from hearts.lab.arena.entrants import start_bot
from hearts.lab.arena.protocol import read_request, write_request

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.bot_cases import decisions

HOUSE_RULES = (
    {"jack_of_diamonds": True},
    {"jack_of_diamonds": True, "moon": "subtract"},
    {"moon": "subtract", "passing": "none"},
    {"queen_breaks_hearts": True, "points_on_first_trick": True},
    {"target": 50, "play_off_ties": True, "passing": "left"},
)
POSITIONS_A_GAME, PASSES_TRIED = 20, 8
FIRST_WORLDS, MOST_WORLDS = 128, 4096
PLAIN = 1.0  # Points.


def positions(seed: int) -> Iterator[View]:
    """Decisions that offer a real choice, drawn evenly from each game."""
    dice = Random(seed)
    for number in count():
        house = HOUSE_RULES[number // 4 % len(HOUSE_RULES)] if number % 4 == 3 else {}
        game, seen = Game(Rules.from_dict(house), dice.getrandbits(63)), []
        levels = dice.choices(bots.LEVELS, k=len(game.totals))
        # A small budget, as master's moves here only have to lead to positions.
        table = [
            bots.load(level, number, **({"playouts": 100} if level == "master" else {}))
            for level in levels
        ]
        while not game.is_over:
            seen += filter(has_choice, decisions(game.next_deal(), table))
        yield from dice.sample(seen, POSITIONS_A_GAME)


def has_choice(view: View) -> bool:
    return view.is_passing or len(set(equal_cards(view).values())) > 1


@lru_cache(maxsize=8)
def worlds_after(met: int, view: View, weights: Path) -> Deals:
    """As many worlds again. They are the same for every move, and in every run."""
    dice = Random(f"{met} {write_request(view)}")
    reader = Reader(view, np.random.default_rng(dice.getrandbits(63)), weights)
    return reader.draw(met or FIRST_WORLDS)


class Position:
    """A view, and the gain of each move in every world that it has met."""

    def __init__(self, folder: Path, number: int, line: str) -> None:
        self.view = read_request(line)
        self._weights, self._path = folder / "weights.npz", folder / f"{number}.npz"
        self.gains: dict[Cards, np.ndarray] = {}
        if self._path.exists():
            with np.load(self._path) as stored:
                self.gains = {parse_cards(name): stored[name] for name in stored}
        else:
            self.value(
                list(preferences(self.view))[: PASSES_TRIED if self.view.is_passing else None]
            )

    def stand_in(self, move: Cards) -> Cards:
        """The move that was valued for this one and its equals."""
        if self.view.is_passing:
            return move
        return next((card,) for card in equal_cards(self.view)[move[0]] if (card,) in self.gains)

    def value(self, moves: list[Cards]) -> None:
        """Add the moves, and double the worlds of each until its loss is known well enough."""
        if not (new := [move for move in moves if move not in self.gains]):
            return
        for move in new:
            self._double(move)
        while unsure := [move for move in self.gains if self._is_unsure(move)]:
            best, fewest = self.best(), min(unsure, key=lambda move: len(self.gains[move]))
            if len(self.gains[best]) <= len(self.gains[fewest]):
                self._double(best)
            self._double(fewest)
        np.savez(self._path, **{" ".join(move): gains for move, gains in self.gains.items()})

    def best(self) -> Cards:
        longest = max(self.gains, key=lambda move: len(self.gains[move]))
        return min(self.gains, key=lambda move: self.gap(move, longest)[0])

    def gap(self, move: Cards, rival: Cards) -> tuple[float, float]:
        """How far the move is behind its rival, and the standard error of that."""
        worlds = min(len(self.gains[move]), len(self.gains[rival]))
        gaps = self.gains[rival][:worlds] - self.gains[move][:worlds]
        return float(gaps.mean()), float(gaps.std(ddof=1)) / worlds**0.5

    def _is_unsure(self, move: Cards) -> bool:
        best = self.best()
        loss, error = self.gap(move, best)
        if min(len(self.gains[move]), len(self.gains[best])) >= MOST_WORLDS:
            return False
        may_be_best, may_be_plain = loss < 2.5 * error, abs(loss - PLAIN) < 2 * error
        return error > (0.12 if may_be_best else 0.17 if may_be_plain else 0.6)

    def _double(self, move: Cards) -> None:
        met = self.gains.get(move, np.empty(0, np.float32))
        if len(met) >= MOST_WORLDS:
            return
        with one_blas_thread:
            deals = after_moves(worlds_after(len(met), self.view, self._weights), [move])
            play_on(players(self._weights), deals)
        self.gains[move] = np.append(met, outcomes(deals)[1][:, self.view.seat])


def valued(folder: Path, size: int, seed: int) -> list[Position]:
    listing = folder / f"positions-{seed}.txt"
    if not listing.exists():
        if folder.exists() and any(folder.iterdir()):
            raise SystemExit(f"{folder} holds other files than the positions of seed {seed}")
        lines = [write_request(view) for view in islice(positions(seed), size)]
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(SHIPPED, folder / "weights.npz")
        listing.write_text("\n".join(lines))
    lines = listing.read_text().splitlines()[:size]
    return [Position(folder, number, line) for number, line in enumerate(lines)]


@contextmanager
def chooser(name: str, seed: int) -> Iterator[Callable[[View], Cards]]:
    if name == "hint":
        yield lambda view: hint(view).cards
        return
    with start_bot(name, seed, 600) as bot:
        yield lambda view: move_of(bot, view)


def losses(found: list[Position], moves: list[Cards]) -> tuple[np.ndarray, np.ndarray]:
    """Each move's loss, and whether it is a plain error: a point or more, and beyond its noise."""
    pairs = zip(found, moves, strict=True)
    loss, error = np.array([each.gap(each.stand_in(move), each.best()) for each, move in pairs]).T
    return loss, (loss >= PLAIN) & (loss > 2 * error)


def mean_and_error(values: np.ndarray, digits: int) -> str:
    return f"{values.mean():.{digits}f} ± {values.std(ddof=1) / len(values) ** 0.5:.{digits}f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("bots", nargs="*", default=[*bots.LEVELS, "hint"], help="the arena's names")
    parser.add_argument("--positions", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--show", action="store_true", help="print each plain error")
    options = parser.parse_args()
    warm_up()
    found = valued(options.folder, options.positions, options.seed)
    answers, seconds = {}, {}
    for name in options.bots:
        with chooser(name, options.seed) as choose:
            began = time.process_time()
            answers[name] = [choose(position.view) for position in found]
            seconds[name] = time.process_time() - began
        for position, move in zip(found, answers[name], strict=True):
            position.value([position.stand_in(move)])
    playouts = sum(len(gains) for position in found for gains in position.gains.values())
    print(f"{len(found)} positions, valued with {playouts / len(found):,.0f} playouts each")
    first, _ = losses(found, answers[options.bots[0]])
    stakes_a_point = np.array([1 / points_per_payout(from_view(each.view)[0]) for each in found])
    for name, moves in answers.items():
        loss, plain = losses(found, moves)
        print(f"{name}, {1000 * seconds[name] / len(found):.2f} ms of this process a decision")
        print(f"  loses {mean_and_error(loss, 3)} points a decision")
        print(f"  {plain.sum()} plain errors, {mean_and_error(100.0 * plain, 2)}%")
        if name != options.bots[0]:
            points, stakes = loss - first, 100 * (loss - first) * stakes_a_point
            print(f"  loses {mean_and_error(points, 3)} more than {options.bots[0]},", end=" ")
            print(f"or {mean_and_error(stakes, 3)} stakes in 100 decisions")
        for index in np.flatnonzero(plain & options.show):
            position, played = found[index], " ".join(moves[index])
            print(f"  {played} loses {loss[index]:.1f} to {' '.join(position.best())}:", end=" ")
            print(write_request(position.view))


if __name__ == "__main__":
    main()
