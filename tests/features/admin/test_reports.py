"""Reports, and the operators' queue."""

import re

import pytest

from support.clients import Player, http_client
from support.operating import do, later, new_operator, words_on
from support.stored import contents, sql
from support.tournaments import Event

REPORTS = "/api/reports"


@pytest.fixture(scope="module")
def operator(server):
    return new_operator(server)


@pytest.fixture
def olga(server, operator):
    """With an empty queue."""
    sql(str(server.database), "DELETE FROM reports")
    return operator


def queue(operator, **query):
    return words_on(operator.http.get("/admin/reports", params=query))


def chat(*said):
    """A table at which each player says their text, and the lines as the first one got them."""
    people = list(dict.fromkeys(player for player, _ in said))
    table = people[0].open()
    for player in people[1:]:
        player.sit(table)
    for player, text in said:
        do(player, "POST", f"/api/tables/{table}/chat", text=text)
    messages = people[0].call("GET", f"/api/tables/{table}/messages?chat_after=0")["messages"]
    return table, [message for message in messages if message["type"] == "chat"]


def about(table, line):
    return {"kind": "chat", "table": table, "player": line["player"], "at": line["at"]}


def test_a_name_is_kept_as_it_was_and_waits_until_it_is_closed(server, olga, new_player, clock):
    ana, rude = new_player("Ana"), new_player("<i>Rude</i>")
    for note in ("", "Look at\nthis"):
        do(ana, "POST", REPORTS, kind="name", player=rude.id, note=note)
    rude.call("PATCH", "/api/me", name="Angel")
    assert re.search(
        "Reported name · Angel .* <i>Rude</i> Reported by Ana : Look at this", queue(olga)
    )
    with http_client(server.url, cookies={"hearts_token": olga.token}) as browser:
        assert "There are reports" in browser.get("/").text
        (close,) = re.findall(r"/api/admin/reports/\w+/close", olga.http.get("/admin/reports").text)
        do(olga, "POST", close)
        assert "There are reports" not in browser.get("/").text
    assert ("Rude" in queue(olga), "Rude" in queue(olga, closed=True)) == (False, True)
    later(server, 90 * 24 * 3600)
    clock.advance(65)
    assert "Rude" not in queue(olga, closed=True)


def test_chat_that_the_reporter_leaves_out_is_added_while_the_server_has_it(olga, new_player):
    ana, ben = new_player("Ana"), new_player("Ben")
    table, lines = chat((ana, "you play badly"), (ben, "go away"))
    do(ana, "POST", REPORTS, **about(table, lines[1]))
    assert "Ana you play badly Ben go away" in queue(olga)


def test_once_the_server_has_forgotten_only_lines_that_were_said_count(server, olga, new_player):
    ana, ben = new_player("Ana"), new_player("Ben")
    table, (hello, insult, reply) = chat((ana, "hola 🂡"), (ben, "go away"), (ana, "why?"))
    later(server, 0)
    for change in ({"text": "much worse"}, {"at": 5}, {"proof": ""}, {"phrase": "ouch"}):
        line = insult | change
        answer = ana.refusal("POST", REPORTS, **about(table, line), lines=[line])
        assert answer == (404, "unknown_message")
    elsewhere = about(ana.open(), insult)
    assert ana.refusal("POST", REPORTS, **elsewhere, lines=[insult])[1] == "unknown_message"
    lines = [insult, hello, hello, reply | {"player": ben.id}]
    do(ana, "POST", REPORTS, **about(table, insult), lines=lines)
    assert "The chat around it Ana hola 🂡 Ben go away The site confirms" in queue(olga)


def test_a_reported_club_can_be_renamed_and_deleted(olga, new_player):
    club = new_player().call("POST", "/api/clubs", name="Rude club")["id"]
    do(new_player(), "POST", REPORTS, kind="club", club=club)
    do(olga, "PUT", f"/api/admin/clubs/{club}/name", name="Card club")
    assert re.search("Rude club .* It is now called Card club", queue(olga))
    do(olga, "DELETE", f"/api/admin/clubs/{club}")
    assert "no longer exists" in queue(olga)
    assert olga.refusal("DELETE", f"/api/admin/clubs/{club}") == (404, "unknown_club")
    assert "Rude club → Card club" in words_on(olga.http.get("/admin/log"))


def test_a_reported_tournament_is_renamed_and_ended_in_all_its_weeks(server, olga, new_player):
    ana, ben = new_player("Ana"), new_player("Ben")
    club = ana.call("POST", "/api/clubs", name="Family")
    ben.call("POST", f"/api/clubs/{club['id']}/members", invite=club["invite"])
    asked = {"name": "Rude cup", "starts": "2040-06-01T20:00Z", "rounds": 1, "deals": 1}
    event = Event(ana, [ana, ben], club=club["id"], weekly=True, **asked)
    event.order("start")
    event.play_round(ana, ben)
    following = f"/api/tournaments/{event.wait_for(server.clock, phase='over')['next']}"
    for player in (ana, ben):
        player.call("POST", f"{following}/entries")
    table = ana.call("POST", f"{following}/start")["table"]
    do(ben, "POST", REPORTS, kind="tournament", tournament=event.id)
    assert re.search("Reported tournament · Ana .* Rude cup .* End it", queue(olga))
    assert "Rude cup Ana · 2 players" in words_on(olga.http.get("/admin/tournaments"))

    path = f"/api/admin/tournaments/{event.id}"
    assert olga.refusal("PUT", f"{path}/name", name=" ") == (422, "bad_tournament_name")
    do(olga, "PUT", f"{path}/name", name="Card cup")
    assert event.read()["name"] == ana.call("GET", following)["name"] == "Card cup"
    assert "Rude" not in ben.http.get(club["url"]).text
    do(olga, "POST", f"{path}/finish")
    ended = ana.call("GET", following)
    assert (bool(table), ended["phase"], ended["table"], ended["next"]) == (
        True,
        "over",
        None,
        None,
    )
    assert olga.refusal("POST", f"{path}/finish") == (409, "tournament_over")
    assert "It is now called Card cup. This tournament is over." in queue(olga)
    assert "Card cup" not in words_on(olga.http.get("/admin/tournaments"))
    pasted = {"q": f" {server.url}/tournaments/{event.id}?invite=x"}
    assert "Card cup Finished" in words_on(olga.http.get("/admin/tournaments", params=pasted))
    log = words_on(olga.http.get("/admin/log"))
    assert re.search("Ended a tournament Card cup .* Rude cup → Card cup", log)


def test_reports_that_name_nothing_are_refused(new_player):
    ana = new_player()
    for body, code in [
        ({"kind": "name"}, "bad_request"),
        ({"kind": "name", "player": "a\0"}, "bad_request"),
        ({"kind": "name", "player": "nobody"}, "unknown_player"),
        ({"kind": "name", "player": ana.id}, "own_report"),
        ({"kind": "club", "club": "none"}, "unknown_club"),
        ({"kind": "tournament", "tournament": "none"}, "unknown_tournament"),
        ({"kind": "chat", "player": "ben", "table": "t"}, "bad_request"),
        ({"kind": "name", "player": "ben", "note": "x" * 501}, "bad_note"),
    ]:
        assert ana.refusal("POST", REPORTS, **body)[1] == code, body


def test_an_operator_does_not_learn_who_reported_them(olga, new_player):
    do(new_player("Whistler"), "POST", REPORTS, kind="name", player=olga.id, note="I am Whistler")
    assert ("This is about you" in queue(olga), "Whistler" in queue(olga)) == (True, False)


def test_export_and_deletion_cover_each_person_s_part(server, olga, new_player):
    ana, ben, cat = new_player("Ana"), new_player("Ben"), new_player("Cat")
    table, lines = chat((ana, "ana said"), (ben, "ben said"), (cat, "cat said"))
    do(ana, "POST", REPORTS, **about(table, lines[1]), note="her note")
    hers, his = (player.call("GET", "/api/me/export")["reports"] for player in (ana, ben))
    assert [sent["note"] for sent in hers["sent"]] == ["her note"]
    assert his == {"sent": [], "names": [], "chat": [{"at": lines[1]["at"], "text": "ben said"}]}

    for player, words in [(cat, ["cat said"]), (ana, ["ana said", "her note"])]:
        do(player, "POST", "/api/me/delete")
        assert "ben said" in queue(olga)
        assert not [each for each in words if each in repr(contents(str(server.database)))]
    do(ben, "POST", "/api/me/delete")
    assert "ben said" not in repr(contents(str(server.database)))


@pytest.mark.settings(rate_limits=True)
def test_a_flood_is_limited_and_a_ban_clears_it(controlled_server):
    url, olga = controlled_server.url, new_operator(controlled_server)
    pest, ana = Player(url), Player(url)
    for _ in range(20):
        do(pest, "POST", REPORTS, kind="name", player=ana.id)
    assert pest.refusal("POST", REPORTS, kind="name", player=ana.id) == (429, "rate_limited")
    assert queue(olga).count("Reported name") == 1
    do(olga, "PUT", f"/api/admin/players/{pest.id}/ban")
    assert "No report is waiting" in queue(olga)
