"""Whoever is early or late for a rematch has a way on."""

from playwright.sync_api import expect

from support.arriving import table_of
from support.browser import assert_accessible
from support.clients import play
from support.table_page import ONE_DEAL, assert_well_laid_out, go_to, open_table


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_rematch_that_is_gone_has_started_or_is_over(visit, clock, new_player):
    ana, bea = new_player("Ana"), new_player("Bea")
    table = ana.open(bots=2, rules=ONE_DEAL)
    bea.sit(table)
    play(table, ana, bea)
    page = open_table(visit, bea, table, size="small")
    news, late = page.locator("#result-sheet"), page.locator("#late-sheet")
    clock.advance(15)
    expect(news).to_contain_text("The others have gone.")

    first = ana.call("POST", f"/api/tables/{table}/rematch")["id"]
    expect(news).to_contain_text("A rematch is waiting for you.")
    ana.call("DELETE", f"/api/tables/{first}/seats/0")
    button(page, "Rematch").tap()
    expect(late).to_contain_text("The rematch was called off.")
    expect(button(page, "Offer another rematch")).to_be_visible()
    page.keyboard.press("Escape")

    second = ana.call("POST", f"/api/tables/{table}/rematch")["id"]
    ana.call("POST", f"/api/tables/{second}/start")
    button(page, "Rematch").tap()
    expect(late).to_contain_text("The rematch has started without you.")
    assert_well_laid_out(page)
    assert_accessible(page)
    button(page, "Take a bot's seat from the next deal").tap()
    expect(page.locator("#detail")).to_have_text("You join at the next deal.")
    assert (table_of(page), bea.state(second)["joining"]) == (second, 1)

    play(second, ana)
    expect(news).to_contain_text("Your seat is kept for a rematch.")
    expect(button(page, "Rematch")).to_be_visible()
    third = ana.call("POST", f"/api/tables/{second}/rematch")["id"]
    assert ana.state(third)["seats"][1]["held"]
    button(page, "Give up my seat").tap()
    ana.wait_for(third, lambda state: state["seats"][1] is None)
    expect(button(page, "Rematch")).to_have_count(0)

    go_to(page, table)
    button(page, "Rematch").tap()
    expect(late).to_contain_text("The rematch is already over.")
    page.get_by_role("link", name="Go to their next game").tap()
    expect(button(page, "Sit down")).to_be_visible()
