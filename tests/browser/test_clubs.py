from playwright.sync_api import expect

from support.browser import assert_accessible, assert_no_sideways_scroll
from support.clients import play
from support.table_page import open_table


def test_a_club_is_made_joined_and_organised_on_phones(visit, clock):
    ana = visit("/clubs", size="phone")
    ana.get_by_label("The club's name").fill("Los Pérez")
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_role("button", name="Make the club").tap()
    ana.get_by_role("button", name="Change the rules").tap()
    ana.get_by_label("Omnibus").check()
    ana.get_by_role("button", name="Save").tap()
    expect(ana.locator("#rules li")).to_have_text("The jack of diamonds scores −10")
    ana.get_by_role("button", name="Share the link").tap()
    link = ana.get_by_role("textbox", name="Invite link").input_value()
    ana.get_by_role("button", name="Close").tap()

    ben = visit(link, size="phone", language="es")
    ben.get_by_label("Tu nombre").fill("<i>Ben")
    assert_accessible(ben)
    clock.advance(1)
    ben.get_by_role("button", name="Unirme al club").tap()
    ben.get_by_role("button", name="Abrir una mesa").tap()
    ben.wait_for_url("**/tables/*")
    clock.advance(4)
    expect(ana.locator(".here li")).to_have_text(["Ana", "<i>Ben"])
    expect(ana.locator("#now .primary")).to_have_text("Go and sit")
    assert_accessible(ana)
    assert_no_sideways_scroll(ana)

    ana.get_by_role("button", name="<i>Ben").tap()
    for _ in ("choose", "confirm"):
        ana.get_by_role("button", name="Remove from the club").last.tap()
    expect(ana.locator("[data-member]")).to_have_count(1)
    ana.get_by_role("button", name="Change the link").tap()
    ana.get_by_role("dialog").get_by_role("button", name="Change the link").tap()
    expect(ana.get_by_role("textbox", name="Invite link")).not_to_have_value(link)


def test_a_finished_game_becomes_a_club_in_one_tap(visit, server, new_player):
    ana, ben = new_player("Ana"), new_player("Ben")
    table = ana.open(bots=2, rules={"target": 1})
    ben.sit(table)
    play(table, ana, ben)
    page = open_table(visit, ana, table, size="phone")
    other = open_table(visit, ben, table, size="phone")
    expect(other.get_by_role("button", name="Make a club with these players")).to_be_visible()
    page.get_by_role("button", name="Make a club with these players").tap()
    expect(page.locator("#heading h1")).to_have_text("Ana's club")
    expect(page.locator("#standings tbody tr")).to_have_count(2)
    expect(page.locator("#records tbody th a")).to_have_text("Ben")
    assert_accessible(page)
    server.clock.advance(4)
    expect(other.get_by_role("button", name="Go to “Ana's club”")).to_be_visible()
    page.goto(f"/tables/{table}")
    expect(page.get_by_role("link", name="Back to the club")).to_be_visible()
