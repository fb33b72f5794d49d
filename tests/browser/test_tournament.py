import re

from playwright.sync_api import expect

from support.browser import assert_accessible, assert_no_sideways_scroll, wait_until
from support.clients import first_choice
from support.table_page import act_by_touch, open_table, what_next
from support.tournaments import Event

FAMILY = ["Ana", "Ben", "Carmen", "Dev", "Eli"]
AT_A_TABLE = re.compile(r"/tables/\w+$")


def phone(visit, path, **options):
    page = visit(size="phone", **options)
    page.context.add_init_script("if (location.host) localStorage.setItem('hearts.1.sound', false)")
    page.goto(path)
    return page


def press_the_gold_button(page, label):
    """The page must offer exactly one."""
    expect(page.locator(".primary:visible")).to_have_text([label])
    page.locator(".primary:visible").tap()


def without_pauses(route):
    """The form offers no such speed."""
    route.continue_(post_data={**route.request.post_data_json, "pace": "instant"})


def play_the_round(pages):
    playing = list(pages)

    def step():
        for page in playing.copy():
            if (wanted := what_next(page, wait=False)) == "over":
                playing.remove(page)
            elif wanted:
                act_by_touch(page, wanted)
                return True
        return not playing

    while playing:
        wait_until(playing[0], step)


def let_time_pass_until(clock, pages, check):
    """Each page asks for news every two seconds."""
    clock.advance_until(lambda: all(p.wait_for_timeout(50) or check(p) for p in pages), 2)


def test_a_family_makes_a_club_and_plays_a_tournament_to_the_podium(visit, server):
    aunt = phone(visit, "/")
    aunt.get_by_role("link", name="Clubs").tap()
    aunt.get_by_label("The club's name").fill("Los Pérez")
    press_the_gold_button(aunt, "Make the club")
    aunt.wait_for_url(re.compile(r"/clubs/\w+"))
    aunt.keyboard.press("Escape")
    aunt.get_by_role("link", name="New tournament").tap()
    aunt.get_by_label("Name of the tournament").fill("New Year's Cup")
    aunt.get_by_text("More options").tap()
    aunt.get_by_label("Rounds", exact=True).fill("2")
    aunt.locator("[name=deals]").fill("1")
    expect(aunt.locator("#length")).to_have_text("Deals in all: 2. Allow about 10 minutes.")
    assert_accessible(aunt)
    aunt.route("**/api/tournaments", without_pauses)
    press_the_gold_button(aunt, "Make it and get the link")
    link = aunt.get_by_label("Invite link").input_value()
    api_path = f"/api{aunt.url.removeprefix(server.url)}"
    aunt.get_by_label("Your name").fill("Aunt Rosa")
    press_the_gold_button(aunt, "Count me in")
    expect(aunt.locator("#step h2")).to_have_text("You're in!")

    family = [phone(visit, link) for _ in FAMILY]
    for page, name in zip(family, FAMILY, strict=True):
        page.get_by_label("Your name").fill(name)
        press_the_gold_button(page, "Join the club and play")
        expect(page.locator("#step h2")).to_have_text("You're in!")
    everyone, ana = [aunt, *family], family[0]
    let_time_pass_until(server.clock, [aunt], lambda p: p.locator(".entrants li").count() == 6)
    # One waits on the club's page, which takes them to their table too.
    family[1].get_by_role("link", name="Los Pérez").tap()
    expect(family[1].locator("#sections")).to_contain_text("You're in!")
    press_the_gold_button(aunt, "Start now")
    let_time_pass_until(server.clock, everyone, lambda page: AT_A_TABLE.search(page.url))

    # Back is no trap: the page stays, with the way to the table.
    expect(ana.locator("#facts")).to_have_text("Deal 1 of 1 · Round 1/2")
    ana.go_back()
    press_the_gold_button(ana, "Go to your table")
    ana.wait_for_url(AT_A_TABLE)

    first = {page: page.url for page in everyone}
    # With no break, the last table's pages would leave for round 2 while they are being read.
    order = "address => fetch(address, {method: 'POST'}).then(answer => answer.ok)"
    assert aunt.evaluate(order, f"{api_path}/pause")
    play_the_round(everyone)
    assert aunt.evaluate(order, f"{api_path}/resume")
    at_the_next = lambda page: AT_A_TABLE.search(page.url) and page.url != first[page]  # noqa: E731
    let_time_pass_until(server.clock, everyone, at_the_next)
    play_the_round(everyone)
    let_time_pass_until(server.clock, everyone, lambda page: page.locator(".podium").count())

    standings = aunt.request.get(api_path).json()["standings"]
    assert [each["played"] for each in standings] == [2] * 6
    for page in everyone:
        expect(page.locator(".standings bdi")).to_have_text([each["name"] for each in standings])
        expect(page.locator(".podium bdi").first).to_have_text(standings[0]["name"])
    assert_accessible(ana)
    assert_no_sideways_scroll(ana)
    press_the_gold_button(ana, "Review your games")
    ana.get_by_role("link", name="Review the game").first.tap()
    expect(ana.locator("h1")).to_have_text("Game review")


def test_a_set_time_a_break_and_a_phone_that_sleeps_through_a_round(visit, server, new_player):
    clock, ana, ben = server.clock, new_player(), new_player("Ben")
    starts = "2040-03-01T12:30Z"
    event = Event(ana, rounds=3, deals=1, starts=starts, pace="fast", clock=60)
    page = open_table(visit, ana, None, size="phone", timezone_id="Asia/Kolkata")
    page.goto(f"/tournaments/{event.id}")
    expect(page.locator("#heading time")).to_have_text(re.compile(r"March 1 at 6:00\sPM GMT\+5:30"))
    page.get_by_text("Change it, or end it").tap()
    page.get_by_label("Start, in your time zone").fill("2040-03-01T17:35")
    page.get_by_role("button", name="Save").tap()
    expect(page.locator("#heading .countdown")).to_have_text("5:00")

    # What is being typed outlasts the news of another entrant.
    page.get_by_label("Your name").fill("Ana")
    event.enter(ben)
    let_time_pass_until(clock, [page], lambda _: page.locator(".entrants li").count())
    expect(page.get_by_label("Your name")).to_be_focused()
    press_the_gold_button(page, "Count me in")
    expect(page.locator(".entrants bdi")).to_have_text(["Ben", "Ana"])
    clock.advance(300)
    let_time_pass_until(clock, [page], lambda _: AT_A_TABLE.search(page.url))

    def play_unseen(*players):
        table = event.table_of(ben)

        def step():
            for player in players:
                if (state := player.state(table))["legal"]:
                    player.move(table, **first_choice(state))
            return state["phase"] == "over"

        clock.advance_until(step, 2 if ana in players else 30)

    page.goto("/rules")
    play_unseen(ana, ben)
    page.go_back()
    expect(page.locator("#result-sheet")).to_contain_text("Back to the standings in a moment")
    # With no connection the table waits, as the browser's error page would lead nowhere.
    visit.allow("ERR_INTERNET_DISCONNECTED")
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: "/tournament" in request.url):
        clock.advance(6)
    expect(page.locator("#result-sheet")).to_be_visible()
    page.context.set_offline(False)
    let_time_pass_until(clock, [page], lambda _: page.locator("#step .countdown").count())

    page.context.set_offline(True)
    event.wait_for(clock, round=2)
    expect(page.locator("#offline")).to_be_visible()
    event.order("pause")
    play_unseen(ben)
    page.context.set_offline(False)
    press_the_gold_button(page, "I'm back")
    press_the_gold_button(page, "Resume")
    expect(page.locator("#step .countdown")).to_be_visible()
    let_time_pass_until(clock, [page], lambda _: AT_A_TABLE.search(page.url))
    assert page.url.endswith(event.table_of(ben))
    event.order("finish")
    let_time_pass_until(clock, [page], lambda _: page.locator(".podium").count())


def test_the_projector_shows_each_entrant_on_one_of_its_pages(visit, server, new_player):
    names = [f"Player {number}" for number in range(31)]
    event = Event(new_player(), [new_player(name) for name in names])
    page = visit(f"/tournaments/{event.id}/screen")
    on_show = """list => [...list.querySelectorAll("bdi")].filter(name => {
      const [own, frame] = [name, list].map(each => each.getBoundingClientRect());
      return own.left >= frame.left && own.right <= frame.right;
    }).map(name => name.textContent)"""
    seen = []
    for number in (1, 2):
        expect(page.locator("#page")).to_have_text(f"Page {number} of 2")
        seen += page.locator("#list").evaluate(on_show)
        server.clock.advance(8)
    assert sorted(seen) == sorted(names)
    expect(page.locator("#page")).to_have_text("Page 1 of 2")
    assert_accessible(page)
