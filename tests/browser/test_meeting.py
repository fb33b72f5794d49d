"""Two people on a quiet site meet; and a blocked one is no longer heard."""

from playwright.sync_api import expect

from support.bank import Bank, game_ending
from support.browser import assert_accessible
from support.seekers import block, seek
from support.table_page import act_by_touch, open_table, what_next


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_one_who_waits_and_one_who_plays_bots_meet_in_one_tap_each(visit, clock, new_player):
    ana, ben, cai = new_player("Ana"), new_player("Ben"), new_player("Cai")
    visit.allow("409")  # The second to sit is first told the table's commitment.
    anas = open_table(visit, ana, None, size="phone")
    anas.goto("/lobby")
    expect(anas.locator("#people")).to_have_text("Nobody else is playing right now.")
    anas.tap("#start")
    press(anas, "Keep waiting")
    expect(anas.locator("#people")).to_have_text("Nobody else is playing right now.")
    assert_accessible(anas)

    # One who declines leaves her waiting.
    assert seek(cai) == "offered"
    offer = anas.locator("#offer")
    clock.advance_until(offer.is_visible)
    assert_accessible(anas)
    press(anas, "Join the game")
    expect(offer).to_contain_text("Waiting for their answer")
    cai.http.delete("/api/seeking")
    expect(anas.locator(".toast")).to_have_text("That game is off. We'll keep looking.")

    alone = ben.open(bots=3)
    bens = open_table(visit, ben, alone, size="phone", language="es")
    act_by_touch(bens, what_next(bens))
    before = ben.wait_for(alone, lambda state: state["phase"] == "playing" and state["legal"])
    bens.tap("#menu-button")
    bens.get_by_label("Avisarme cuando alguien quiera jugar").check()
    expect(bens.locator("#offer")).to_contain_text("Esta te esperará en la página de inicio")
    press(bens, "Unirme a la partida")
    clock.advance_until(offer.is_visible)
    press(anas, "Join the game")
    for page, other in ((anas, "Ben"), (bens, "Ana")):
        expect(page.locator(".waiting-list")).to_contain_text(other)
    clock.advance(10)
    assert what_next(anas) == what_next(bens) == "passing"
    assert anas.url == bens.url
    assert ana.state(anas.url.rpartition("/")[2])["rated"]
    assert ben.state(alone)["seq"] == before["seq"]


def test_a_quick_match_with_bots_goes_on_looking_until_an_offer_is_missed(visit, clock, new_player):
    ana, ben = new_player(), new_player()
    page = open_table(visit, ana, ana.call("POST", "/api/quick-match")["id"])
    expect(page.locator(".people")).to_have_text("Nobody else is playing right now.")
    clock.advance(10)
    assert what_next(page) == "passing"
    clock.advance_until(lambda: seek(ben) and page.locator("#offer").is_visible())
    missed = page.get_by_text("Are you still there?")
    clock.advance_until(lambda: seek(ben, True) and missed.is_visible(), step=2.5)
    press(page, "Stop looking")
    page.click("#menu-button")
    expect(page.get_by_label("Tell me when someone wants to play")).not_to_be_checked()


def test_a_result_tells_of_the_rating_and_a_blocked_player_is_not_heard(visit, server, new_player):
    ana, ben, cai = new_player("Ana"), new_player("Ben"), new_player("Cai")
    with Bank(server.database) as bank:
        game = game_ending([ana.id, ben.id, cai.id], (40, 100, 30, 70), [cai.id], kind="quick")
        bank.store(game)
    block(ana, ben)
    page = open_table(visit, ana, game.id, size="phone")
    result = page.locator("#result-sheet")
    expect(result.locator("h2")).to_have_text("A bot came first in Cai's seat")
    expect(result).to_contain_text("Your rating: 1510 (+10). A seat that a bot mostly played")
    for player, phrase in ((cai, "sorry"), (ben, "ouch"), (cai, "good_game")):
        player.http.post(f"/api/tables/{game.id}/chat", json={"phrase": phrase})
    expect(result.locator(".chat-log")).to_have_text("Cai Good game!")
    result.get_by_role("button", name="Chat").click()
    expect(page.locator("#chat-sheet .chat-log p")).to_have_text(["Cai Sorry!", "Cai Good game!"])

    page.goto("/profile")
    press(page, "Unblock")
    expect(page.locator("#blocks button")).to_have_text("Block again")
    assert ana.call("GET", "/api/me/blocks") == {"blocks": []}
