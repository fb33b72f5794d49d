"""The heads of the court, in three-quarter view facing right. The origin is between the cheeks."""

from shapes import (
    GOLD,
    INK,
    PAPER,
    RED,
    beads,
    disc,
    group,
    line,
    mirrored,
    patch,
    pip,
    place,
    shape,
    use,
)

FACE = "M-20-27H19C22-18 22-10 21-3 22 9 18 22 10 28 6 31 0 31-5 28-15 23-21 12-21 0Z"
SLIM_FACE = "M-19-27H18C21-18 21-10 20.5-3 21 9 15 22 8 27 5 29 1 29-3 27-13 22-20 11-20 0Z"


def parts() -> list[str]:
    """What every face shares."""
    eyes = group(
        patch("M-13-4Q-7-9.5-1-4-7-.5-13-4ZM9-4Q14-9 19-4.5 14-.5 9-4Z", "#fff"),
        group(disc(-6, -4.6, 2.5, INK), disc(14.6, -4.6, 2.4, INK), stroke="none"),
        line("M-14-4Q-7-10-1-4.5M9-4.5Q14-9.5 19.5-4.5", width=1.6),
    )
    cheeks = patch("M-10 4a5 4 0 1 0 .1 0ZM16.5 4a3 4 0 1 0 .1 0Z", "#e2574c", fill_opacity=0.3)
    brows = line("M-15-11Q-8-16-1-12M19-12Q12-15.5 7-11 5-2 10 8 8 11 3 10", width=1.4)
    lips = patch("M-3 17Q1 14 4 15.5 7 14 11 16.5 4 25-3 17Z", RED)
    return [
        group(cheeks, eyes, brows, id="eyes"),
        group(lips, line("M-3.5 16.8Q4 19.5 11 16.5", "#6d0c16", 0.9), id="lips"),
    ]


def king_head(suit: str, skin: str, hair: str, cloth: str) -> str:
    mane = shape(
        "M-22-26C-33-16-28-2-33 8-40 14-38 29-27 29H26C36 29 37 15 31 9 27-2 31-16 21-26Z", hair
    )
    curls = line("M-26-8C-25 2-26 8-28 13-33 14-33 23-27 23M25 6Q25 12 27 15 31 18 28 23", width=1)
    beard, strands = {
        "S": (
            "M-21 0C-16 12-8 14 4 13 13 14 19 10 21 2 25 24 16 44 5 58-10 46-25 26-21 0Z",
            "M-12 22Q-9 34-2 43M-3 28Q-1 38 4 48M6 28V40M14 24Q14 34 10 41",
        ),
        "H": (
            "M-21 0C-16 12-8 14 4 13 13 14 19 10 21 2 27 12 26 22 23 26 25 35 19 41 13 40"
            " 9 49-3 49-7 41-15 42-21 35-19 28-26 22-24 10-21 0Z",
            "M-14 22Q-14 31-8 31M-3 30Q-2 39 4 39M10 29Q16 31 17 24",
        ),
        "D": (
            "M-21 0C-17 14-12 20-4 22H12C17 18 20 12 21 3 23 20 16 32 5 43-10 36-23 22-21 0Z",
            "M-6 27-1 33M4 28 5 36M12 26 10 31",
        ),
        "C": (
            "M-21 0C-16 12-8 14 4 13 13 14 19 10 21 2 26 20 24 38 17 52 10 49 6 44 4 39"
            " 1 45-4 50-11 52-20 38-25 20-21 0Z",
            "M-14 22Q-14 34-9 43M-5 28-4 37M11 28 12 37M18 23Q19 34 16 43",
        ),
    }[suit]
    moustache = "M5 12C-1 9-5 17-13 14-10 23 1 21 5 16 9 21 18 21 20 13 14 16 10 9 5 12Z"
    return (
        mane
        + curls
        + shape(FACE, skin)
        + use("eyes")
        + shape(beard, hair)
        + line(strands, width=1)
        + patch("M-1 19Q5 17 11 19 5 27-1 19Z", RED)
        + shape(moustache, hair, stroke_width=1.3)
        + crown(suit, cloth)
    )


def crown(suit: str, cloth: str) -> str:
    points = {
        "S": shape("M-24-27-31-52-19-39-14-55-7-39 0-58 7-39 14-55 19-39 31-52 24-27Z", GOLD),
        "H": shape("M-23-30C-36-52-12-56 0-49 12-56 36-52 23-30Z", cloth)
        + mirrored(shape("M-24-27C-40-50-18-60 0-50V-45C-16-53-30-47-18-28Z", GOLD))
        + shape("M-4-28V-50H4V-28Z", GOLD)
        + disc(0, -54, 4.5, GOLD),
        "D": shape("M-22-30C-24-54 24-54 22-30Z", cloth)
        + shape("M-24-27-30-48Q-12-28 0-52 12-28 30-48L24-27Z", GOLD)
        + mirrored(disc(-30, -50, 3.5, PAPER))
        + disc(0, -54, 4, PAPER),
        "C": shape("M-24-27-29-52H-18L-16-41H-8L-7-56H7L8-41H16L18-52H29L24-27Z", GOLD)
        + pip(suit, 0, -45, 11),
    }[suit]
    return (
        points
        + shape("M-25-29Q0-35 25-29L24-20Q0-26-24-20Z", GOLD)
        + beads("M-18-25.5Q0-29.5 19-25.5", RED, 4, 9.1)
    )


def queen_tresses(suit: str, hair: str) -> str:
    """What hangs behind the queen's neck and shoulders."""
    return {
        "S": shape(
            "M0-36C-30-36-33-12-31 6-30 20-36 30-30 44H28C34 30 28 20 29 6 31-12 28-36 0-36Z", hair
        ),
        "H": shape(
            "M0-36C-26-36-31-18-31-6-38 2-32 10-36 18-44 28-36 40-24 40H22C36 40 41 28 34 18"
            " 30 10 36 2 29-6 29-18 26-36 0-36Z",
            hair,
        )
        + line(
            "M-26 2C-30 10-25 15-30 23-33 29-28 34-24 32M25 4C28 11 23 15 28 23 30 28 27 33 23 32",
            width=1,
        ),
        "D": shape("M-20-32C-38-20-36 14-46 44H44C34 14 36-20 20-32Z", PAPER)
        + line("M-33 18-37 40M32 18 36 40", GOLD, 1.6)
        + mirrored(disc(-21, 2, 10, hair)),
        "C": shape("M0-36C-30-36-32-10-24 16H23C30-10 28-36 0-36Z", hair),
    }[suit]


def queen_head(suit: str, skin: str, hair: str, cloth: str) -> str:
    fringe = shape(
        "M4-24C-2-15-16-16-20 2-31-14-22-35 0-35 22-35 28-14 20.5-1 19-14 10-16 4-24Z", hair
    )
    if suit == "S":
        fringe = shape(
            "M4-17C-4-27-18-22-20 4-32-14-22-35 0-35 22-35 29-14 20.5 0 20-20 11-26 4-17Z", hair
        )
    plait = "".join(
        shape("M0-6C8-4 7 4 0 8-7 4-8-4 0-6Z", hair, transform=place(x, y), stroke_width=1.3)
        for x, y in ((-27, 50), (-27, 41), (-26, 32), (-25, 23), (-24, 14), (-23, 6))
    )
    earring = disc(-20, 10, 2.8, GOLD, stroke_width=1)
    tiara = {
        "S": shape("M-20-27-28-48-14-40 0-59 14-40 28-48 20-27Q0-32-20-27Z", GOLD)
        + pip(suit, 0, -41, 16),
        "H": shape("M-19-28-24-45Q-14-36-10-47 0-36 10-47 14-36 24-45L19-28Q0-34-19-28Z", GOLD)
        + pip(suit, 0, -48, 14)
        + mirrored(disc(-24, -46, 2.8, PAPER, stroke_width=1.2)),
        "D": shape("M-23-24C-31-40-14-46 0-56 14-46 31-40 23-24Q0-36-23-24Z", GOLD)
        + beads("M-21-31C-22-39-10-43 0-50 10-43 22-39 21-31", cloth, 3, 5.7)
        + pip(suit, 0, -39, 12),
        "C": shape("M-20-28-22-42-11-37 0-46 11-37 22-42 20-28Q0-34-20-28Z", GOLD)
        + mirrored(pip(suit, -22, -46, 11, cloth))
        + pip(suit, 0, -50, 14, cloth),
    }[suit]
    return (
        shape(SLIM_FACE, skin)
        + use("eyes")
        + line("M-13-4.5-16-7M19-5 21-7", width=1.4)
        + use("lips")
        + fringe
        + (plait if suit == "C" else earring)
        + tiara
    )


def jack_head(suit: str, skin: str, hair: str, cloth: str) -> str:
    bob = shape(
        "M-22-26C-30-14-28 2-32 12-34 24-20 27-14 20H16C24 26 32 20 28 10 25 0 28-14 21-26Z", hair
    )
    crop = shape("M-22-26C-31-16-29 4-18 16H18C26 4 28-16 21-26Z", hair)
    fringe = shape("M-22-26H21V-15Q12-17 8-22 0-15-13-17-17-10-20 2-26-12-22-26Z", hair)
    plume = shape(
        "M0 0C-2-18-16-28-38-22-35-20-33-18-32-16L-37-13C-31-12-28-10-26-7L-29-4C-18-6-8-4 0 0Z",
        PAPER,
    ) + line("M0 0Q-12-16-30-17", width=1)
    hat = {
        "S": group(plume, transform=place(-3, -41, 0.9, -4))
        + shape("M-24-24C-25-56 23-56 23-24Z", "#c5ccd6")
        + shape("M-3-26V-49H4V-26Z", GOLD)
        + shape("M-34-25Q-28-14-20-20 0-26 20-20 28-14 33-25 0-34-34-25Z", GOLD),
        "H": group(plume, transform=place(-6, -36, 0.95, 8))
        + shape("M-23-24C-42-30-26-47 2-47 34-48 44-30 22-24Z", cloth)
        + shape("M-23-29Q0-34 23-29V-21Q0-26-23-21Z", GOLD),
        "D": shape("M-23-26-28-49Q0-56 28-49L23-26Z", cloth)
        + line("M-15-50-12-30M0-52V-30M15-50 12-30", GOLD, 3)
        + shape("M-27-32H-13L-11-27H-6L-5-33H7L8-27H13L15-32H27L24-20Q0-25-24-20Z", GOLD),
        "C": shape("M-26-24C-22-38-12-52-4-52 8-48 18-36 26-25Z", cloth)
        + group(plume, transform=place(-8, -28, 1, 22))
        + shape("M-31-36C-10-29 14-30 37-22 14-20-6-24-25-17Z", GOLD),
    }[suit]
    smile = line("M-3 17Q4 21 11 16.5", "#7d1a1f", 1.7) + line("M2 23H6", width=1)
    whiskers = shape(
        "M5 13C0 11-4 16-10 12-7 19 2 17 5 15 8 17 15 18 17 11 13 15 9 11 5 13Z",
        hair,
        stroke_width=1,
    )
    return (
        (crop if suit in "SD" else bob)
        + shape(FACE, skin)
        + use("eyes")
        + smile
        + (whiskers if suit == "S" else "")
        + fringe
        + hat
    )
