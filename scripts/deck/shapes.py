"""The palette, the pips and the index letters, and small helpers that write SVG."""

INK = "#1b1d26"
PAPER = "#fffdf6"
GOLD = "#e6b23c"
PALE_GOLD = "#f7e3a6"
RED = "#c01a2b"
SUIT = "currentColor"

# Each fills a box from -50 to 50.
PIPS = {
    "C": "M0-49a23 23 0 0 1 17 38.5A23 23 0 1 1 4 19C5 33 9 42 18 49H-18C-9 42-5 33-4 19"
    "A23 23 0 1 1-17-10.5 23 23 0 0 1 0-49Z",
    "D": "M0-50Q17-22 41 0 17 22 0 50-17 22-41 0-17-22 0-50Z",
    "H": "M0 48C-12 27-47 6-47-21-47-36-36-46-24-46-12-46-3-38 0-27 3-38 12-46 24-46"
    " 36-46 47-36 47-21 47 6 12 27 0 48Z",
    "S": "M0-50C12-29 45-13 45 11 45 24 36 32 25 32 16 32 8 28 4 20 5 34 9 43 18 49H-18"
    "C-9 43-5 34-4 20-8 28-16 32-25 32-36 32-45 24-45 11-45-13-12-29 0-50Z",
}

# Centre lines, 56 high and centred on x = 0, to be stroked with a broad pen.
LETTERS = {
    "2": "M-16 15C-16-5 17-5 17 15 17 31-15 37-17 56H18",
    "3": "M-15 0H15L-3 22C24 20 24 57-1 57-9 57-15 53-17 47",
    "4": "M9 56V0L-20 40H20",
    "5": "M15 0H-12L-15 26C-3 17 18 20 18 38 18 60-11 62-17 48",
    "6": "M13 3C-6-7-18 8-18 32-18 48-12 57 0 57 24 57 24 22 1 22-8 22-15 27-18 35",
    "7": "M-17 0H18C6 17-2 35-4 56",
    "8": "M0 26C-20 26-20-1 0-1S20 26 0 26C-24 26-24 57 0 57S24 26 0 26Z",
    "9": "M-13 53C6 63 18 48 18 24 18 8 12-1 0-1-24-1-24 34-1 34 8 34 15 29 18 21",
    "T": "M-24 5-18 0V56M11-1C2-1-1 10-1 28S2 57 11 57 23 46 23 28 20-1 11-1Z",
    "J": "M0 0H19M11 0V40C11 62-17 62-17 42",
    "Q": "M0-1C-14-1-19 10-19 27S-14 55 0 55 19 44 19 27 14-1 0-1ZM1 40C8 44 9 61 21 61",
    "K": "M-16 0V56M17 0-16 35M-3 23 19 56",
    "A": "M-20 56-1 0H1L20 56M-13 40H13",
}


def element(name: str, children: str = "", **attributes: object) -> str:
    """An element whose attributes are spelt with underscores for hyphens; None omits one."""
    spelt = "".join(
        f' {key.replace("_", "-")}="{value}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{spelt}>{children}</{name}>" if children else f"<{name}{spelt}/>"


def group(*children: str, **attributes: object) -> str:
    return element("g", "".join(children), **attributes)


def shape(outline: str, fill: str, **attributes: object) -> str:
    """A filled shape, which takes its group's outline."""
    return element("path", d=outline, fill=fill, **attributes)


def patch(outline: str, fill: str, **attributes: object) -> str:
    """A filled shape with no outline."""
    return shape(outline, fill, stroke="none", **attributes)


def line(course: str, colour: str | None = None, width: float | None = None, **more: object) -> str:
    return shape(course, "none", stroke=colour, stroke_width=width, **more)


def beads(course: str, colour: str, size: float, spacing: float) -> str:
    """A row of dots, drawn as a round-capped dashed line."""
    return line(course, colour, size, stroke_dasharray=f"0 {spacing}")


def disc(x: float, y: float, radius: float, fill: str, **attributes: object) -> str:
    return element("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def use(name: str, **attributes: object) -> str:
    return element("use", href=f"#{name}", **attributes)


def place(x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    scaled = f"scale({scale:g})" if scale != 1 else ""
    turned = f"rotate({turn:g})" if turn else ""
    return f"translate({x:g} {y:g}){scaled}{turned}"


def pip(
    suit: str, x: float, y: float, size: float, colour: str | None = None, turn: int = 0
) -> str:
    return use(suit, transform=place(x, y, size / 100, turn), color=colour)


def mirrored(*children: str) -> str:
    """The drawing and its reflection about x = 0."""
    return "".join(children) + group(*children, transform="scale(-1 1)")


def double_headed(name: str, *half: str) -> str:
    """The drawing and its copy turned about the centre of the card."""
    return group(*half, id=name) + use(name, transform="rotate(180 125 175)")
