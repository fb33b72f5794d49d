import json
import re

import pytest
from playwright.sync_api import expect

from hearts.accounts.login import Accounts
from support.bank import Bank, Game
from support.browser import assert_accessible, assert_no_sideways_scroll
from support.clients import play
from support.table_page import act_by_touch, go_to, open_table, what_next

PASSWORD = "correct horse"


def submit(page, form, **values):
    for name, value in values.items():
        page.locator(f"#{form} [name={name}]").fill(value)
    page.locator(f"#{form} button").click()


def test_chips_won_on_a_phone_are_found_from_a_second_browser(visit, new_player):
    ana, host, *others = (new_player(name) for name in ("Ana", "Ben", "Cai", "Dee"))
    table = host.open(stake=50, clock=60)
    phone = open_table(visit, ana, None, size="phone")
    # As on plain http at home.
    phone.add_init_script("delete Crypto.prototype.subtle")
    phone.goto(f"/tables/{table}")
    phone.get_by_role("button", name="Sit down").tap()
    ana.wait_for(table, lambda state: state["seat"] == 1)
    for other in others:
        other.sit(table)
    act_by_touch(phone, what_next(phone))
    ana.wait_for(table, lambda state: state["passed"])
    phone.goto("/profile")
    expect(phone.locator("#chips")).to_have_text("850")

    chips = f"{1000 + play(table, ana, host, *others)['result']['chips'][1]:,}"
    go_to(phone, table)
    expect(phone.get_by_text(f"You now have {chips} chips")).to_be_visible()
    phone.get_by_role("button", name="Check the shuffle").tap()
    expect(phone.locator(".shuffle-check h3")).to_have_text("The shuffle was fair")
    phone.get_by_text("The cards you were dealt").tap()
    assert_accessible(phone)

    phone.goto("/account")
    submit(phone, "sign-up", username="ana.two", password=PASSWORD)
    expect(phone.locator(".recovery-code")).to_have_text(re.compile(r"^(\w{4}-){4}\w{4}$"))
    assert_accessible(phone)

    desktop = visit("/account")
    submit(desktop, "log-in", username="Ana.Two", password=PASSWORD)
    expect(desktop.locator("#chips")).to_have_text(chips)
    with desktop.expect_download() as download:
        desktop.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_text())["players"][1]["name"] == "Ana"
    desktop.get_by_role("link", name="Statement").click()
    expect(desktop.locator("tbody tr").first).to_contain_text(chips)


def test_recovering_an_account_over_a_guest_and_then_deleting_it(visit, new_player):
    owner, guest = new_player("Owner"), new_player()
    code = owner.call("POST", "/api/account", username="forgetful", password=PASSWORD)
    guest.open(bots=3)
    visit.allow("403", "409")
    page = open_table(visit, guest, None, size="phone")
    page.goto("/account")
    submit(page, "log-in", username="forgetful", password="forgotten")
    expect(page.locator("#log-in .problem")).to_contain_text("password is wrong")

    page.get_by_text("I forgot my password").click()
    submit(page, "recover", username="forgetful", password="a new password", **code)
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    assert_accessible(page)
    page.get_by_role("button", name="Log in anyway").click()
    page.get_by_role("link", name="I have saved it").click()
    expect(page.locator("h1")).to_have_text("Owner")

    page.goto("/account")
    submit(page, "change-password", password="a new password", new_password="a newer password")
    expect(page.locator("#toasts")).to_contain_text("password is changed")
    page.get_by_role("button", name="Log out").click()
    page.wait_for_url("/")
    page.goto("/account")
    submit(page, "log-in", username="forgetful", password="a newer password")
    page.wait_for_url("/profile")
    page.goto("/account")
    page.get_by_role("button", name="Delete my account").click()
    page.get_by_role("dialog").get_by_label("Current password").fill("a newer password")
    page.keyboard.press("Enter")
    page.wait_for_url("/")
    assert page.request.get(f"/players/{owner.id}").status == 404


def test_topping_up_and_changing_the_name(visit, server, new_player):
    ana = new_player()
    with Bank(server.database) as bank:
        for stake in (100, 100, 100, 10, 10, 10):
            bank.lose(ana.id, stake)
    page = open_table(visit, ana, None)
    page.goto("/profile")
    page.get_by_role("button", name="Top up to 1,000").click()
    expect(page.locator("#chips")).to_have_text("1,000")
    page.get_by_role("button", name="Change name").click()
    page.keyboard.type("<b>Ñandú</b>")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("<b>Ñandú</b>")


@pytest.mark.parametrize(("size", "language"), [("small", "es"), ("desktop", "en")])
def test_the_pages_fit_and_are_accessible(visit, server, new_player, size, language):
    ana = new_player("W" * 20)
    with Bank(server.database) as bank:
        for _ in range(10):
            bank.finish([ana.id, *bank.guests(3)], kind="quick", stake=10)
        bank.finish([ana.id], origin="take_back")
        bank.store(Game([ana.id], stake=10))
        page = open_table(visit, ana, None, size=size, language=language)
        for path in ("/account", "/profile?section=rated", "/profile/statement"):
            check_page(page, path)
        bank.run(Accounts(bank.database).sign_up(ana.id, size.ljust(20, "W"), PASSWORD))
    for path in ("/account", "/profile", "/leaderboard"):
        check_page(page, path)
    expect(page.locator("tr.own")).to_contain_text("W" * 20)


def check_page(page, path):
    page.goto(path)
    assert_no_sideways_scroll(page)
    assert_accessible(page)
