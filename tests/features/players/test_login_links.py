"""Links that log a device in: a player's own, and an operator's."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import segno

from support.clients import http_client, refused
from support.controlled import ControlledServer
from support.operating import PASSWORD, command, do, later, new_operator, with_account, words_on
from support.stored import contents

LINKS = "/api/login-links"
BAD_LINK = (403, "bad_link")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ControlledServer(tmp_path_factory.mktemp("server"), log_level="info") as running:
        yield running


@pytest.fixture(scope="module")
def olga(server):
    return new_operator(server)


@pytest.fixture
def use(server):
    def use_on_a_new_device(link, **body):
        with http_client(server.url) as device:
            return device.post(f"{LINKS}/use", json={"link": link, **body})

    return use_on_a_new_device


def own_link(player):
    return player.call("POST", LINKS)["url"]


def link_for(operator, player):
    return operator.call("POST", f"/api/admin/players/{player.id}/login-link")["url"]


def home_page(server, token):
    with http_client(server.url, cookies={"hearts_token": token}) as browser:
        return words_on(browser.get("/"))


def test_a_link_works_once_survives_previews_and_is_kept_nowhere(server, new_player, use):
    ana = new_player("Ana")
    made = ana.call("POST", LINKS)
    link, secret = made["url"], made["url"].partition("#")[2]
    drawn = segno.make_qr(link, mask=2).matrix
    assert [[int(cell) for cell in row] for row in made["qr"]] == [list(row) for row in drawn]
    with http_client(server.url) as previewer:
        for address in (link, link.replace("#", "%23"), link.replace("#", "?")):
            for method in ("GET", "HEAD"):
                preview = previewer.request(method, address)
                assert ("Ana" in preview.text, dict(preview.cookies)) == (False, {})
        assert previewer.post(f"{LINKS}/check", json={"link": link}).json()["name"] == "Ana"

    with ThreadPoolExecutor(4) as devices:
        answers = list(devices.map(use, [f" Open this: {link.upper()}.\n"] * 4))
    (entered,) = [answer for answer in answers if answer.status_code == 200]
    assert (entered.json()["id"], entered.cookies["hearts_token"]) == (
        ana.id,
        entered.json()["token"],
    )
    assert refused(use(link)) == BAD_LINK
    assert len(ana.call("GET", "/api/me/export")["logins"]) == 2
    assert len(secret) == 32
    assert secret not in server.output + repr(contents(str(server.database)))


def test_links_expire(server, olga, new_player, use, clock):
    for make, seconds in [(own_link, 300), (lambda player: link_for(olga, player), 24 * 3600)]:
        in_time, late = make(new_player()), make(new_player())
        later(server, seconds - 1)
        assert use(in_time).status_code == 200
        clock.advance(1)
        assert refused(use(late)) == BAD_LINK


def test_a_link_ends_with_a_newer_one_a_log_out_or_a_ban(server, new_player, use):
    ana, ben = with_account(new_player()), new_player()
    first, second = own_link(ana), own_link(ana)
    assert refused(use(first)) == BAD_LINK
    do(ana, "POST", "/api/logout")
    for link in (second, "", "#", "\0"):
        assert refused(use(link)) == BAD_LINK
    link = own_link(ben)
    command(server, "ban", ben.id)
    assert refused(use(link)) == (403, "banned")


def test_a_guest_logs_out_a_device_that_a_link_let_in(server, new_player, use):
    ana = new_player()
    assert "also logged in" not in words_on(ana.http.get("/account"))
    other = {"Authorization": f"Bearer {use(own_link(ana)).json()['token']}"}
    its_link = ana.http.post(LINKS, headers=other).json()["url"]
    assert "also logged in on 1 other device." in words_on(ana.http.get("/account"))
    do(ana, "POST", "/api/logout-others")
    assert refused(ana.http.post("/api/logout-others", headers=other)) == (401, "unauthorized")
    assert refused(use(its_link)) == BAD_LINK
    assert ana.call("GET", "/api/me")["id"] == ana.id


def test_a_guest_with_games_is_replaced_only_when_they_agree(new_player):
    ana, guest = new_player(), new_player()
    guest.open(bots=3)
    link = own_link(ana)
    assert guest.refusal("POST", f"{LINKS}/use", link=link) == (409, "guest_has_games")
    assert guest.call("POST", f"{LINKS}/use", link=link, replace_guest=True)["id"] == ana.id


def test_an_operator_s_link_sets_a_password_and_its_owner_is_told(
    server, olga, new_player, use, clock
):
    ana = with_account(new_player())
    link = link_for(olga, ana)
    assert "An operator made a log-in link for you" in home_page(server, ana.token)
    assert "log-in link" not in home_page(server, new_player().token)
    assert refused(use(link)) == (422, "bad_password")
    code = ana.call("POST", "/api/account/recovery-code", password=PASSWORD)["recovery_code"]
    used = use(link, password="a new password")
    token = used.json()["token"]

    # So nobody who holds the link's token can watch the owner play.
    assert ana.refusal("GET", "/api/me") == (401, "unauthorized")
    with http_client(server.url) as http:
        for password, status in [(PASSWORD, 403), ("a new password", 200)]:
            login = {"username": ana.username, "password": password}
            assert http.post("/api/login", json=login).status_code == status
        recovery = {"username": ana.username, "recovery_code": code, "password": PASSWORD}
        assert refused(http.post("/api/recover", json=recovery)) == (403, "wrong_recovery_code")
        assert "It was used" in words_on(http.get("/account"))
        assert len(http.get("/api/me/export").json()["moderation"]["login_links"]) == 1
    clock.advance_until(lambda: "logged out because a log-in link" in home_page(server, ana.token))
    assert "was used" in home_page(server, token)
    with http_client(server.url, cookies={**used.cookies, "hearts_token": token}) as its_user:
        assert "was used" not in words_on(its_user.get("/"))
    secret = link.partition("#")[2]
    assert secret not in server.output + repr(contents(str(server.database)))


def test_an_operator_s_link_shows_no_hand_in_play(olga, new_player, use):
    ana, in_game = new_player(), (409, "player_in_game")
    make, earlier = f"/api/admin/players/{ana.id}/login-link", link_for(olga, ana)
    table = olga.open(bots=2)
    seat = ana.sit(table)
    assert (olga.refusal("POST", make), refused(use(earlier))) == (in_game, in_game)
    (notice,) = ana.call("GET", f"/api/tables/{table}/messages")["messages"][-1]["notices"]
    assert notice["url"] == "/account#links"
    ana.call("DELETE", f"/api/tables/{table}/seats/{seat}")  # A bot now holds her cards.
    assert (olga.refusal("POST", make), refused(use(earlier))) == (in_game, in_game)
    olga.call("DELETE", f"/api/tables/{table}/seats/0")
    assert use(earlier).json()["id"] == ana.id
    assert ana.refusal("GET", "/api/me") == (401, "unauthorized")


def test_an_operator_s_link_ends_when_cancelled_or_when_roles_change(server, olga, new_player, use):
    ana, ben, cat = new_player(), new_player(), with_account(new_player())
    former = new_operator(server)
    links = [link_for(olga, ana), link_for(former, ben), link_for(olga, cat)]
    do(ana, "DELETE", LINKS)
    command(server, "admin", "--undo", former.id)
    command(server, "admin", cat.id)
    assert [refused(use(link, password="a new password")) for link in links] == [BAD_LINK] * 3
    assert "It was never used" in words_on(ana.http.get("/account"))
