"""Draws the deck. Run `python scripts/deck` after changing the art, and commit the sprite.

A card is 250 by 350, without its paper, which is the page's. Suit colour is `currentColor`. Pages
load the sprite with an external <use>, where gradients, clip paths and style sheets are unreliable,
so it has none.
"""

from pathlib import Path

from courts import court, court_parts
from ornament import ace, back
from shapes import LETTERS, PIPS, SUIT, double_headed, element, group, line, pip, place, shape, use

SPRITE = Path(__file__).parents[2] / "src/hearts/web/static/deck.svg"

LEFT, MIDDLE, RIGHT = 100, 125, 150


def columns(*rows: int) -> list[tuple[int, int]]:
    return [(x, y) for y in rows for x in (LEFT, RIGHT)]


def middle(*rows: int) -> list[tuple[int, int]]:
    return [(MIDDLE, y) for y in rows]


LAYOUTS = {
    "2": middle(84, 266),
    "3": middle(72, 175, 278),
    "4": columns(72, 278),
    "5": columns(72, 278) + middle(175),
    "6": columns(66, 175, 284),
    "7": columns(60, 175, 290) + middle(117),
    "8": columns(60, 175, 290) + middle(117, 233),
    "9": columns(52, 124, 226, 298) + middle(175),
    "T": columns(46, 140, 210, 304) + middle(93, 257),
}
PIP_SIZES = {"2": 76, "3": 76}
# Sets the pips apart from the indices, which are as large as they are.
PANEL = element("rect", x=71, y=13, width=108, height=324, rx=10, fill="#f8f0da", id="panel")


def face(rank: str, suit: str) -> str:
    if rank in LAYOUTS:
        size = PIP_SIZES.get(rank, 47)
        middle_part = use("panel") + "".join(
            pip(suit, x, y, size, turn=180 if y > 175 else 0) for x, y in LAYOUTS[rank]
        )
    else:
        middle_part = ace(suit) if rank == "A" else court(rank, suit)
    index = use(f"r{rank}") + pip(suit, 37, 116, 50)
    return group(middle_part, double_headed(f"i{rank}{suit}", index), id=rank + suit)


def sprite() -> str:
    pen = {"stroke_linecap": "round", "stroke_linejoin": "round", "transform": place(37, 21)}
    drawings = [
        *(shape(outline, SUIT, id=suit, stroke="none") for suit, outline in PIPS.items()),
        *(
            line(course, SUIT, 10 if rank == "T" else 11, id=f"r{rank}", **pen)
            for rank, course in LETTERS.items()
        ),
        PANEL,
        *court_parts(),
        *(face(rank, suit) for suit in PIPS for rank in LETTERS),
        back(),
    ]
    defs = element("defs", "\n" + "\n".join(drawings) + "\n")
    return element("svg", defs, xmlns="http://www.w3.org/2000/svg") + "\n"


if __name__ == "__main__":
    SPRITE.write_text(sprite(), encoding="utf-8")
