"""What each court figure holds. The origin is in the fist, and the top is near y = -125."""

from shapes import GOLD, PAPER, PIPS, RED, beads, disc, group, line, mirrored, pip, place, shape

STEEL = "#dde3ea"
WOOD = "#9a6236"
LEAF_GREEN = "#3f8f55"


def staff(top: int, colour: str) -> str:
    return shape(f"M-3 {top}H3V22Q0 26-3 22Z", colour)


def leaf(y: int, turn: int) -> str:
    return shape("M0 0C8-6 7-17 0-24-7-17-8-6 0 0Z", LEAF_GREEN, transform=place(0, y, 1, turn))


def flower(petal: str, count: int, colour: str, y: int, scale: float = 1, turn: int = 0) -> str:
    petals = (
        shape(petal, colour, transform=f"rotate({turn + index * 360 // count})")
        for index in range(count)
    )
    return group(*petals, transform=place(0, y, scale))


def sceptre(suit: str, fill: str) -> str:
    head = shape(PIPS[suit], fill, transform=place(0, -103, 0.36), stroke=GOLD, stroke_width=9)
    knops = disc(0, -80, 6, GOLD) + disc(0, -44, 4.5, GOLD)
    return staff(-84, GOLD) + head + knops


def emblem(card: str) -> str:
    stem = shape("M-2-84H2V22H-2Z", LEAF_GREEN)
    round_petal = "M0 0C-17-8-10-22 0-18 10-22 17-8 0 0Z"
    return {
        "KS": shape("M-7-18V-106L0-124 7-106V-18Z", STEEL)
        + line("M0-106V-22", width=1)
        + staff(-14, WOOD)
        + shape("M-18-24Q0-16 18-24V-16Q0-9-18-16Z", GOLD)
        + disc(0, 21, 6, GOLD),
        "KH": sceptre("H", RED),
        "KD": staff(-112, WOOD)
        + shape("M0-126 5-111H-5Z", STEEL)
        + mirrored(shape("M3-98Q10-99 14-108 25-90 14-72 10-81 3-82Z", STEEL))
        + shape("M-4-102H4V-78H-4Z", GOLD),
        "KC": staff(-76, GOLD)
        + shape(PIPS["C"], GOLD, transform=place(0, -112, 0.22), stroke_width=7)
        + disc(0, -86, 16, "#3f7fc4")
        + shape("M-16-88H-3V-102H3V-88H16V-82H-16Z", GOLD, stroke_width=1.3)
        + disc(0, -66, 5, GOLD),
        "QS": staff(-84, GOLD)
        + shape("M-5-121A18 18 0 1 0 18-100 14 14 0 0 1-5-121Z", PAPER)
        + disc(0, -82, 5, GOLD),
        "QH": leaf(-40, 42)
        + leaf(-56, -42)
        + stem
        + flower(round_petal, 5, RED, -98)
        + flower(round_petal, 5, "#f29a9a", -98, 0.58, 36)
        + disc(0, -98, 3.5, GOLD),
        "QD": staff(-66, GOLD)
        + shape("M0-120C24-114 24-72 0-64-24-72-24-114 0-120Z", GOLD)
        + shape("M0-112C15-107 15-78 0-72-15-78-15-107 0-112Z", "#cfe9f2")
        + line("M-5-94 3-103M-4-85 6-96", PAPER, 2)
        + beads("M0-56V-20", RED, 3, 9),
        "QC": leaf(-34, 42)
        + leaf(-50, -42)
        + leaf(-60, 42)
        + stem
        + flower("M0 0C-8-8-6-17 0-21 6-17 8-8 0 0Z", 8, PAPER, -100)
        + disc(0, -100, 6, GOLD),
        "JS": staff(-90, WOOD)
        + shape("M0-126C4-112 11-104 10-96L3-86H-3L-10-96C-11-104-4-112 0-126Z", STEEL)
        + line("M0-114V-88", width=1)
        + shape("M-4-82H4L9-62H-9Z", RED)
        + shape("M-12-87H12V-81H-12Z", GOLD),
        "JH": shape("M-18-116H18V-62L0-74-18-62Z", PAPER)
        + staff(-74, WOOD)
        + shape("M-20-119H20V-114H-20Z", GOLD)
        + disc(0, -122, 3.5, GOLD)
        + pip("H", 0, -95, 24),
        "JD": shape("M-3 22V-70Q-4-104-17-116H17Q4-104 3-70V22Z", GOLD)
        + shape("M-17-116C-14-123 14-123 17-116 14-111-14-111-17-116Z", WOOD)
        + shape("M3-78H21V-36L12-44 3-36Z", PAPER)
        + pip("D", 12, -62, 15),
        "JC": staff(-104, WOOD)
        + shape("M0-126 11-98 0-104-11-98Z", STEEL)
        + mirrored(shape("M3-58 12-48V-22L3-32Z", RED), line("M3-49 12-39M3-40 12-30", width=1)),
    }[card]
