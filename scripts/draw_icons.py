"""Redraws the PNG icons from icon.svg: `PYTHONPATH=tests python scripts/draw_icons.py`."""

from playwright.sync_api import sync_playwright

from hearts.web.folders import SHARED
from support.browser import launch

ICONS = SHARED / "static" / "icons"


def main() -> None:
    rounded = (ICONS / "icon.svg").read_text(encoding="utf-8")
    # Phones cut their own shape out of this one, so it fills its square and keeps a margin.
    full = rounded.replace('viewBox="0 0 64 64"', 'viewBox="-8 -8 80 80"').replace(
        'width="64" height="64" rx="14"', 'x="-8" y="-8" width="80" height="80"'
    )
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        for name, drawing, sizes in (("icon", rounded, (192, 512)), ("full", full, (180, 512))):
            for size in sizes:
                page.set_viewport_size({"width": size, "height": size})
                page.set_content(f'<body style="margin:0;display:grid">{drawing}')
                page.screenshot(path=ICONS / f"{name}-{size}.png", omit_background=True)


if __name__ == "__main__":
    main()
