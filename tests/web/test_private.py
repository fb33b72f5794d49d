"""A private site."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from hearts.lab.client.connection import SiteError
from hearts.lab.client.sitting import play_at_table
from support.clients import Player, Socket, eventually, http_client, refused
from support.controlled import ControlledServer
from support.operating import PASSWORD, command, do, every_route, later, new_operator, words_on

BAD_INVITATION = (403, "bad_invitation")
# Written out, so that a path is never opened by accident.
OPEN = {
    *("/healthz", "/healthz/proxy", "/livez", "/metrics", "/static/{version}/{name:path}"),
    *("/favicon.ico", "/manifest.webmanifest", "/offline", "/robots.txt", "/sw.js"),
    *("/invitation", "/account", "/api/login", "/api/recover"),
    *("/login", "/api/login-links/check", "/api/login-links/use"),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ControlledServer(tmp_path_factory.mktemp("server"), private=True) as running:
        yield running


@pytest.fixture(scope="module")
def olga(server):
    assert "hearts invite" in server.output
    return new_operator(server, "Olga", invitation=command(server, "invite"))


@pytest.fixture
def outsider(server):
    with http_client(server.url) as http:
        yield http


def invite(operator, **limits):
    return operator.call("POST", "/api/admin/invitations", **limits)


def come(server, invitation):
    with http_client(server.url) as http:
        return http.post("/api/guests", json={"invitation": invitation})


def test_every_route_is_closed_to_an_outsider(server, olga, outsider):
    table = olga.open()
    do(olga, "PUT", "/api/admin/notice", text="Olga's party")
    routes = [*every_route(), ("GET", "/openapi.json"), ("GET", "/nothing/here")]
    assert {("WS", "/api/tables/{table_id}/socket"), ("GET", "/api/tables/{id}")} < set(routes)
    for method, path in (route for route in routes if route[0] != "WS"):
        answer = outsider.request(method, re.sub("{.+?}", table, path))
        assert "Olga" not in answer.text, path
        if path in OPEN:
            assert answer.status_code != 403, path
        elif path.startswith("/api/") or method != "GET":
            assert refused(answer) == (403, "invitation_needed"), path
        else:
            assert (answer.status_code, "A private site" in answer.text) == (403, True), path
    assert outsider.head(f"/tables/{table}").status_code == 403
    assert outsider.get("/static/%2e%2e/rules").status_code == 404
    assert outsider.get("/robots.txt").text == "User-agent: *\nDisallow: /\n"
    assert "Olga's party" in words_on(olga.http.get("/rules"))

    with Socket(server.url, table) as socket:
        assert socket.receive()["code"] == "invitation_needed"
        with pytest.raises(ConnectionClosed, match="4403"):
            socket.receive()
    with olga.socket(table) as socket:
        assert socket.receive()["seat"] == 0


def test_a_player_gets_in_on_any_device_but_cannot_bring_others(server, olga, outsider):
    assert olga.refusal("POST", "/api/guests") == (403, "invitation_needed")
    outsider.post("/api/login", json={"username": olga.username, "password": PASSWORD})
    assert outsider.get("/").status_code == 200
    outsider.cookies.clear()
    guest = Player(server.url, invitation=invite(olga)["url"])
    outsider.post(
        "/api/login-links/use", json={"link": guest.call("POST", "/api/login-links")["url"]}
    )
    assert outsider.get("/").status_code == 200
    do(olga, "PUT", f"/api/admin/players/{guest.id}/ban")
    assert outsider.get("/").status_code == 403


def test_a_device_that_was_logged_out_is_offered_its_account_first(server, outsider):
    for path in ("/", "/invitation"):
        assert "logged out" not in outsider.get(path).text
        with http_client(server.url, cookies={"hearts_token": "revoked"}) as old_phone:
            assert "This device was logged out" in old_phone.get(path).text


def test_an_invitation_ends_by_number_time_or_revocation(server, olga, outsider):
    once, short, revoked = invite(olga, uses=1, note="For Ana"), invite(olga, days=1), invite(olga)
    assert outsider.get(once["url"]).status_code == 200
    long_name = {"invitation": once["url"], "name": "x" * 21}
    assert refused(outsider.post("/api/guests", json=long_name)) == (422, "bad_name")
    guests = [
        Player(server.url, invitation=f"“{each['url']}”\n") for each in (once, short, revoked)
    ]
    assert "Invitation For Ana" in words_on(olga.http.get(f"/admin/players/{guests[0].id}"))
    assert short["url"].partition("#")[2] in olga.http.get("/admin/invitations").text
    do(olga, "DELETE", f"/api/admin/invitations/{revoked['id']}")
    later(server, 24 * 3600)
    for link in (once["url"], short["url"], revoked["url"], invite(olga)["url"][:-1], "\0"):
        assert refused(come(server, link)) == BAD_INVITATION
    assert [guest.http.get("/").status_code for guest in guests] == [200] * 3


def test_a_program_gets_in_with_an_invitation(server, olga):
    table = olga.open(bots=2)
    link = f"{server.url}/tables/{table}"
    with pytest.raises(SiteError, match="--invitation"):
        play_at_table("random", link, print)

    def stop_once_seated(_news):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play_at_table("random", link, stop_once_seated, invitation=invite(olga)["url"])
    assert eventually(lambda: olga.state(table)["seats"][1])["program"]


def test_those_who_were_there_before_the_site_closed_stay(controlled_server):
    early = Player(controlled_server.url)
    controlled_server.stop()
    controlled_server.settings["private"] = True
    controlled_server.start()
    assert early.call("GET", "/api/me")["id"] == early.id
    assert refused(come(controlled_server, None)) == (403, "invitation_needed")

    command(controlled_server, "invite")
    assert "add --private" not in controlled_server.output
    controlled_server.stop()
    controlled_server.settings["private"] = False
    controlled_server.start()
    assert "To keep the site private, add --private" in controlled_server.output
