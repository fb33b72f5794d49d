"""What the table page does when networks, tabs and people come and go."""

from playwright.sync_api import expect

from support.browser import close_visit, wait_until
from support.clients import PATIENCE, eventually, play
from support.table_page import (
    EVEN_HANDS,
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


def test_a_reload_during_a_bots_turn_and_on_the_result(visit, server, new_player):
    me = new_player()
    server.deal(EVEN_HANDS)
    table = me.open(bots=3, rules=NO_PASSING | ONE_DEAL, pace="slow")
    page = open_table(visit, me, table, size="phone")
    act_by_touch(page, what_next(page))
    expect(page.locator("#west.deciding")).to_be_visible()
    page.reload()
    expect(page.locator("#hand .card")).to_have_count(12)
    expect(page.locator("#west.deciding")).to_be_visible()
    me.call("PATCH", f"/api/tables/{table}", pace="instant")
    play_until(page, "over")
    page.reload()
    expect(page.locator("#result-sheet .places li")).to_have_count(4)


def test_a_move_that_is_lost_or_repeated_plays_one_card(visit, server, new_player):
    me = new_player()
    server.deal(EVEN_HANDS)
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

    def lost_with_the_connection(choice):
        wire.on_move = lambda move: move if len(wire.moves) > 1 else None
        tap(page, card(page, choice), times=2)
        wait_until(page, lambda: wire.moves)
        wire.cut()

    def tapped_too_often(choice):
        wire.hold()
        tap(page, card(page, choice), times=3)
        wire.release()

    for trouble in (lost_with_the_connection, tapped_too_often):
        play_a_card(trouble)


def test_a_second_tab_shows_the_same_game(visit, server, new_player):
    me = new_player()
    server.deal(EVEN_HANDS)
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
    wire.wait_for_states(2)
    wire.cut()
    expect(page.locator("#north .name")).to_have_text("Carl")
    expect(page.locator("#hand .card")).to_have_count(13)


def test_play_goes_on_after_the_server_is_killed(visit, server, clock, new_player):
    visit.allow("WebSocket", "ERR_CONNECTION_REFUSED")
    me = new_player()
    table = me.open(bots=3, rules=NO_PASSING)
    page = open_table(visit, me, table, size="phone")
    step = what_next(page)
    server.kill()
    expect(page.locator("#headline")).to_have_text("Reconnecting…")
    act_by_touch(page, step)
    expect(page.locator("#detail")).to_have_text("Your move will be sent.")
    server.start()
    clock.advance_until(lambda: what_next(page, wait=False))
    assert len(own_plays(me.state(table))) == 1


def test_four_browsers_finish_despite_a_reload_an_outage_and_a_leaver(visit, clock, new_player):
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
    for page in pages:
        act_by_touch(page, "passing")
    reloading.reload()
    expect(offline.locator("#headline")).to_have_text("Reconnecting…")
    expect(steady.locator("#headline")).to_have_text("Waiting for Carl")
    clock.advance(10)
    offline.context.set_offline(False)
    assert set(players[2].wait_for(table, lambda state: state["passed"])["passed"]) == set(chosen)

    leaver.locator("#menu-button").tap()
    leaver.get_by_role("button", name="Leave the game").tap()
    leaver.locator("#leave-sheet .danger").tap()
    expect(steady.locator("#east .absence")).to_contain_text("Left")
    close_visit(leaver)
    playing = pages[:3]

    def all_have_finished():
        steps = [what_next(page, wait=False) for page in playing]
        for page, step in zip(playing, steps, strict=True):
            if step == "playing":
                act_by_touch(page, step)
        return steps == ["over"] * len(playing)

    eventually(all_have_finished, 3 * PATIENCE)
    totals = final_figures(players[0].state(table))
    for page in playing:
        expect(page.locator(".places .figures")).to_have_text(totals)

    steady.get_by_role("button", name="Rematch").tap()
    expect(reloading.locator("#result-sheet")).to_contain_text("A rematch is waiting for you.")
    reloading.get_by_role("button", name="Rematch").tap()
    reloading.wait_for_url(f"/tables/{players[0].state(table)['next']}")


def test_a_player_who_stops_answering_comes_back_with_a_tap(visit, clock, new_player):
    silent, friend = new_player(), new_player()
    table = silent.open(bots=3, clock=15, rules=NO_PASSING, pace="slow")
    clock.advance_until(lambda: silent.state(table)["seats"][0]["away"])
    watcher = open_table(visit, friend, table)
    expect(watcher.locator("#south .absence")).to_contain_text("Away")
    page = open_table(visit, silent, table, size="phone")
    expect(page.locator("#headline")).to_have_text("A bot is playing for you")
    page.get_by_role("button", name="I'm back").tap()
    expect(watcher.locator("#south .absence")).not_to_contain_text("Away")
    assert not silent.state(table)["seats"][0]["away"]
