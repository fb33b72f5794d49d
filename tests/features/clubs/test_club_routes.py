"""Clubs through a real server."""

import csv
import io
import re

import pytest

from hearts.features.clubs.members import MAX_CLUBS
from support.clients import http_client, play, refused
from support.stored import sql

ONE_DEAL = {"target": 1, "jack_of_diamonds": True}


class Club:
    def __init__(self, organiser, *members, **options):
        made = organiser.call("POST", "/api/clubs", **{"name": "Los Pérez", **options})
        self.id, self.url, self.invite, self.link = map(made.get, ("id", "url", "invite", "link"))
        self.api, self.organiser = f"/api/clubs/{self.id}", organiser
        for member in members:
            member.call("POST", f"{self.api}/members", invite=self.invite)

    def shown(self):
        return self.organiser.call("GET", self.api)

    def roles(self):
        return {member["name"]: member["role"] for member in self.shown()["members"]}


@pytest.fixture
def people(new_player):
    return [new_player(name) for name in ("Ana", "Ben", "=1+1")]


def test_a_link_shows_the_name_and_joins_nobody_until_they_ask(server, people):
    ana, ben, _ = people
    club = Club(ana, name="  <b>Los</b>\u200b  Pérez ")
    with http_client(server.url) as preview:
        page = preview.get(club.link)
        assert 'og:title" content="&lt;b&gt;Los&lt;/b&gt; Pérez' in page.text
        assert ("Ana" in page.text, "set-cookie" in page.headers) == (False, False)
        for path in (club.url, f"{club.url}?invite={'a' * 16}"):
            page = preview.get(path)
            assert (page.status_code, "Pérez" in page.text) == (403, False)
        assert club.id not in preview.get("/clubs").text + preview.get("/api/clubs").text
        assert refused(preview.get(club.api)) == (401, "unauthorized")
    assert ben.http.get(club.link).status_code == 200
    assert club.roles() == {"Ana": "organiser"}
    for path in ("", "/games", "/qr.svg", "/standings.csv", f"/members/{ana.id}/record"):
        assert ben.refusal("GET", club.api + path) == (403, "not_member")
    assert ben.http.get(f"{club.url}/parts").status_code == 403
    assert ben.refusal("POST", f"{club.api}/tables") == (403, "not_member")
    assert ben.refusal("POST", f"{club.api}/members") == (403, "bad_invite")

    for pasted in (f" {server.url}{club.link.upper()}).", club.invite):
        ben.call("POST", f"{club.api}/members", invite=pasted)
    assert club.roles() == {"Ana": "organiser", "Ben": "member"}
    assert club.url in ben.http.get("/").text
    assert ben.http.get(f"{club.api}/qr.svg").headers["content-type"] == "image/svg+xml"


def test_only_organisers_organise(people):
    ana, ben, cai = people
    club = Club(ana, ben)
    for method, path, body in [
        ("PATCH", "", {"listed": True}),
        ("DELETE", "", {}),
        ("POST", "/invite", {}),
        ("POST", "/seasons", {}),
        ("PATCH", f"/members/{ben.id}", {"role": "organiser"}),
        ("DELETE", f"/members/{ana.id}", {}),
        ("DELETE", f"/removed/{cai.id}", {}),
    ]:
        assert ben.refusal(method, club.api + path, **body) == (403, "not_club_organiser")
    members = f"{club.api}/members"
    assert ana.refusal("DELETE", f"{members}/{cai.id}") == (404, "unknown_member")

    invite = ana.call("POST", f"{club.api}/invite")["invite"]
    assert cai.refusal("POST", members, invite=club.invite) == (403, "bad_invite")
    cai.call("POST", members, invite=invite)
    assert ana.http.patch(f"{members}/{ben.id}", json={"role": "organiser"}).status_code == 204
    assert ben.http.delete(f"{members}/{cai.id}").status_code == 204
    assert cai.http.delete(f"{members}/{cai.id}").status_code == 204
    assert cai.refusal("POST", members, invite=invite) == (403, "removed_from_club")

    ben.call("PATCH", club.api, listed=True, name="Abierto")
    assert {"id": club.id, "url": club.url, "name": "Abierto", "members": 2} in cai.call(
        "GET", "/api/clubs"
    )["listed"]
    assert cai.refusal("POST", members) == (403, "removed_from_club")
    assert ben.http.delete(f"{club.api}/removed/{cai.id}").status_code == 204
    cai.call("POST", members)
    assert club.roles() == {"Ana": "organiser", "Ben": "organiser", "=1+1": "member"}
    assert ben.http.delete(club.api).status_code == 204
    assert ana.refusal("GET", club.api) == (404, "unknown_club")


def test_limits_are_refused_with_their_numbers(new_player):
    ana, ben = new_player(), new_player()
    for name in ("", " \u200b", "x" * 41, "a\x00b"):
        answer = ana.http.post("/api/clubs", json={"name": name}).json()
        assert (answer["code"], answer["limit"]) == ("bad_club_name", 40)
    odd = {"players": 3, "partners": True}
    assert ana.refusal("POST", "/api/clubs", name="x", rules=odd) == (422, "bad_rules")
    club = [Club(ana, name="👨‍👩‍👧" * 40) for _ in range(MAX_CLUBS)][-1]
    assert ana.refusal("POST", "/api/clubs", name="x") == (409, "too_many_clubs")
    other = Club(ben)
    assert ana.refusal("POST", f"{other.api}/members", invite=other.invite)[1] == "too_many_clubs"
    assert ana.refusal("GET", f"{club.api}?season=2") == (422, "bad_request")
    assert ana.refusal("POST", f"{club.api}/tables", bots=4) == (422, "bad_request")
    assert ana.refusal("GET", "/api/clubs/%00") == (404, "unknown_club")


def test_a_muted_player_writes_no_name_for_others_to_read(server, new_player):
    ana = new_player()
    club = Club(ana)
    sql(str(server.database), "INSERT INTO mutes (player_id) VALUES (:id)", id=ana.id)
    assert ana.refusal("POST", "/api/clubs", name="x")[1] == "muted"
    assert ana.refusal("PATCH", club.api, name="x")[1] == "muted"
    assert ana.refusal("PATCH", club.api, listed=True)[1] == "muted"
    ana.call("PATCH", club.api, name="Los Pérez", rules=ONE_DEAL)


def test_a_table_and_its_rematch_use_the_rules_and_count(people):
    ana, ben, cai = people
    club = Club(ana, ben, cai, rules=ONE_DEAL)
    table = ben.call("POST", f"{club.api}/tables", bots=2, pace="instant")["id"]
    assert ONE_DEAL.items() <= ben.state(table)["options"]["rules"].items()
    [shown] = club.shown()["tables"]
    assert (shown["id"], shown["free_seats"], shown["players"]) == (table, 1, [ben.id])
    cai.sit(table)
    games = [play(table, ben, cai)["totals"]]
    assert ana.refusal("POST", f"/api/tables/{table}/club") == (403, "not_seated")
    [rematch] = {each.call("POST", f"/api/tables/{table}/rematch")["id"] for each in (ben, cai)}
    games.append(play(rematch, ben, cai)["totals"])
    elsewhere = ben.open(bots=2, rules=ONE_DEAL)
    cai.sit(elsewhere)
    play(elsewhere, ben, cai)

    won = sum(100 * (own < other) + 50 * (own == other) for own, other, *_ in games)
    bens = (won + 3 * 50) // 5
    shown = club.shown()
    assert shown["tables"] == []
    assert {line["id"]: (line["score"], line["games"]) for line in shown["standings"]} == {
        ben.id: (bens, 2),
        cai.id: (100 - bens, 2),
    }
    past = ana.call("GET", f"{club.api}/games")["games"]
    assert {game["id"] for game in past} == {table, rematch}
    [record] = ana.call("GET", f"{club.api}/members/{ben.id}/record")["opponents"]
    assert 100 * record["ahead"] + 50 * record["tied"] == won
    exported = ben.call("GET", "/api/me/export")["clubs"]
    assert [each["name"] for each in exported["memberships"]] == ["Los Pérez"]
    assert sum(each["score"] for each in exported["results"]) == won

    file = ana.http.get(f"{club.api}/standings.csv?lang=es")
    assert 'filename="Los-Perez-Temporada-1.csv"' in file.headers["content-disposition"]
    headings, *rows = csv.reader(io.StringIO(file.content.decode("utf-8-sig")), delimiter=";")
    assert headings[:3] == ["Puesto", "Jugador", "Promedio"]
    assert {row[1]: row[2] for row in rows} == {"Ben": f"{bens},0", "'=1+1": f"{100 - bens},0"}
    assert ana.call("POST", f"{club.api}/seasons")["standings"] == []
    assert ana.call("GET", f"{club.api}?season=1")["standings"] == shown["standings"]


def test_those_who_were_just_heard_from_are_here(people, clock):
    ana, ben, cai = people
    club = Club(ana, ben, cai)
    table = cai.call("POST", f"{club.api}/tables")["id"]

    def here():
        return {member["id"] for member in club.shown()["members"] if member["here"]}

    clock.advance(61)
    assert here() == {ana.id}
    revision = re.search(r'data-revision="(\w+)"', ben.http.get(club.url).text)[1]
    cai.state(table)
    assert here() == {ana.id, ben.id, cai.id}
    polled = f"{club.url}/parts?revision={revision}"
    assert set(ben.call("GET", polled)["parts"]) == {"now", "sections"}
    cai.call("PATCH", "/api/me", name="Caín")
    assert "Caín" in ben.call("GET", polled)["parts"]["members"]


def test_friends_become_a_club_at_one_tap(people):
    ana, ben, cai = people
    table = ana.open(bots=2, rules=ONE_DEAL)
    route = f"/api/tables/{table}/club"
    ben.sit(table)
    assert ana.refusal("POST", route) == (409, "not_over")
    play(table, ana, ben)
    made = ana.call("POST", route)
    assert (made["name"], ben.call("GET", route)["member"]) == ("Ana's club", True)
    assert cai.call("GET", route) == {"club": None, "member": False, "may_join": False}
    assert ben.call("POST", route) == made
    shown = ben.call("GET", f"/api/clubs/{made['id']}")
    assert (len(shown["members"]), len(shown["standings"])) == (2, 2)
    assert shown["rules"]["jack_of_diamonds"]


def test_a_guest_who_logs_in_stays_in_their_clubs(new_player):
    ana, phone = new_player("Ana"), new_player("Phone")
    login = {"username": "ana.clubs", "password": "a long password"}
    ana.call("POST", "/api/account", **login)
    made, both = Club(phone), Club(phone, ana)
    phone.call("POST", "/api/login", **login)
    for club in (made, both):
        club.organiser = ana
        assert club.roles() == {"Ana": "organiser"}


def test_a_long_list_of_members_says_that_there_are_more(new_player):
    club = Club(new_player(), *(new_player() for _ in range(24)))
    short, whole = (club.organiser.http.get(club.url + each).text for each in ("", "?all=1"))
    assert (short.count("data-member="), whole.count("data-member=")) == (24, 25)
    assert ("Show everyone" in short, "Show everyone" in whole) == (True, False)
