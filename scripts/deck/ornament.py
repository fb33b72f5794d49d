"""The aces and the back."""

from shapes import (
    GOLD,
    PALE_GOLD,
    PAPER,
    PIPS,
    SUIT,
    beads,
    disc,
    double_headed,
    element,
    group,
    line,
    mirrored,
    patch,
    pip,
    place,
    use,
)

LEAF = "M0 0C5-5 5-13 0-19-5-13-5-5 0 0Z"
ENGRAVINGS = PIPS | {
    "C": "M-15-11A22 22 0 1 1 15-11C58-20 62 32 28 32Q9 32 0 14-9 32-28 32C-62 32-58-20-15-11Z",
    "S": "M0-50C15-28 49-12 49 14 49 38 14 38 0 16-14 38-49 38-49 14-49-12-15-28 0-50Z",
}


def ace(suit: str) -> str:
    """One large pip, engraved in gold, between two sprigs."""
    sprig = group(
        *(patch(LEAF, GOLD, transform=place(0, 0, 1, turn)) for turn in (48, 90)),
        transform=place(5, 0),
    )
    finial = mirrored(sprig) + patch(LEAF, GOLD, transform=place(0, -4, 1.3)) + disc(0, 2, 3, GOLD)
    return (
        pip(suit, 125, 175, 128)
        + line(ENGRAVINGS[suit], GOLD, 2, transform=place(125, 175))
        + pip(suit, 125, 171 if suit in "CS" else 175, 22, GOLD)
        + double_headed(f"a{suit}", group(finial, transform=place(125, 92)))
    )


def panel(inset: int, radius: int, **attributes: object) -> str:
    size = {"width": 250 - 2 * inset, "height": 350 - 2 * inset}
    return element("rect", x=inset, y=inset, rx=radius, **size, **attributes)


def lattice() -> str:
    """Diagonals from edge to edge of the inner panel, which is 8 by 12 cells of 25."""
    strokes = []
    for step in range(-11, 8):
        start, end = max(step, 0), min(step + 12, 8)
        run = 25 * (end - start)
        strokes.append(f"M{25 * start - 100} {25 * (start - step) - 150}l{run} {run}")
    return mirrored(line("".join(strokes), GOLD, 1.1, stroke_opacity=0.55))


def back() -> str:
    """A gold lattice on the page's colour, around a rosette of four hearts."""
    studs = "".join(f"M-87.5 {y - 150}H90" for y in range(25, 300, 25))
    petals = [
        use("H", transform=f"rotate({turn}){place(0, -24, 0.38)}", color=PAPER)
        for turn in range(0, 360, 90)
    ]
    rays = [
        patch(LEAF, GOLD, transform=f"rotate({turn}){place(0, -28, 0.9)}")
        for turn in range(45, 360, 90)
    ]
    cartouche = "M0-112C14-84 78-62 78 0S14 84 0 112C-14 84-78 62-78 0S-14-84 0-112Z"
    rosette = group(
        lattice(),
        beads(studs, PALE_GOLD, 3, 25),
        line(cartouche, SUIT, 12),
        patch(cartouche, SUIT),
        line(cartouche, GOLD, 3),
        disc(0, 0, 53, "none", stroke=GOLD, stroke_width=2.5),
        beads("M0-63A63 63 0 0 1 0 63 63 63 0 0 1 0-63", PALE_GOLD, 4, 10.996),
        *petals,
        *rays,
        disc(0, 0, 4, GOLD),
        pip("H", 0, -80, 17, GOLD, turn=180),
        pip("H", 0, 80, 17, GOLD),
        transform=place(125, 175),
        stroke_linecap="round",
    )
    return group(
        panel(11, 10, fill=SUIT),
        rosette,
        panel(24, 3, fill="none", stroke=GOLD, stroke_width=3),
        id="back",
    )
