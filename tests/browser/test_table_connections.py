"""What the table page does when networks, tabs and people come and go."""

import time

import pytest
from playwright.sync_api import expect

from support.browser import close_visit
from support.clients import Player, eventually, play
from support.server import Server
from support.table_page import (
    NO_PASSING,
    ONE_DEAL,
    PLAYABLE,
    Wire,
    act_by_touch,
    card,
    cards_in,
    final_figures,
    go_to,
    open_table,
    play_until,
    tap,
    what_next,
)

OFFLINE_SECONDS = 10


@pytest.fixture(scope="module", autouse=True)
def silent_player(server):
    """Sits at a table with a clock from the start, so that two timeouts cost no test any time."""
    silent, friend = Player(server.url, "Silent"), Player(server.url, "Friend")
    table = silent.open(bots=3, clock=15, rules=NO_PASSING | {"target": 500}, pace="slow")
    yield silent, friend, table
    for player in (silent, friend):
        player.http.close()


def own_plays(state):
    return [play["card"] for play in state["plays"] if play["seat"] == state["seat"]]


def test_a_reload_in_each_phase_keeps_the_seat_and_repeats_nothing(visit, new_player):
    me, friend = new_player("Ana"), new_player("Bea")
    table = me.open(bots=2)
    page = open_table(visit, me, table, size="phone")

    def reload_and_compare():
        page.reload()
        expect(page.locator("#south .name")).to_have_text("Ana")
        state = me.state(table)
        held = set(state["hand"]) - set(state["passed"] if state["phase"] == "passing" else ())
        assert set(cards_in(page, "#hand")) == held
        lying = state["plays"][4 * len(state["takers"]) :]
        assert cards_in(page, "#trick") == [play["card"] for play in lying]
        expect(page.locator("#deal-sheet")).to_have_count(0)

    page.reload()
    expect(page.locator("#waiting-room")).to_contain_text("Ana")
    friend.sit(table)
    reload_and_compare()
    act_by_touch(page, what_next(page))
    me.wait_for(table, lambda state: state["passed"])
    reload_and_compare()
    assert set(cards_in(page, "#pass-slots")) == set(me.state(table)["passed"])

    play(table, me, friend, until=lambda state: state["trick"] > 1 and state["turn"] == 1)
    reload_and_compare()
    play(table, me, friend, until=lambda state: state["deal"] == 2)
    expect(page.locator("#deal-sheet")).to_be_visible()
    reload_and_compare()


def test_a_reload_during_a_bots_turn_and_on_the_result(visit, new_player):
    me = new_player()

    def where_a_bot_plays_after_me():
        state = me.wait_for_turn(me.open(bots=3, rules=NO_PASSING | ONE_DEAL))
        return len(state["plays"]) < 3 and state["id"]

    table = eventually(where_a_bot_plays_after_me)
    me.call("PATCH", f"/api/tables/{table}", pace="slow")
    page = open_table(visit, me, table, size="phone")
    act_by_touch(page, what_next(page))
    expect(page.locator(".deciding:not(#south)")).to_have_count(1)
    page.reload()
    expect(page.locator("#hand .card")).to_have_count(12)
    me.call("PATCH", f"/api/tables/{table}", pace="instant")
    play_until(page, "over")
    page.reload()
    expect(page.locator("#result-sheet .places li")).to_have_count(4)


def test_a_move_that_is_lost_or_repeated_plays_one_card(visit, new_player):
    me = new_player()
    table = me.open(bots=3, rules=NO_PASSING)
    page = open_table(visit, me, None, size="phone")
    wire = Wire(page)
    go_to(page, table)

    def play_a_card(trouble):
        what_next(page)
        before = own_plays(me.state(table))
        choice = page.locator(PLAYABLE).first.get_attribute("data-card")
        trouble(choice)
        page.wait_for_selector("#south.deciding")
        assert own_plays(me.state(table)) == [*before, choice]

    def lost_with_the_connection(choice, then=wire.cut):
        sent = len(wire.moves)
        wire.on_move = lambda move: move if len(wire.moves) > sent + 1 else None
        tap(page, card(page, choice), times=2)
        while len(wire.moves) == sent:
            page.wait_for_timeout(10)
        then()

    def unavailable(choice):
        refusal = {"type": "error", "code": "unavailable", "message": "Try again."}
        lost_with_the_connection(choice, lambda: wire.tell_page(**refusal))

    def tapped_too_often(choice):
        wire.hold()
        tap(page, card(page, choice), times=3)
        wire.release()

    for trouble in (lost_with_the_connection, unavailable, tapped_too_often):
        play_a_card(trouble)


def test_a_second_tab_shows_the_same_game(visit, new_player):
    me = new_player()
    table = me.open(bots=3, rules=NO_PASSING)
    first = open_table(visit, me, table, size="phone")
    second = first.context.new_page()
    go_to(second, table)
    for left, page in ((12, second), (11, first)):
        act_by_touch(page, what_next(page))
        for tab in (first, second):
            expect(tab.locator("#hand .card")).to_have_count(left)


def test_a_host_whose_phone_slept_wakes_to_the_table_as_it_is(visit, new_player):
    host = new_player("Ana")
    table = host.open(bots=1)
    page = open_table(visit, host, None, size="phone")
    wire = Wire(page)
    go_to(page, table)
    expect(page.locator("#waiting-room")).to_contain_text("Ana")
    wire.hold()
    for name in ("Bea", "Carl"):
        new_player(name).sit(table)
    while len(wire.held_states()) < 2:
        page.wait_for_timeout(10)
    wire.cut()
    expect(page.locator("#north .name")).to_have_text("Carl")
    expect(page.locator("#hand .card")).to_have_count(13)


def test_play_goes_on_after_the_server_is_killed(visit, tmp_path):
    visit.allow("WebSocket")
    with Server(tmp_path) as server:
        me = Player(server.url)
        table = me.open(bots=3, rules=NO_PASSING)
        page = open_table(visit, me, table, size="phone", base_url=server.url)
        step = what_next(page)
        server.kill()
        expect(page.locator("#headline")).to_have_text("Reconnecting…")
        act_by_touch(page, step)
        expect(page.locator("#detail")).to_have_text("Your move will be sent.")
        server.start()
        what_next(page)
        assert len(own_plays(me.state(table))) == 1
        me.http.close()
        close_visit(page)


def test_four_browsers_finish_despite_a_reload_an_outage_and_a_leaver(visit, new_player):
    visit.allow("ERR_INTERNET_DISCONNECTED")
    players = [new_player(name) for name in ("Ana", "Bea", "Carl", "Dev")]
    table = players[0].open(rules=ONE_DEAL, clock=60)
    for player in players[1:3]:
        player.sit(table)
    pages = [open_table(visit, player, table, size="phone") for player in players]
    players[3].sit(table)
    steady, reloading, offline, leaver = pages
    assert [what_next(page) for page in pages] == ["passing"] * 4
    expect(steady.locator("#south .dial")).to_be_visible()

    chosen = cards_in(offline, "#hand")[-3:]
    offline.context.set_offline(True)
    back_at = time.monotonic() + OFFLINE_SECONDS
    for page in pages:
        act_by_touch(page, "passing")
    reloading.reload()
    expect(offline.locator("#headline")).to_have_text("Reconnecting…")
    expect(steady.locator("#headline")).to_have_text("Waiting for Carl")
    steady.wait_for_timeout(max(back_at - time.monotonic(), 0) * 1000)
    offline.context.set_offline(False)
    assert set(players[2].wait_for(table, lambda state: state["passed"])["passed"]) == set(chosen)

    leaver.locator("#menu-button").tap()
    leaver.get_by_role("button", name="Leave the game").tap()
    leaver.locator("#leave-sheet .danger").tap()
    expect(steady.locator("#east .absence")).to_contain_text("Left")
    close_visit(leaver)
    playing = pages[:3]
    while (steps := [what_next(page, wait=False) for page in playing]) != ["over"] * 3:
        for page, step in zip(playing, steps, strict=True):
            if step == "playing":
                act_by_touch(page, step)
        steady.wait_for_timeout(50)
    totals = final_figures(players[0].state(table))
    for page in playing:
        expect(page.locator(".places .figures")).to_have_text(totals)

    steady.get_by_role("button", name="Rematch").tap()
    expect(reloading.locator("#result-sheet")).to_contain_text("A rematch is waiting for you.")
    reloading.get_by_role("button", name="Rematch").tap()
    reloading.wait_for_url(f"/tables/{players[0].state(table)['next']}")


def test_a_player_who_stops_answering_comes_back_with_a_tap(visit, silent_player):
    silent, friend, table = silent_player
    silent.wait_for(table, lambda state: state["seats"][0]["away"])
    watcher = open_table(visit, friend, table)
    expect(watcher.locator("#south .absence")).to_contain_text("Away")
    page = open_table(visit, silent, table, size="phone")
    expect(page.locator("#headline")).to_have_text("A bot is playing for you")
    page.get_by_role("button", name="I'm back").tap()
    expect(watcher.locator("#south .absence")).not_to_contain_text("Away")
    assert not silent.state(table)["seats"][0]["away"]
