"""One page shown on many screens, with text at its usual size and at twice that."""

from dataclasses import dataclass
from functools import cache

from support.browser import SIZES
from support.table_page import layout_faults, settle

SHORT_PHONE = (390, 664)
"""What Safari's bars leave of a phone."""
SMALL_SIDEWAYS = SIZES["small"][::-1]


@dataclass(frozen=True)
class Screen:
    width: int
    height: int
    doubled_by: str | None = None
    """`font`: the browser's default size. `zoom`: the whole page, as Safari and Chrome do on
    phones. `letters`: unknown to media queries, as in a browser within an Android app."""

    @property
    def zoom(self):
        return 2 if self.doubled_by == "zoom" else 1

    def __str__(self):
        return f"{self.width}x{self.height}-{self.doubled_by or 'usual'}"


LARGE_PHONES = [
    Screen(*size, how)
    for how in ("font", "zoom", "letters")
    for size in (SIZES["phone"], SHORT_PHONE)
]
EVERY_SCREEN = [
    *(Screen(*size, "font") for size in SIZES.values() if size != SIZES["phone"]),
    *LARGE_PHONES,
    *(Screen(*size) for size in (SHORT_PHONE, SMALL_SIDEWAYS, *reversed(SIZES.values()))),
]
TIGHTEST = [
    Screen(*SHORT_PHONE, "zoom"),
    *(Screen(*SIZES[size], "font") for size in ("landscape", "small")),
    *(Screen(*size) for size in (SIZES["landscape"], SMALL_SIDEWAYS, SIZES["small"])),
]
"""A sheet that fits these fits all."""

_LARGE_STYLES = """() => !document.querySelector(".large-text #table") ||
  [...document.styleSheets].some((sheet) => sheet.href?.endsWith("/table-large.css"))"""


@cache
def _devtools(page):
    return page.context.new_cdp_session(page)


def show_on(page, screen):
    font = 32 if screen.doubled_by == "font" else 16
    _devtools(page).send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    page.evaluate(
        "size => { document.documentElement.style.fontSize = size }",
        "200%" if screen.doubled_by == "letters" else "",
    )
    page.set_viewport_size(
        {"width": screen.width // screen.zoom, "height": screen.height // screen.zoom}
    )
    settle(page)
    page.wait_for_function(_LARGE_STYLES)


def assert_fits(page, screens=EVERY_SCREEN, *, may_scroll=False):
    """Only with large text may the table scroll, and then only up and down."""
    faults = []
    for screen in screens:
        show_on(page, screen)
        found = layout_faults(page, may_scroll or bool(screen.doubled_by), screen.zoom)
        faults += [f"{screen}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)
