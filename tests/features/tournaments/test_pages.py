import csv
import io
from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from dateutil.rrule import rrulestr

from hearts.features.tournaments import organising, recent
from support.bank import Bank
from support.clients import eventually, http_client
from support.markup import links_of, parse, text_of
from support.operating import later
from support.tournaments import Event, play_at

TRICKY = '<b>=1+1</b>; "Copa", Ñu'


def page_of(player, path, status=200):
    response = player.http.get(path)
    assert response.status_code == status, response.text
    return parse(response.text)


def part(page, name):
    return text_of(page.find(f".//*[@id='{name}']"))


def rows(page, name):
    table = next(each for each in page.iter("table") if name in each.get("class").split())
    return [[text_of(cell) for cell in row] for row in table.find("tbody")]


def cards_on(page):
    return [each for each in page.iter("span") if each.get("data-suit")]


def test_the_page_tells_each_reader_their_next_step(server, new_player):
    host, ana, ben, late = (new_player(name) for name in ("Host", "Ana", "Ben", "Late"))
    event = Event(host, [ana], name=TRICKY, rounds=2, deals=1, pace="normal")
    path = f"/tournaments/{event.id}"

    def step(player):
        return text_of(page_of(player, path).find(".//*[@id='step']/h2"))

    assert text_of(page_of(ana, path).find(".//h1")) == TRICKY
    assert (step(ana), step(ben)) == ("You're in!", "Play in this tournament")
    assert "once two people have entered" in part(page_of(host, path), "controls")
    assert path in links_of(page_of(ana, "/"))
    assert path not in links_of(page_of(ben, "/"))
    assert path in links_of(page_of(host, "/tournaments"))
    event.enter(ben)
    assert "Start now" in part(page_of(host, path), "controls")
    assert page_of(ana, path).find(".//*[@id='controls']") is None

    event.order("start")
    table = event.table_of(ana)
    assert f"/tables/{table}" in links_of(page_of(ana, path))
    assert ana.http.get(f"/tables/{table}/tournament").headers["location"] == path
    assert "you will play from the next round" in part(page_of(late, path), "step")
    event.enter(late)
    assert step(late) == "Waiting for this round to finish"
    assert "You are in, and play from the next round" in part(page_of(late, path), "step")
    event.order("pause")
    assert part(page_of(late, path), "heading").endswith("Round 1 of 2 · A break follows")
    assert f"/tables/{table}" in links_of(page_of(host, f"{path}/rounds/1"))
    assert f"/tables/{table}" not in links_of(page_of(late, f"{path}/rounds/1"))

    ana.call("DELETE", f"/api/tables/{table}/seats/{ana.state(table)['seat']}")
    assert step(ana) == "Are you still there?"
    assert "Remove from" in part(page_of(host, f"{path}/players/{ben.id}"), "sheet")
    assert "Remove from" not in part(page_of(ana, f"{path}/players/{ben.id}"), "sheet")
    host.call("DELETE", f"{event.path}/entries/{ben.id}")
    assert step(ben) == "The organiser has removed you"
    event.order("finish")
    event.wait_for(server.clock, phase="over")
    assert path not in links_of(page_of(ana, "/"))
    # No deal was finished, so nobody has won.
    assert step(ana) == "This tournament has finished"
    assert part(page_of(ana, path), "podium") == ""


@pytest.mark.parametrize("players", [3, 5])
def test_scores_open_into_deals_and_export_for_any_size_of_table(server, new_player, players):
    ana, other = new_player("Ana"), new_player("=1+1")
    rules = {"players": players}
    event = Event(ana, [ana, other], rounds=1, deals=1, duplicate=True, rules=rules)
    path = f"/tournaments/{event.id}"
    event.order("start")
    assert cards_on(page_of(ana, f"{path}/rounds/1/deals/1")) == []
    tables = event.play_round(ana, other)
    standings = event.wait_for(server.clock, phase="over")["standings"]

    def as_number(text):
        return float(text.replace("−", "-"))

    listed = rows(page_of(other, f"{path}?all"), "standings")
    assert [(int(place), as_number(score)) for place, _, score in listed] == [
        (each["place"], each["score"]) for each in standings
    ]
    assert standings[0]["name"] in part(page_of(ana, f"{path}/screen"), "list")
    sheet = page_of(ana, f"{path}/players/{other.id}")
    [[_, points, others, score]] = rows(sheet, "deal-scores")
    assert as_number(others) - int(points) == pytest.approx(as_number(score))
    assert f"/tables/{tables[other]}/review" in links_of(sheet)

    compared = page_of(ana, f"{path}/rounds/1/deals/1?player={other.id}")
    assert ["=1+1", points] in rows(compared, "holders")
    tricks = rows(compared, "tricks")[1:]
    assert len(tricks) == 52 // players
    assert len(compared.findall(".//mark")) == 2 * len(tricks)

    file = ana.http.get(f"{path}/standings.csv?lang=es").content.decode("utf-8-sig")
    headings, *lines = csv.reader(io.StringIO(file), delimiter=";")
    assert headings == ["Puesto", "Jugador", "Resultado", "Ronda 1", "Manos jugadas", "Nota"]
    exported = {line[1]: float(line[2].replace(",", ".")) for line in lines}
    assert exported == {"Ana": event.scores()[ana.id], "'=1+1": event.scores()[other.id]}


def test_partners_change_each_round_and_the_pages_name_them(server, new_player):
    people = ana, *_ = [new_player(name) for name in ("Ana", "Ben", "Cid")]
    event = Event(ana, people, rounds=3, deals=1, rules={"partners": True})
    path = f"/tournaments/{event.id}"
    about = part(page_of(ana, path), "about")
    assert "you and your partner take" in about
    assert "Partners are drawn for each round" in about
    event.order("start")
    tables = []
    for number in (1, 2, 3):
        event.wait_for(round=number)
        tables.append(eventually(lambda: event.table_of(ana)))
        event.play_round(*people)
    event.wait_for(phase="over")

    told = [ana.call("GET", f"/api/tables/{table}/tournament") for table in tables]
    assert [(each["table_round"], each["rounds"]) for each in told] == [(1, 3), (2, 3), (3, 3)]
    sheet = page_of(ana, f"{path}/players/{ana.id}")
    partners = [text_of(each) for each in sheet.findall(".//*[@id='sheet']/section/p")]
    assert sorted(partners) == ["With Ben", "With Cid", "With a bot"]
    games = part(page_of(ana, f"{path}/rounds/{partners.index('With a bot') + 1}"), "table-1")
    pairs = set(games.removeprefix("Table 1 ").split(" against "))
    assert pairs - {"Ben with Cid", "Cid with Ben"} == {"Ana with a bot"}


def test_the_home_page_tells_how_a_challenge_went_until_a_week_after_its_end(server, new_player):
    ana, ben, cid = new_player("Ana"), new_player("<Ben>"), new_player()
    made = ana.call("POST", "/api/challenges", pace="instant")
    path = f"/api/tournaments/{made['id']}"

    def told(player):
        links = page_of(player, "/").iter("a")
        return next((text_of(each) for each in links if each.get("href") == made["url"]), None)

    assert told(ana) == "Your challenge You have deals to play."
    play_at({ana: made["table"]})
    table = ben.call("POST", f"{path}/entries")["table"]
    assert told(ana) == "Your challenge Nobody else has finished yet."
    assert told(ben).endswith("’s challenge Ana has finished. Now it is your turn.")
    play_at({ben: table}, deals=1)
    cid.call("POST", f"{path}/entries")
    ana.call("POST", f"{path}/finish")
    scores = {each["id"]: each["score"] for each in ana.call("GET", path)["standings"]}
    result = f"<Ben> has finished, with {scores[ben.id]:.0f} points to your {scores[ana.id]:.0f}."
    assert told(ana) == f"Your challenge {result}"
    assert told(cid).endswith("2 others have finished.")
    later(server, 7 * 24 * 3600)
    assert told(ana) is None


def test_a_challenge_compares_each_deal_once_the_reader_has_played_it(server, new_player):
    ana, ben = new_player("Ana"), new_player("Ben")
    event = Event(ana, [ana], format="own_pace", deals=2)
    path = f"/tournaments/{event.id}"
    assert "as a new guest" in part(page_of(ben, path), "about")
    event.play_round(ana)
    assert "Challenge a friend" in part(page_of(ana, path), "step")
    assert "Nobody else has played" in text_of(page_of(ana, f"{path}/rounds/1/deals/1"))
    event.enter(ben)
    assert cards_on(page_of(ben, f"{path}/rounds/1/deals/1?player={ana.id}")) == []
    event.play_round(ben, deals=1)
    compared = page_of(ben, f"{path}/rounds/1/deals/1")
    assert {name for name, _ in rows(compared, "holders")} == {"You", "Ana"}
    assert "Every card was played alike." in text_of(compared)
    assert cards_on(page_of(ben, f"{path}/rounds/1/deals/2?player={ana.id}")) == []
    assert part(page_of(ben, path), "step").startswith("Deal 2 of 2")


def test_a_club_s_tournament_needs_membership_or_the_link_that_gives_it(server, new_player):
    ana, ben = new_player("Ana"), new_player("Ben")
    club = ana.call("POST", "/api/clubs", name="Family")
    event = Event(ana, club=club["id"], name="Secret Cup", starts="2040-06-01T20:00:00Z")
    path = f"/tournaments/{event.id}"
    assert path in links_of(page_of(ana, club["url"]))
    link = page_of(ana, path).find(".//*[@id='link']").get("value")
    assert link.endswith(f"{path}?invite={club['invite']}")
    assert "Join the club and play" in part(page_of(ben, link), "join")
    assert "3 rounds of 4 deals Starts 1 Jun 2040" in text_of(page_of(ben, link))
    for rest in ("", "?invite=wrong", "/screen", "/qr.svg", "/calendar.ics", "/standings.csv"):
        assert "Secret Cup" not in text_of(page_of(ben, path + rest, 403))
    page_of(ben, f"/tournaments?club={club['id']}", 403)

    # The room's computer shows it without becoming a member.
    screen = f"{path}/screen?invite={club['invite']}"
    assert screen in links_of(page_of(ben, link))
    with http_client(server.url) as http:
        assert "Secret Cup" in http.get(screen).text
        for shown in (f"{path}/screen", f"{path}/qr.svg", f"{event.path}/status"):
            assert http.get(shown, params={"invite": club["invite"]}).status_code == 200
            assert http.get(shown, params={"invite": "wrong"}).status_code == 403

    ben.call("POST", f"/api/clubs/{club['id']}/members", invite=club["invite"])
    event.enter(ana)
    assert "You're in!" in part(page_of(ana, club["url"]), "sections")
    assert "Open it to take part" in part(page_of(ben, club["url"]), "sections")


def test_a_weekly_calendar_keeps_its_hour_through_summer_time(server, new_player):
    ana = new_player()
    event = Event(ana, name=TRICKY, starts="2040-03-20T20:00", zone="Europe/Madrid", weekly=True)
    path = f"/tournaments/{event.id}"
    [time] = page_of(ana, path).iter("time")
    assert time.get("datetime") == "2040-03-20T19:00:00+00:00"
    assert time.text == "20 Mar 2040, 20:00 CET"

    def read(address):
        return icalendar.Calendar.from_ical(ana.http.get(f"{address}/calendar.ics").content)

    calendar = read(path)
    [entry], [zone] = calendar.events, calendar.timezones
    assert (entry["summary"], entry.end - entry.start) == (TRICKY, timedelta(hours=1))
    # By the file's own account of the zone.
    start = entry.start.replace(tzinfo=zone.to_tz(lookup_tzid=False))
    weeks = rrulestr(entry["rrule"].to_ical().decode(), dtstart=start)[:2]
    assert [each.astimezone(UTC) for each in weeks] == [
        datetime(2040, 3, 20, 19, tzinfo=UTC),
        datetime(2040, 3, 27, 18, tzinfo=UTC),
    ]

    event.order("finish")
    following = f"/tournaments/{event.wait_for(server.clock, phase='over')['next']}"
    assert ana.http.get(entry["url"]).headers["location"] == following
    assert f"{following}/calendar.ics?lang=en" in links_of(page_of(ana, path))
    assert read(following).events[0]["uid"] == entry["uid"]


def test_a_crowd_shares_one_reading_but_not_what_is_a_reader_s_own(server, new_player):
    host, ana, ben, cid = (new_player(name) for name in ("Host", "Ana", "Ben", "Cid"))
    event = Event(host, [ana])
    path = f"/tournaments/{event.id}"
    with Bank(server.database) as bank:
        for guest in bank.guests(recent.CROWD):
            bank.write(organising.enter, event.id, guest, False, server.clock.now / 1000)

    def seen_by(player):
        page = page_of(player, path)
        step, listed = page.find(".//*[@id='step']/h2"), page.findall(".//*[@id='standings']/ul/li")
        count = int(part(page, "standings-title").split()[0]) - recent.CROWD
        return count, text_of(step), len(listed), page.find(".//*[@id='controls']") is not None

    assert seen_by(host) == (1, "Play in this tournament", 30, True)
    event.enter(ben)
    assert seen_by(cid) == (1, "Play in this tournament", 30, False)
    assert seen_by(ana)[:2] == (1, "You're in!")
    assert seen_by(ben)[:2] == (2, "You're in!")
    event.enter(cid)
    server.clock.advance(recent.KEPT_SECONDS)
    assert seen_by(ana)[0] == 3
    assert len(page_of(ana, f"{path}?all").findall(".//*[@id='standings']/ul/li")) == 53


def test_a_wrong_address_is_a_page_that_says_so(server, new_player):
    path = f"/tournaments/{Event(new_player()).id}"
    parts = ["/players/%00", "/rounds/0", f"/rounds/{2**70}/deals/1", "/calendar.ics"]
    others = ["/tournaments/x", "/tournaments/x/latest", "/tables/%00/tournament"]
    with http_client(server.url) as http:
        for address in [*(path + each for each in parts), *others]:
            response = http.get(address)
            assert (response.status_code, "<h1>Not found" in response.text) == (404, True), address
