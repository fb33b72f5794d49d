"""Makes the puzzles that ship with the site. The same seed and bots give the same file."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from hearts.engine.view import View
from hearts.features.puzzles.collection import FILE, TYPICAL_RATING, difficulty_of
from hearts.features.puzzles.finding import promising_positions
from hearts.features.puzzles.making import make_puzzle
from hearts.features.puzzles.puzzle import Puzzle, write_puzzle
from hearts.lab.arena.protocol import read_request

# The largest share of the file that one kind may have.
MOST_OF_A_THEME, MOST_OF_A_DIFFICULTY = 0.3, 0.5


def positions_in(file: Path) -> list[View]:
    """Of a file of puzzles, or of one position a line."""
    views = []
    for number, line in enumerate(file.read_text(encoding="utf-8-sig").splitlines(), start=1):
        fields = line.strip().split("\t")
        try:
            if line.strip():
                views.append(read_request(next((f for f in fields if f.startswith("PLAY ")), line)))
        except ValueError as error:
            raise ValueError(f"{file}, line {number}: {error}") from None
    return views


def varied_puzzles(positions: Iterable[View], count: int) -> Iterator[Puzzle]:
    kinds: Counter[str] = Counter()
    made: set[tuple[frozenset[str], int]] = set()
    for view in positions:
        hand = frozenset([*view.hand, *(card for seat, card in view.plays if seat == view.seat)])
        # One hand's positions are much alike when they are close together.
        stretch = hand, len(view.hand) // 3
        if stretch in made or not (puzzle := make_puzzle(view)):
            continue
        level = difficulty_of(puzzle.first_rating)
        most = {puzzle.theme: MOST_OF_A_THEME, level: MOST_OF_A_DIFFICULTY}
        if all(kinds[kind] < share * count for kind, share in most.items()):
            made.add(stretch)
            kinds.update(list(most))
            print(len(made), end="\r", file=sys.stderr)
            yield puzzle


def print_kinds(puzzles: list[Puzzle]) -> None:
    kinds = Counter((each.theme, difficulty_of(each.first_rating)) for each in puzzles)
    print(f"{len(puzzles):<12}", *(f"{level:>7}" for level in TYPICAL_RATING))
    for theme in sorted({theme for theme, _ in kinds}):
        print(f"{theme:<12}", *(f"{kinds[theme, level]:>7}" for level in TYPICAL_RATING))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2400, help="the most to make")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=FILE)
    parser.add_argument(
        "--again",
        type=Path,
        nargs="?",
        const=FILE,
        metavar="FILE",
        help="in place of new positions, judge and explain again those of the shipped file or FILE",
    )
    options = parser.parse_args()
    if options.count < 1 or not options.out.parent.is_dir():
        parser.error("--count must be at least 1, and --out in a folder that exists")
    try:
        given = options.again and positions_in(options.again)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    positions = promising_positions(options.seed) if given is None else given
    puzzles = list(islice(varied_puzzles(positions, options.count), options.count))
    if not puzzles:
        sys.exit("No position makes a fair puzzle, so nothing was written.")
    lines = sorted(f"{write_puzzle(puzzle)}\n" for puzzle in puzzles)
    options.out.write_text("".join(lines), encoding="utf-8", newline="\n")
    print_kinds(puzzles)


if __name__ == "__main__":
    main()
