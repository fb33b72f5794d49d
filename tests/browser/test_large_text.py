"""Every page but the table and the review, in Spanish, on small phones and with large text."""

from pathlib import Path

from playwright.sync_api import expect

from support.bank import Bank
from support.browser import SIZES
from support.clients import play
from support.reviews import worked_out
from support.table_page import open_table

FAULTS = (Path(__file__).parents[1] / "support/page_faults.js").read_text(encoding="utf-8")
UNFOLD = "for (const part of document.querySelectorAll('details')) part.open = true"
SET_SIZE = """size => {
  document.documentElement.style.fontSize = size;
  return getComputedStyle(document.documentElement).fontSize;
}"""
# The browser's default size, which media queries follow, and the page's own, which they do not.
TEXT_SIZES = {"100%": (16, ""), "200% by setting": (32, ""), "200% by style": (16, "200%")}


def faults_of(page):
    found = []
    session = page.context.new_cdp_session(page)
    page.evaluate(UNFOLD)
    for width, height in (SIZES["phone"], SIZES["small"]):
        page.set_viewport_size({"width": width, "height": height})
        for text, (default, own) in TEXT_SIZES.items():
            session.send("Page.setFontSizes", {"fontSizes": {"standard": default}})
            assert page.evaluate(SET_SIZE, own) == ("16px" if text == "100%" else "32px")
            found += [f"{page.url}, {width}, {text}: {at}" for at in page.evaluate(FAULTS, width)]
    session.detach()
    return found


def test_no_page_scrolls_sideways_clips_or_breaks_a_word(visit, server, clock, new_player):
    maria, ben = new_player("María de los Ángeles"), new_player("Maximiliano")
    daily = maria.call("POST", "/api/daily", pace="instant")["id"]
    play(daily, maria)
    worked_out(lambda: maria.call("GET", "/api/daily")["comparison"])
    # For the list of earlier days. A running server would live through every second of this one.
    server.kill()
    clock.advance(24 * 3600)
    server.start()
    maria.call("POST", "/api/account", username="mariangel", password="correct horse")
    with Bank(server.database) as bank:
        for _ in range(10):
            bank.finish([maria.id, *bank.guests(3)], kind="quick", stake=10)
    public, own = ben.open(public=True, stake=100), maria.open(bots=1)
    maria.open(bots=3, level="easy")

    visit.allow("/join?code=wrong", "/nowhere")
    member = open_table(visit, maria, None, size="small", language="es")
    newcomer = visit(size="small", language="es")
    pages = {
        member: {
            "/": "#play-now",
            "/daily": ".data",
            "/daily?date=2040-03-01": ".tricks",
            "/profile?section=rated": ".game",
            "/profile/statement": ".listing",
            "/leaderboard": ".own",
            "/account": "#log-out",
            f"/tables/{own}": ".waiting-invite",
        },
        newcomer: {
            "/play": "#start",
            "/friends": "#start",
            "/lobby": ".open-table",
            "/join?code=wrong": "#code",
            "/rules": "article",
            "/learn": ".topics",
            f"/tables/{daily}/deals/1": ".tally",
            "/profile": ".welcome",
            "/account": "#sign-up",
            f"/tables/{public}": ".waiting-join",
            "/nowhere": ".notice",
            "/offline": "#retry",
        },
    }
    faults = []
    for page, landmarks in pages.items():
        for path, landmark in landmarks.items():
            page.goto(path)
            expect(page.locator(landmark).first).to_be_visible()
            if path == "/lobby":
                page.evaluate(UNFOLD)
                page.get_by_label("500", exact=True).check()
            faults += faults_of(page)
    assert not faults, "\n".join(faults)
