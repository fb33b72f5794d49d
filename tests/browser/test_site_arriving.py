"""From the home page, the set-up form and the lobby to a seat."""

import re

from playwright.sync_api import expect

from hearts import Rules, settle
from hearts.table.options import STAKES
from support.arriving import expect_cards, kept_for, state_of
from support.browser import assert_accessible


def test_one_tap_deals_cards_and_the_game_can_be_resumed(visit):
    page = visit("/", size="phone")
    page.get_by_role("button", name="Play now").tap()
    expect_cards(page)
    state = state_of(page)
    assert [seat["bot"] for seat in state["seats"]] == [None, "casual", "casual", "casual"]
    assert kept_for(page)["commitment"] == state["commitment"]

    page.go_back()
    page.get_by_role("link", name="Resume").tap()
    expect_cards(page)
    assert state_of(page)["id"] == state["id"]


def test_a_double_tap_and_a_second_tab_make_one_player_and_one_table_each(visit):
    first = visit("/")
    second = first.context.new_page()
    second.goto("/")
    for page in (first, second):
        page.locator("#play-now").evaluate("button => (button.click(), button.click())")
        expect_cards(page)
    assert len(first.request.get("/api/me/tables").json()["tables"]) == 2


def test_play_now_outlives_a_lost_connection_a_spent_ticket_and_a_dead_cookie(visit, new_player):
    visit.allow("ERR_INTERNET_DISCONNECTED", "401", "409")
    page = visit()
    page.context.add_cookies([{"name": "hearts_token", "value": "x", "url": new_player().url}])
    with page.expect_response("**/api/commitments") as fetched:
        page.goto("/")
    spent = fetched.value.json()
    new_player().open(**spent)
    page.click("#play-now")
    expect_cards(page)
    assert kept_for(page)["commitment"] == state_of(page)["commitment"] != spent["commitment"]

    page.goto("/")
    page.context.set_offline(True)
    page.click("#play-now")
    expect(page.get_by_role("status")).to_contain_text("can't be reached")
    page.context.set_offline(False)
    page.click("#play-now")
    expect_cards(page)


def test_a_game_starts_where_storage_is_blocked(visit):
    page = visit()
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked'); }})"
    )
    page.goto("/")
    page.click("#play-now")
    expect_cards(page)


def test_a_name_is_optional_and_a_bad_one_is_explained(visit):
    visit.allow("422")
    page = visit("/", size="small", language="es")
    page.get_by_role("button", name="Elegir un nombre").tap()
    name = page.get_by_role("dialog").get_by_role("textbox")
    name.fill("x" * 21)
    name.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("20")
    assert_accessible(page)
    name.fill("<b>Ñandú</b> 🦤")
    name.press("Enter")
    expect(page.locator("#rename")).to_have_text("Juegas como <b>Ñandú</b> 🦤")


def test_the_set_up_is_played_and_remembered(visit):
    page = visit("/play")
    page.get_by_text("More options").click()
    for label in ("Easy", "Fast"):
        page.get_by_label(label).check()
    page.get_by_text("House rules").click()
    page.get_by_label("Points that end the game").fill("9000")
    page.get_by_label("Custom").check()
    for label in ("Always left", "Shooter subtracts 26", "The jack of diamonds scores"):
        page.get_by_label(label).check()
    page.click("#start")
    expect_cards(page)
    options = state_of(page)["options"]
    rules = Rules(target=500, passing="left", moon="subtract", jack_of_diamonds=True)
    assert (options["level"], options["pace"], options["clock"]) == ("easy", "fast", None)
    assert options["rules"] == rules.to_dict()

    page.goto("/play")
    expect(page.get_by_label("Easy")).to_be_checked()
    page.get_by_text("4 changes").click()
    expect(page.get_by_label("Last used")).to_be_checked()
    page.get_by_label("Tournament").check()
    page.get_by_label("5", exact=True).check()
    expect(page.get_by_label("Partners", exact=True)).to_be_disabled()
    expect(page.get_by_text("Playing as partners needs four players.")).to_be_visible()
    expect(page.get_by_text("Tournament · Game to 500 points · 5 players")).to_be_visible()
    # The line changes while a number is typed, and so moves nothing under the next tap.
    page.get_by_label("Points that end the game").fill("50")
    expect(page.get_by_text("Tournament · Game to 50 points · 5 players")).to_be_visible()
    page.get_by_label("Last used").check()
    expect(page.get_by_label("4", exact=True)).to_be_checked()
    page.get_by_label("Partners", exact=True).check()
    expect(page.get_by_label("3", exact=True)).to_be_disabled()
    assert_accessible(page)
    page.get_by_label("Omnibus").check()
    page.get_by_label("3", exact=True).check()
    page.click("#start")
    expect(page.locator("#hand .card")).to_have_count(17)
    rules = Rules(target=500, jack_of_diamonds=True, players=3)
    assert state_of(page)["options"]["rules"] == rules.to_dict()


def test_one_form_serves_every_address_and_outlasts_a_reload_and_back(visit):
    page = visit("/play", size="phone")
    # Of chips, a newcomer sees one closed line.
    assert page.inner_text("body").lower().count("chips") == 1
    page.get_by_label("Friends").check()
    expect(page).to_have_url("/friends")
    expect(page).to_have_title("Play with friends · Hearts")
    expect(page.get_by_label("Easy")).to_be_hidden()
    page.get_by_label("Your name").fill("Ana")
    page.get_by_label("Anyone").check()
    expect(page).to_have_url("/lobby")
    expect(page.get_by_text("No table is waiting")).to_be_visible()
    page.get_by_label("Public table").check()
    expect(page).to_have_url("/friends?public=1")
    expect(page.get_by_role("link", name="Español")).to_have_attribute(
        "href", f"{page.url.partition('?')[0]}?lang=es&public=1"
    )
    page.get_by_text("Play for chips").tap()
    page.get_by_label("50", exact=True).check()

    page.reload()
    page.tap("#start")
    expect(page.locator(".waiting")).to_be_visible()
    state = state_of(page)
    assert [state["options"][key] for key in ("kind", "stake", "clock")] == ["public", 50, 30]
    assert state["seats"][0]["name"] == "Ana"

    page.go_back()
    expect(page.get_by_label("50", exact=True)).to_be_checked()
    page.get_by_label("For fun").check()
    page.get_by_label("Friends").check()
    page.tap("#start")
    expect(page.locator(".waiting")).to_be_visible()
    options = state_of(page)["options"]
    assert [options[key] for key in ("kind", "stake", "clock")] == ["private", 0, None]


def test_a_table_whose_page_never_came_is_tried_again_not_made_again(visit, clock):
    page = visit("/play")
    # An empty answer leaves the browser where it was, as its Stop button does.
    page.route(re.compile(r"\d/tables/\w+$"), lambda route: route.fulfill(status=204), times=1)
    with page.expect_response(lambda response: response.status == 204):
        page.click("#start")
    clock.advance(5)
    page.click("#start")
    expect_cards(page)
    assert len(page.request.get("/api/me/tables").json()["tables"]) == 1


def test_a_table_s_menu_has_the_site_s_links_and_keys_only_with_a_keyboard(visit):
    page = visit("/", size="phone")
    links = page.get_by_role("navigation", name="Main menu").get_by_role("link")
    everywhere = ["Home", "New game", "Rules", "Profile"]
    expect(links).to_have_text(everywhere)
    page.tap("#play-now")
    expect_cards(page)
    page.tap("#menu-button")
    expect(links).to_have_text(everywhere)
    about_keys = page.locator("#menu-sheet").get_by_text(re.compile("Keyboard|Letter keys"))
    expect(about_keys).to_have_count(0)
    page.keyboard.press("Escape")
    page.tap("#menu-button")
    expect(about_keys).to_have_count(2)


def test_a_stake_shows_its_payouts_and_brings_its_conditions(visit):
    page = visit("/play#chips")
    for stake in STAKES:
        page.get_by_label(str(stake), exact=True).check()
        payouts = [f"{chips:+,}".replace("-", "−") for chips in settle((1, 2, 3, 4), stake)]
        expect(page.locator(".payouts dd")).to_have_text(payouts)
    expect(page.get_by_text("You have 1,000 chips. You need 1,500")).to_be_visible()
    expect(page.get_by_label("Casual")).to_be_disabled()
    expect(page.get_by_label("Strong")).to_be_checked()
    expect(page.get_by_label("30 s")).to_be_checked()
    expect(page.get_by_text("House rules")).to_be_hidden()
    assert_accessible(page)

    page.get_by_label("For fun").check()
    expect(page.get_by_label("Casual")).to_be_checked()
    page.click("#start")
    expect_cards(page)
    options = state_of(page)["options"]
    assert (options["stake"], options["clock"]) == (0, None)
    assert page.request.get("/api/me").json()["chips"] == 1000


def test_the_lobby_follows_the_tables_and_keeps_the_focus(visit, clock, new_player):
    ana, ben = new_player("<i>Lobby Ana</i>"), new_player("Lobby Ben")
    first, second = ana.open(public=True, bots=1), ben.open(public=True)
    page = visit("/lobby")
    link = page.get_by_role("link", name="<i>Lobby Ana</i>")
    expect(link).to_contain_text("2 free seats")
    link.focus()

    new_player().sit(first)
    ben.call("DELETE", f"/api/tables/{second}/seats/0")
    clock.advance(3)
    expect(link).to_contain_text("1 free seat")
    expect(page.get_by_text("Lobby Ben")).to_have_count(0)
    expect(link).to_be_focused()
    link.press("Enter")
    page.get_by_role("button", name="Sit down").click()
    expect_cards(page)


def test_quick_match_joins_whoever_waits_under_their_commitment(visit, new_player):
    visit.allow("409")
    page = visit("/lobby", size="phone")
    page.get_by_label("Your name").fill("Cleo")
    page.get_by_text("Play for chips").tap()
    page.get_by_label("50", exact=True).check()
    other = new_player()
    table = other.call("POST", "/api/quick-match", stake=50)["id"]
    page.get_by_role("button", name="Find me a game").tap()
    state = other.wait_for(table, lambda state: state["seats"][1])
    assert state["seats"][1]["name"] == "Cleo"
    page.wait_for_url(f"**/tables/{table}")
    assert kept_for(page)["commitment"] == state["commitment"]


def test_a_seat_taken_by_a_call_whose_answer_was_lost_can_still_be_checked(visit):
    visit.allow("ERR_FAILED", "409")
    page = visit("/lobby")
    page.route("**/api/quick-match", lambda route: (route.fetch(), route.abort()), times=1)
    page.click("#start")
    expect(page.get_by_text("can't be reached")).to_be_visible()
    page.reload()
    page.click("#start")
    page.wait_for_url("**/tables/*")
    assert kept_for(page)["commitment"] == state_of(page)["commitment"]


def test_a_code_typed_on_the_home_page_leads_to_its_table(visit, new_player):
    host = new_player("Ana")
    code = host.state(host.open())["code"]
    page = visit("/")
    page.get_by_label("Have a table code?").fill(f"{code[:3]}-{code[3:]} ".lower())
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Ana")).to_be_visible()
