import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, assert_no_sideways_scroll
from support.table_page import cards_in


@pytest.mark.parametrize(("path", "origin"), [("/learn", "lesson"), ("/daily", "daily")])
def test_the_deal_is_one_tap_from_its_page(visit, path, origin):
    page = visit(size="small")
    for language in ("en", "es"):
        page.goto(f"{path}?lang={language}")
        assert_accessible(page)
        assert_no_sideways_scroll(page)
    page.locator("main .primary").tap()
    expect(page.locator("#hand .card")).to_have_count(13)
    state = page.request.get(page.url.replace("/tables/", "/api/tables/")).json()
    assert state["options"]["origin"] == origin
    assert sorted(cards_in(page, "#hand")) == sorted(state["hand"])
