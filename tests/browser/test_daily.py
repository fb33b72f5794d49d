import re

from playwright.sync_api import expect

from hearts.features.daily import scores
from support.bank import Bank
from support.browser import assert_accessible, assert_no_sideways_scroll
from support.clients import play
from support.controlled import START
from support.reviews import worked_out
from support.table_page import open_table


def test_from_the_home_page_to_a_shared_result_that_shows_no_card(visit, server, new_player):
    player = new_player()
    table = player.call("POST", "/api/daily", pace="instant")["id"]
    score = play(table, player)["scores"][0][0]
    others = [0, 0, 2, 5, 13, 14, 14, 26]
    with Bank(server.database) as bank:
        for guest, made in zip(bank.guests(len(others)), others, strict=True):
            bank.write(scores.add, guest, START.date(), guest, made)
    worked_out(lambda: player.call("GET", "/api/daily")["comparison"])

    page = open_table(visit, player, None, size="phone", language="es")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/")
    expect(page.locator("main .primary")).to_have_count(1)
    assert_accessible(page)
    page.get_by_role("link", name="Racha: 1 día").press("Enter")
    expect(page.locator(".tally dd").first).to_have_text(str(score))
    expect(page.locator(".distribution svg + span")).to_have_text(list("2110301"))
    expect(page.locator(".tricks mark")).to_have_count(26)
    assert_accessible(page)
    assert_no_sideways_scroll(page)

    page.get_by_role("link", name="Revisar tu mano").press("Enter")
    expect(page.locator("#share-review")).to_be_hidden()
    expect(page.locator("#share-deal")).to_be_hidden()
    page.get_by_role("link", name="Compartir tu resultado").press("Enter")
    page.wait_for_url("**/daily#share")
    page.locator("#share-result").press("Enter")
    expect(page.locator(".toast")).to_have_text("Resultado copiado.")
    title, day, result, *_, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert (title, day) == ("♥ Corazones · Mano del día", "1 de marzo de 2040")
    assert re.fullmatch(rf"Hice {score} puntos?\. El bot maestro: \d+\.", result)
    assert link == f"{server.url}/daily"

    friend = visit(link, size="phone")
    expect(friend.locator("[data-suit]")).to_have_count(0)
    friend.goto(f"/tables/{table}/review")
    expect(friend.locator("h1")).to_have_text("No peeking!")
    expect(friend.locator("[data-suit]")).to_have_count(0)
    assert_accessible(friend)
