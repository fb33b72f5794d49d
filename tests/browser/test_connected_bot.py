"""A program that has connected is shown as a bot wherever its seat is."""

from playwright.sync_api import expect

from support.clients import play
from support.table_page import assert_well_laid_out, open_table


def test_it_is_labelled_from_the_lobby_to_the_review(visit, new_player):
    phone, label = {"language": "es", "size": "small"}, "Bot · Externo"
    ana, ducker = new_player("Ana"), new_player("Ducker")
    named = f"{ducker.name} (bot)"
    ducker.sit(ana.open(public=True), program=True)
    expect(visit("/lobby", **phone).locator("#tables")).to_contain_text(named)

    table = ana.open(rules={"target": 1})
    ducker.sit(table, program=True)
    page = open_table(visit, ana, table, **phone)
    expect(page.locator(".waiting-list li").nth(1)).to_contain_text(label)

    ana.call("POST", f"/api/tables/{table}/start")
    expect(page.locator("#west .level")).to_have_text(label)
    expect(page.locator("#west .robot")).to_be_visible()
    assert_well_laid_out(page)

    play(table, ana, ducker)
    page.reload()
    expect(page.locator(".places li", has_text=ducker.name)).to_contain_text(label)
    page.goto("/profile")
    expect(page.locator(".finishers li", has_text=ducker.name)).to_contain_text("(bot)")
    page.goto(f"/tables/{table}/review")
    expect(page.locator("#seat")).to_contain_text(named)
