"""From an invitation to a report, and from the operator's page to a log-in on another device."""

import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, assert_no_sideways_scroll
from support.clients import Player
from support.operating import command, do, new_operator


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def check(page):
    assert_accessible(page)
    assert_no_sideways_scroll(page)


@pytest.mark.settings(private=True)
def test_a_guest_is_invited_reports_someone_and_is_let_in_again(server, visit):
    visit.allow("403", "409")
    invitation = "/invitation#" + command(server, "invite").partition("#")[2].strip()
    olga = new_operator(server, invitation=invitation)
    ben = Player(server.url, "Ben", invitation=invitation)
    table = ben.open(bots=2)

    ana = visit(f"/tables/{table}", size="phone")
    expect(ana.get_by_role("heading", name="A private site")).to_be_visible()
    check(ana)
    ana.goto(invitation)
    ana.get_by_label("Your name").fill("Ana")
    press(ana, "Come in")
    ana.wait_for_url(f"**/tables/{table}")
    ana.request.post(f"/api/tables/{table}/seats")
    do(olga, "PUT", "/api/admin/notice", text="Dinner at nine")
    do(ben, "POST", f"/api/tables/{table}/chat", text="you <b>fool</b>")
    ana.reload()
    notice = ana.locator("#notices")
    expect(notice).to_have_text("Dinner at nine")
    notice.get_by_role("button").click()
    ana.locator("#chat-button").click()
    press(ana, "Report or block Ben")
    check(ana)
    press(ana, "Report this message")
    ana.get_by_label("What is wrong?").fill("Rude")
    press(ana, "Send the report")
    expect(ana.get_by_text("Your report was sent")).to_be_visible()

    desk = visit(size="small")
    desk.goto(olga.call("POST", "/api/login-links")["url"])
    press(desk, "Log in")
    desk.wait_for_url(f"{server.url}/")
    server.clock.advance(2)
    desk.reload()
    desk.get_by_role("link", name="There are reports").click()
    expect(desk.locator("blockquote")).to_have_text("you <b>fool</b>")
    check(desk)
    desk.get_by_role("link", name="Ana").click()
    press(desk, "Log-in link")
    press(desk, "Make the link")
    expect(desk.get_by_role("alert")).to_contain_text("has a game in play")
    press(desk, "Cancel")
    press(desk, "Close")
    press(desk, "Close the table")
    expect(ana.get_by_role("heading", name="This table is closed")).to_be_visible()
    expect(desk.get_by_role("heading", name="Unfinished games")).to_be_hidden()
    press(desk, "Log-in link")
    press(desk, "Make the link")
    link = desk.locator(".secret-link").inner_text()
    check(desk)
    desk.goto("/admin/invitations")
    press(desk, "Make the link")
    expect(desk.locator(".secret-link")).to_contain_text("/invitation#")
    desk.goto("/admin")
    check(desk)

    ana.goto("/")
    expect(notice).to_have_text(
        "An operator made a log-in link for you. If you did not ask for one, look here."
    )
    tablet = visit(link, size="tablet")
    tablet.get_by_role("link", name="Español").click()
    expect(tablet.get_by_role("heading", name="Entrar como Ana")).to_be_visible()
    press(tablet, "Iniciar sesión")
    expect(tablet.locator("#rename")).to_contain_text("Ana")

    tablet.request.post("/api/account", data={"username": "ana", "password": "soon forgotten"})
    ana_id = tablet.request.get("/api/me").json()["id"]
    tablet.goto(olga.call("POST", f"/api/admin/players/{ana_id}/login-link")["url"])
    tablet.get_by_label("Contraseña nueva").fill("one to remember")
    press(tablet, "Iniciar sesión")
    expect(tablet.locator(".recovery-code")).to_contain_text("-")
