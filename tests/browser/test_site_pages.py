"""Every page that leads to a game, in both languages, on the smallest phone and a tablet."""

import pytest
from playwright.sync_api import expect

from support.browser import SIZES, assert_accessible, assert_no_sideways_scroll

PAGES = {
    "/": "#play-now",
    "/play": "#setup",
    "/friends": "#setup",
    "/lobby": ".open-table",
    "/rules": "article",
    "/join?code=wrong": "#code",
    "/offline": "#retry",
    "/nowhere": ".notice",
}
SPILLING = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"


@pytest.mark.parametrize(("language", "size"), [("es", "small"), ("en", "tablet")])
def test_pages_are_accessible_and_fit(visit, new_player, language, size):
    new_player("W" * 20).open(public=True)
    visit.allow("/join?code=wrong", "/nowhere")
    page = visit(size=size, language=language)
    for path, landmark in PAGES.items():
        page.goto(path)
        expect(page.locator(landmark).first).to_be_visible()
        expect(page.locator("html")).to_have_attribute("lang", language)
        page.evaluate("for (const part of document.querySelectorAll('details')) part.open = true")
        assert_accessible(page)
        assert_no_sideways_scroll(page)
        assert page.locator(".choices span, .button").evaluate_all(SPILLING) == []


def test_play_now_needs_no_scrolling_on_any_screen(visit):
    page = visit("/", language="es")
    for width, height in SIZES.values():
        page.set_viewport_size({"width": width, "height": height})
        expect(page.get_by_role("button", name="Jugar ahora, es gratis")).to_be_in_viewport(ratio=1)


def test_the_rules_and_the_language_switch_need_no_javascript(visit):
    page = visit("/rules", java_script_enabled=False)
    page.get_by_role("link", name="Español").click()
    page.get_by_text("¿Los bots pueden ver mis cartas?").click()
    expect(page.get_by_text("Un bot solo recibe")).to_be_visible()
    expect(page.get_by_role("img", name="dama de picas").first).to_be_visible()
    page.get_by_role("link", name="Corazones", exact=True).click()
    expect(page.get_by_role("button", name="Jugar ahora")).to_be_visible()
