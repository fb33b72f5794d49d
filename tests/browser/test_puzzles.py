from itertools import pairwise

from playwright.sync_api import expect

from hearts.features.puzzles import collection
from hearts.lab.arena.protocol import read_request
from support.browser import assert_accessible, assert_no_sideways_scroll
from support.screens import TIGHTEST, show_on


def card(page, code):
    return page.locator(f'.hand [data-card="{code}"]')


def test_a_puzzle_by_keyboard_and_then_by_finger_on_a_phone(visit):
    puzzle, view = next(
        (puzzle, view)
        for puzzle in map(collection.shipped_puzzle, collection.shipped())
        if len(puzzle.wrong) > 1
        and 12 >= len((view := read_request(puzzle.position)).hand) >= 9
        and view.legal != view.hand
    )
    page = visit(f"/puzzles/{puzzle.id}", size="phone")
    expect(page.locator(".hand button")).to_have_count(len(view.hand))
    parts = [
        page.locator(part).bounding_box()
        for part in (".north", ".centre", "#prompt", ".south + .hand")
    ]
    assert all(above["y"] + above["height"] <= below["y"] for above, below in pairwise(parts))
    assert_accessible(page)

    page.get_by_label("Previous trick").press("Enter")
    expect(page.locator("#prompt")).to_contain_text("Looking back")
    expect(page.locator(".trick .card")).to_have_count(len(view.totals))
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".trick .card")).to_have_count(len(view.trick))

    *_, one, other = puzzle.wrong
    card(page, puzzle.best[0]).focus()
    for _ in range(len(view.legal)):
        if page.locator(":focus").get_attribute("data-card") != one:
            page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_be_focused()
    expect(page.locator("#verdict")).to_have_text("There was a better card.")
    expect(page.locator("#rating-change")).to_contain_text("−")
    expect(page.locator(".hand .best")).to_have_count(len(puzzle.best))
    expect(page.locator(".hand .worse")).to_have_attribute("data-card", one)
    expect(page.locator("#why")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    told = page.locator("#why").inner_text()
    rating = page.locator(".puzzle-title p").inner_text()
    page.get_by_role("link", name="Analyse it").press("Enter")
    page.wait_for_url("**/analysis?*")
    page.go_back()
    expect(page.locator("#why")).to_have_text(told, use_inner_text=True)
    expect(page.locator(".puzzle-title p")).to_have_text(rating, use_inner_text=True)
    expect(page.get_by_text("You have tried this one")).to_have_count(0)
    card(page, other).press("Enter")
    expect(page.locator("#why")).not_to_have_text(told, use_inner_text=True)

    page.get_by_label("Theme").select_option("queen")
    page.get_by_role("button", name="Choose puzzles").press("Enter")
    page.wait_for_url("**/puzzles?theme=queen*")
    second = collection.shipped_puzzle(
        page.request.get("/api/puzzles/next?theme=queen").json()["id"]
    )
    corner = {"x": 12, "y": 20}
    card(page, second.best[-1]).tap(position=corner)
    expect(page.locator("#prompt")).to_have_text("Tap it again to play it.")
    card(page, second.best[-1]).tap(position=corner)
    expect(page.locator("#verdict")).to_have_text("That's the one!")
    told = page.locator("#why").inner_text()
    page.reload()
    expect(page.locator("#verdict")).to_have_text("That's the one!")
    expect(page.locator("#why")).to_have_text(told, use_inner_text=True)
    expect(page.locator("#next")).to_have_attribute("href", "/puzzles?theme=queen")
    for screen in TIGHTEST:
        show_on(page, screen)
        assert_no_sideways_scroll(page)
