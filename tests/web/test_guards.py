import hashlib

import pytest
from websockets.exceptions import InvalidStatus

from support.clients import Player, Socket, eventually, http_client, refused
from support.forked import ForkedServer


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """Small limits, behind a trusted proxy on loopback."""
    limits = {
        "rate_limits": True,
        "trusted_proxies": "127.0.0.1",
        "guest_rate": "8/hour",
        "move_rate": "10/hour",
        "chat_rate": "2/hour",
        "code_rate": "2/hour",
        "tables_per_player": 2,
        "sockets_per_player": 2,
    }
    with ForkedServer(tmp_path_factory.mktemp("strict"), **limits) as server:
        yield server


def test_guests_are_limited_by_the_address_that_a_trusted_proxy_gives(strict):
    def arrive(address):
        return http_client(strict.url).post("/api/guests", headers={"X-Forwarded-For": address})

    assert [arrive("127.0.0.2").status_code for _ in range(8)] == [200] * 8
    assert refused(arrive("127.0.0.2")) == (429, "rate_limited")
    assert arrive("127.0.0.3").status_code == 200


def test_forwarded_headers_count_only_from_a_trusted_proxy(server, strict):
    def cookie(url):
        answer = http_client(url).post("/api/guests", headers={"X-Forwarded-Proto": "https"})
        return answer.headers["set-cookie"].lower()

    assert "; secure" in cookie(strict.url)
    assert "; secure" not in cookie(server.url)
    assert "httponly" in cookie(server.url)


def test_moves_are_limited(strict):
    player = Player(strict.url)
    path = f"/api/tables/{player.open(bots=3)}/moves"
    codes = [player.refusal("POST", path, deal=1, trick=0, cards=[])[1] for _ in range(11)]
    assert codes == ["pass_three_cards"] * 10 + ["rate_limited"]


def test_chat_is_limited(strict):
    player = Player(strict.url)
    with player.socket(player.open()) as socket:
        socket.receive()
        for _ in range(3):
            socket.send(type="chat", phrase="hello")
        assert [socket.receive().get("code") for _ in range(3)] == [None, None, "rate_limited"]


def test_guessing_codes_is_limited(strict):
    http = http_client(strict.url)
    assert [refused(http.get("/api/codes/AAAAAA"))[0] for _ in range(3)] == [404, 404, 429]


def test_tables_and_sockets_are_limited_and_freed_again(strict):
    player = Player(strict.url)
    first, second = player.open(), player.open()
    assert player.refusal("POST", "/api/tables") == (409, "too_many_tables")
    player.call("DELETE", f"/api/tables/{second}/seats/0")
    assert player.open()

    def connect():
        with player.socket(first) as socket:
            return socket.receive()

    with player.socket(first) as one, player.socket(first) as two:
        assert one.receive() == two.receive()
        assert connect()["code"] == "too_many_sockets"
    assert eventually(lambda: connect()["type"] == "state")


@pytest.mark.parametrize(
    "foreign",
    [{"Origin": "http://localhost:1"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}],
)
def test_another_site_cannot_use_the_cookie(server, foreign):
    browser = http_client(server.url, headers={"Origin": server.url})
    cookie = {"Cookie": f"hearts_token={browser.post('/api/guests').json()['token']}"}
    table = browser.post("/api/tables").json()["id"]
    with Socket(server.url, table, {**cookie, "Origin": server.url}) as socket:
        assert socket.receive()["seat"] == 0

    answer = http_client(server.url).post("/api/tables", headers=cookie | foreign)
    assert refused(answer) == (403, "bad_origin")
    with pytest.raises(InvalidStatus, match="403"), Socket(server.url, table, cookie | foreign):
        pass


@pytest.mark.parametrize("path", ["/", "/nothing", "/api/me"])
def test_every_answer_has_a_strict_policy(server, path):
    policy = http_client(server.url).get(path).headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_a_token_is_stored_hashed_and_never_logged(server, new_player):
    player = new_player()
    with player.socket(player.open()) as socket:
        socket.receive()
    files = b"".join(
        path.read_bytes() for path in server.database.parent.iterdir() if path.is_file()
    )
    assert player.token.encode() not in files
    assert hashlib.sha256(player.token.encode()).hexdigest().encode() in files


@pytest.mark.parametrize("path", ["/", "/healthz"])
def test_an_uptime_monitor_may_ask_for_headers_only(server, path):
    answer = http_client(server.url).head(path)
    assert (answer.status_code, answer.content) == (200, b"")


def test_a_table_s_page_renews_a_cookie_that_works_and_no_other(server, new_player):
    player = new_player()
    path = f"/tables/{player.open()}"
    for token, renewed in ((player.token, True), ("revoked", False)):
        answer = http_client(server.url).get(path, headers={"Cookie": f"hearts_token={token}"})
        cookie = answer.headers.get("set-cookie", "")
        assert (f"={token}; HttpOnly; Max-Age=34560000" in cookie) is renewed
    assert "set-cookie" not in player.http.get(path).headers
