"""The twelve court cards: a frame, and a figure drawn once and turned about the centre."""

from typing import NamedTuple

import heads
from emblems import emblem
from shapes import (
    GOLD,
    INK,
    PALE_GOLD,
    PAPER,
    PIPS,
    RED,
    beads,
    disc,
    double_headed,
    element,
    group,
    line,
    patch,
    pip,
    place,
    shape,
    use,
)


class Livery(NamedTuple):
    cloth: str
    lining: str
    backdrop: str


LIVERIES = {
    "S": Livery("#27437f", "#b8283a", "#e2e9f3"),
    "H": Livery("#c01a2b", "#27437f", "#fbe6df"),
    "D": Livery("#d9661f", "#17697a", "#fcefcf"),
    "C": Livery("#1d6b48", "#8c2b3d", "#e3efdc"),
}
BLACK_QUEEN = Livery("#1b1d26", "#7b3fb0", "#35205e")

FAIR, WARM, TAN, BROWN = "#fde3cb", "#f5cda6", "#dfa877", "#b97d52"
SKIN_AND_HAIR = {
    "KS": (WARM, "#d5d9e0"),
    "KH": (FAIR, "#fffdf6"),
    "KD": (FAIR, "#c2692c"),
    "KC": (BROWN, "#aeb0b5"),
    "QS": ("#fdf0e4", "#14151c"),
    "QH": (FAIR, "#eec35a"),
    "QD": (TAN, "#3d2a22"),
    "QC": (WARM, "#a8482a"),
    "JS": (TAN, "#3d2a22"),
    "JH": (WARM, "#8a5428"),
    "JD": (BROWN, "#2b2220"),
    "JC": (FAIR, "#eec35a"),
}

# Notched so that both indices stand clear of it.
FRAME = (
    "M81 13H227Q237 13 237 23V187Q237 197 227 197H193Q179 197 179 211V327Q179 337 169 337H23"
    "Q13 337 13 327V163Q13 153 23 153H57Q71 153 71 139V23Q71 13 81 13Z"
)
# A figure's own x = 0 is its spine. Its lower edge slants through the centre of the card.
SPINE = 140
BODY = "M-82 158C-76 134-50 126-20 117H20C56 124 80 132 80 160 80 178 68 190 52 192Z"
HEAD = (0, 82, 1.12)


def court_parts() -> list[str]:
    fist = group(
        shape("M-9-8Q0-12 8-9 12 0 8 10 0 13-8 10-12 0-9-8Z", "currentColor"),
        line("M-9-3H2M-10 2H2M-9 6.5H2", width=1),
        id="fist",
    )
    return [*heads.parts(), fist]


def pips_at(suit: str, colour: str, size: int, *spots: tuple[int, int]) -> str:
    return "".join(pip(suit, x, y, size, colour) for x, y in spots)


def king_robes(suit: str, livery: Livery) -> str:
    tails = ((-36, 130), (-27, 146), (-30, 160), (36, 130), (27, 147), (29, 164), (27, 178))
    return (
        shape(BODY, livery.cloth)
        + shape("M-20 120H20V183L-20 173Z", livery.lining)
        + beads("M-16 142Q0 172 16 142", GOLD, 5, 6)
        + shape("M-18 115-50 125Q-40 142-40 168L-17 174Q-20 140-10 120Z", PAPER)
        + shape("M18 115 50 125Q38 146 39 188L17 183Q20 140 10 120Z", PAPER)
        + "".join(patch(f"M{x} {y - 4}l2.5 8h-5Z", INK) for x, y in tails)
        + line("M-56 129Q-46 144-46 166M56 129Q45 148 45 188", GOLD, 3)
        + pips_at(suit, GOLD, 13, (-61, 148))
        + disc(0, 163, 7, GOLD)
    )


def queen_gown(suit: str, livery: Livery, skin: str) -> str:
    return (
        shape(BODY, livery.cloth)
        + shape("M-30 134H30L18 183-20 173Z", livery.lining)
        + line("M-22 146 16 178M22 146-12 174M-4 148 20 166M4 148-20 166", GOLD, 1.3)
        + line("M-32 136-21 172M32 136 19 182", GOLD, 3.5)
        + shape("M-9 100V112Q-12 119-34 122-30 148 0 148 30 148 34 122 12 119 10 112V100Z", skin)
        + shape("M-34 121Q-30 144 0 144 30 144 34 121L42 123Q36 153 0 153-36 153-42 123Z", GOLD)
        + beads("M-37.5 126Q-32 148.5 0 148.5 32 148.5 37.5 126", PAPER, 3.4, 6.5)
        + beads("M-12 119Q0 134 13 119", livery.lining, 3.6, 4.4)
        + pip(suit, 0.5, 134, 12)
        + line("M-52 131Q-44 146-46 164M-63 137Q-56 148-58 162M52 132Q42 156 42 186", GOLD, 1.5)
        + beads("M-57 137Q-50 148-52 164M46 146Q36 166 34 186", PALE_GOLD, 2.6, 7)
    )


def jack_doublet(suit: str, livery: Livery, skin: str) -> str:
    return (
        shape(BODY, livery.lining)
        + line("M-52 130Q-60 142-60 162M-64 138Q-71 146-71 158M54 130Q56 160 50 188", GOLD, 4)
        + shape("M-20 117-42 123Q-36 144-40 168L38 188Q34 148 42 122L20 117Z", livery.cloth)
        + line("M-38 125Q-32 144-36 168M38 124Q30 148 34 186", GOLD, 2.5)
        + shape("M-4 124H4V179L-4 177Z", GOLD, stroke_width=1.2)
        + beads("M0 142V172", INK, 3, 8)
        + pips_at(suit, PALE_GOLD, 15, (-19, 151), (18, 151))
        + shape("M-12 100V120L0 130 12 120V100Z", skin)
        + shape("M-13 112 0 128-12 139-27 118ZM13 112 0 128 12 139 27 118Z", PAPER)
    )


def figure(rank: str, suit: str, livery: Livery) -> str:
    skin, hair = SKIN_AND_HAIR[rank + suit]
    facing = place(*HEAD) + ("scale(-1 1)" if suit in "HC" else "")
    behind = ""
    if rank == "K":
        dress, head = king_robes(suit, livery), heads.king_head
    elif rank == "Q":
        dress, head = queen_gown(suit, livery, skin), heads.queen_head
        behind = group(heads.queen_tresses(suit, hair), transform=facing)
    else:
        dress, head = jack_doublet(suit, livery, skin), heads.jack_head
    cuff = shape("M-2 4Q6-8 14 0 16 14 4 20-6 18-2 4Z", PAPER)
    held = group(cuff, emblem(rank + suit), use("fist", color=skin), transform=place(70, 148))
    return behind + dress + group(head(suit, skin, hair, livery.cloth), transform=facing) + held


def night() -> str:
    """The sky behind the queen of spades, and the great spade that she wears as a collar."""
    stars = ((-56, 30, 1), (-44, 48, 0.6), (40, 26, 0.8), (86, 84, 0.8), (88, 124, 0.6))
    star = "M0-7Q1-1 7 0 1 1 0 7-1 1-7 0-1-1 0-7Z"
    collar = place(0, 84, 1.3)
    return "".join(patch(star, PALE_GOLD, transform=place(*spot)) for spot in stars) + shape(
        PIPS["S"], "#cdb7ea", transform=collar, stroke=GOLD, stroke_width=2.5
    )


def court(rank: str, suit: str) -> str:
    is_black_queen = rank + suit == "QS"
    livery = BLACK_QUEEN if is_black_queen else LIVERIES[suit]
    # Her paper is gold, so that she shows even when only a strip of the card does.
    gilding = element("rect", width=250, height=350, rx=18, fill="#f8e08e", stroke="none")
    halo = night() if is_black_queen else disc(0, 80, 56, PAPER, stroke="none")
    half = group(halo, figure(rank, suit, livery), transform=place(SPINE, 0))
    sash = group(
        shape("M-72-7H72Q77 0 72 7H-72Q-77 0-72-7Z", GOLD),
        beads("M-66 0H67", RED if suit in "SC" else livery.lining, 4.5, 11),
        transform=place(125, 175, 1, 14.2),
    )
    return group(
        gilding if is_black_queen else "",
        shape(FRAME, livery.backdrop, stroke=livery.cloth, stroke_width=2),
        double_headed(f"f{rank}{suit}", half),
        sash,
        stroke=INK,
        stroke_width=1.6,
        stroke_linejoin="round",
        stroke_linecap="round",
    )
