"""Who may operate a site, what they see and what they can do."""

import re
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from hearts.cli.app import app
from support.clients import Player, eventually, http_client, play, refused
from support.controlled import START
from support.operating import (
    command,
    do,
    every_route,
    later,
    new_operator,
    with_account,
    words_on,
)
from support.stored import contents, sql
from support.tournaments import Event

DAY = 24 * 3600


@pytest.fixture(scope="module")
def olga(server):
    return new_operator(server)


def page(operator, path):
    return words_on(operator.http.get(path))


def test_every_route_refuses_all_but_an_operator_on_the_site_s_own_pages(server, olga, new_player):
    routes = [route for route in every_route() if re.match("(/api)?/admin", route[1])]
    assert {("GET", "/admin"), ("DELETE", "/api/admin/players/{player}")} < set(routes)
    banned, former, victim = new_operator(server), new_operator(server), new_player()
    command(server, "ban", banned.id)
    command(server, "admin", "--undo", former.id)
    ids = {
        "player": victim.id,
        "table": victim.open(),
        "report": "r",
        "club": "c",
        "tournament": "t",
        "invitation": "i",
    }

    def cookie(player):
        return {"Cookie": f"hearts_token={player.token}"}

    callers = {
        "nobody": ({}, 401),
        "a guest": (new_player().headers, 403),
        "an account": (with_account(new_player()).headers, 403),
        "a former operator": (former.headers, 403),
        "a banned operator": (banned.headers, 401),
        "a banned operator's browser": (cookie(banned), 401),
        "another origin": (cookie(olga) | {"Origin": "https://elsewhere.example"}, 403),
        "an opaque origin": (cookie(olga) | {"Origin": "null"}, 403),
        "another site's image": (cookie(olga) | {"Sec-Fetch-Site": "cross-site"}, 403),
    }
    before = contents(str(server.database))
    with http_client(server.url) as http:
        for method, path in routes:
            for who, (headers, status) in callers.items():
                answer = http.request(method, path.format(**ids), headers=headers, json={})
                assert answer.status_code in (status, 403), (who, method, path)
                http.cookies.clear()
        assert contents(str(server.database)) == before
        followed = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
        for path in (path for method, path in routes if method == "GET"):
            for language in ("en", "es"):
                address = f"{path.format(**ids)}?lang={language}"
                assert words_on(http.get(address, headers=cookie(olga) | followed))


def test_the_first_start_says_how_to_become_an_operator(controlled_server):
    site = controlled_server
    assert site.output.count("hearts admin USERNAME") == 1
    guest = Player(site.url, "Gus")
    refusal = CliRunner().invoke(app, ["admin", "Gus", "--database", str(site.database)])
    assert (refusal.exit_code, "is a guest" in refusal.output) == (1, True)
    assert "no operator" in command(site, "admin")
    assert "/admin" not in guest.http.get("/profile").text
    command(site, "admin", with_account(guest).username)
    assert command(site, "admin").split() == [guest.id, guest.username]
    assert 'href="/admin"' in guest.http.get("/profile").text
    site.stop()
    assert site.start().output.count("hearts admin USERNAME") == 1


def test_the_overview_counts_people_tables_and_days_and_shows_no_card(server, olga):
    later(server, 3 * DAY)
    ana, ben = Player(server.url, "Ana <b>"), Player(server.url, "Ben")
    shared = ana.open(bots=2, rules={"target": 1})
    ben.sit(shared)
    play(shared, ana, ben)
    later(server, DAY)
    table = ana.open(bots=3)
    hand = ana.wait_for_turn(table)["hand"]

    overview = page(olga, "/admin")
    assert "Online 2 " in overview
    assert "Who is online Ana <b> Olga" in overview
    assert "Live tables 1 " in overview
    today, yesterday = (START + timedelta(days=days) for days in (4, 3))
    assert f"{today:%a %-d %b} 0 0 0 {yesterday:%a %-d %b} 1 2 2" in overview
    assert re.search(r"Load \d+%.*Free disk [\d.,]+ [MGT]B.*Last backup", overview)
    for path in ("/admin", "/admin/tables", f"/admin/players/{ana.id}"):
        html = olga.http.get(path).text
        assert f"/tables/{table}/close" in html
        assert not set(hand) & set(re.findall(r"\w+", html))


@pytest.mark.parametrize(
    "typed", ["jose", " NÚÑEZ ", "Jose\u0301  Nu", "{id}", "https://h.example/players/{id}?lang=es"]
)
def test_a_player_is_found_however_the_name_is_typed(olga, new_player, typed):
    wanted, other = new_player("José Núñez"), new_player("Jesse Nunn")
    found = olga.http.get("/admin/players", params={"q": typed.format(id=wanted.id)}).text
    assert (wanted.id in found, other.id in found) == (True, False)


@pytest.mark.parametrize("typed", ["%", "_", "\\", "a\0b'\"", "x" * 5000])
def test_odd_text_finds_nothing(olga, typed):
    assert "Nobody has" in words_on(olga.http.get("/admin/players", params={"q": typed}))
    assert "No unfinished" in words_on(olga.http.get("/admin/tables", params={"q": typed}))


def test_a_muted_player_plays_on_but_neither_chats_nor_undoes_a_rename(
    server, olga, new_player, clock
):
    rude = new_player("Rude")
    path, table = f"/api/admin/players/{rude.id}", rude.open(bots=3)
    do(olga, "PUT", f"{path}/name", name=" Polite\n")
    do(olga, "PUT", f"{path}/mute", days=1, reason="insults")
    assert rude.wait_for_turn(table)["seats"][0]["name"] == "Polite"
    assert rude.refusal("POST", f"/api/tables/{table}/chat", phrase="ouch") == (403, "muted")
    assert rude.refusal("PATCH", "/api/me", name="Rude") == (403, "muted")
    assert rude.call("GET", "/api/me/export")["moderation"]["muted_until"] == clock.now + 1000 * DAY
    assert rude.http.patch("/api/me", json={"name": "x"}).json()["message"].endswith("left: 1.")
    later(server, DAY + 1)
    do(rude, "POST", f"/api/tables/{table}/chat", text="sorry")

    do(olga, "PUT", f"{path}/mute")
    assert "It has no end" in page(olga, f"/admin/players/{rude.id}")
    do(olga, "DELETE", f"{path}/mute")
    assert rude.call("PATCH", "/api/me", name="Nice")["name"] == "Nice"
    assert olga.refusal("PUT", f"{path}/name", name="\u200b") == (422, "bad_name")
    assert olga.refusal("PUT", f"{path}/mute", reason="x" * 501) == (422, "bad_note")


def test_acts_are_logged_with_who_did_them_and_outlast_the_player(server, olga, new_player):
    gone = new_player("Goner")
    path = f"/api/admin/players/{gone.id}"
    command(server, "rename", gone.id, "Spammer")
    do(olga, "PUT", f"{path}/ban", reason="adverts")
    assert gone.refusal("GET", "/api/me") == (401, "unauthorized")
    do(olga, "DELETE", f"{path}/ban")
    assert re.search(
        f"Lifted the ban · Spammer {olga.username} .* Banned a player · Spammer adverts "
        f"{olga.username} .* Renamed · Spammer Goner → Spammer Command line",
        page(olga, "/admin/log"),
    )
    table = gone.open(bots=3)
    do(olga, "DELETE", path)
    assert olga.state(table)["phase"] == "closed"
    assert olga.refusal("DELETE", path) == (404, "unknown_player")
    log = page(olga, "/admin/log")
    assert f"Deleted a player · Deleted player {olga.username}" in log
    assert "Spammer" not in repr(contents(str(server.database)))


def test_operators_cannot_act_on_one_another(server, olga):
    routes = [route for route in every_route() if route[1].startswith("/api/admin/players/")]
    for target in (olga, new_operator(server)):
        for method, path in routes:
            body = {"name": "Other"} if path.endswith("/name") else {}
            assert olga.refusal(method, path.format(player=target.id), **body)[1] == "is_operator"


def test_closing_a_table_returns_its_stakes(server, olga, new_player):
    ana, ben = new_player(), new_player()
    table = ana.open(bots=2, stake=100)
    ben.sit(table)
    assert ana.call("GET", "/api/me")["reserved"] == 300
    assert olga.refusal("DELETE", f"/api/admin/players/{ana.id}") == (409, "player_at_table")
    code = ana.state(table)["code"]
    for typed in (f"{code[:3]} {code[3:]}".lower(), f"see {server.url}/tables/{table}."):
        assert table in olga.http.get("/admin/tables", params={"q": typed}).text
    with ben.socket(table) as socket:
        for _ in range(2):
            do(olga, "POST", f"/api/admin/tables/{table}/close")
        socket.until(lambda message: message.get("phase") == "closed")
    for player in (ana, ben):
        me = player.call("GET", "/api/me")
        assert (me["chips"], me["reserved"]) == (1000, 0)
    logged = f"Closed a table {ana.name} , {ben.name} {olga.username}"
    assert page(olga, "/admin/log").count(logged) == 1
    command(server, "audit")


def test_nobody_closes_a_table_that_they_sit_at_or_have_left(server, olga, new_player):
    table = new_player().open(bots=2, stake=10)
    seat = olga.sit(table)
    assert olga.refusal("POST", f"/api/admin/tables/{table}/close") == (403, "own_table")
    olga.call("DELETE", f"/api/tables/{table}/seats/{seat}")
    assert olga.refusal("POST", f"/api/admin/tables/{table}/close") == (403, "own_table")
    assert table not in repr(contents(str(server.database))["operator_acts"])


def test_a_tournament_goes_on_when_one_of_its_tables_is_closed(olga, new_player):
    """Time stands still, so a wake-up that the director lost would never be made good."""
    entrants = [new_player() for _ in range(2)]
    event = Event(entrants[0], entrants, rounds=2, deals=1)
    event.order("start")
    stuck = event.table_of(entrants[0])
    do(olga, "POST", f"/api/admin/tables/{stuck}/close")
    event.wait_for(round=2)
    assert eventually(lambda: event.table_of(entrants[0])) != stuck


def test_pruning_an_idle_guest_takes_their_name_out_of_everything(server, olga, new_player):
    idle = new_player("Idler")
    path = f"/api/admin/players/{idle.id}"
    do(new_player(), "POST", "/api/reports", kind="name", player=idle.id)
    do(olga, "PUT", f"{path}/mute", reason="Idler again")
    olga.call("POST", f"{path}/login-link")
    later(server, 3 * DAY)
    command(server, "prune", "--days", "1", "--yes")
    left = contents(str(server.database))
    assert "Idler" not in repr(left)
    assert {name for name, rows in left.items() if idle.id in repr(rows)} == {
        "notices",
        "operator_acts",
    }


def test_a_table_whose_log_is_damaged_is_listed_but_left_alone(server, olga, new_player):
    ana = new_player()
    table = ana.open(bots=3)
    later(server, 0)
    sql(str(server.database), "UPDATE table_log SET events = '[' WHERE table_id = :t", t=table)
    assert table in olga.http.get(f"/admin/players/{ana.id}").text
    assert olga.refusal("POST", f"/api/admin/tables/{table}/close") == (409, "damaged_table")


def test_a_notice_reaches_pages_sockets_and_polling_until_it_ends(server, olga, new_player, clock):
    ana, text = new_player(), "Back at <nine> & 100% sure"
    table = ana.open(bots=3)

    def polled():
        return ana.call("GET", f"/api/tables/{table}/messages")["messages"][-1].get("notices")

    with ana.socket(table) as socket:
        do(olga, "PUT", "/api/admin/notice", text=f"{text}\r\n", hours=1)
        socket.send(type="ping")
        (notice,) = socket.next_of("pong")["notices"]
    assert (notice["text"], polled()) == (text, [notice])
    with http_client(server.url) as http:
        assert text in words_on(http.get("/rules"))
        assert "nine" not in http.get("/offline").text
        read = {"Cookie": f"hearts_read=other.{notice['id']}"}
        assert text not in words_on(http.get("/rules", headers=read))
    later(server, 3595)
    eventually(polled)
    clock.advance(7)
    assert polled() is None
    do(olga, "PUT", "/api/admin/notice", text="Again")
    do(olga, "DELETE", "/api/admin/notice")
    assert polled() is None
    assert refused(olga.http.put("/api/admin/notice", json={"text": " "})) == (422, "bad_note")
