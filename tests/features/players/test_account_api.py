import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.bank import Bank
from support.clients import Player, http_client, refused
from support.forked import ForkedServer

PASSWORD = "correct horse"


@pytest.fixture
def member(new_player):
    ana = new_player("Ana")
    ana.login = {"username": f"Ana.{secrets.token_hex(4)}", "password": PASSWORD}
    ana.code = ana.call("POST", "/api/account", **ana.login)["recovery_code"]
    return ana


@pytest.fixture
def device(server):
    with http_client(server.url) as client:
        yield client


def test_an_account_keeps_the_guest_s_chips_and_games_on_any_device(server, new_player, device):
    ana = new_player()
    with Bank(server.database) as bank:
        table = bank.lose(ana.id, 50).id
    ana.call("POST", "/api/account", username="Marisol", password=PASSWORD)
    device.post("/api/login", json={"username": " marisol ", "password": PASSWORD})
    me = device.get("/api/me").json()
    assert [me[key] for key in ("id", "name", "username", "chips")] == [
        ana.id,
        "Marisol",
        "Marisol",
        850,
    ]
    assert [game["table"] for game in device.get("/api/me/games").json()["games"]] == [table]

    cookie = dict(device.cookies)
    assert device.post("/api/logout").status_code == 204
    assert not device.cookies
    assert http_client(server.url, cookies=cookie).get("/api/me").status_code == 401
    assert ana.call("GET", "/api/me")["id"] == ana.id


def test_sign_up_refusals(member, new_player):
    ben = new_player()

    def refusal(who, username, password=PASSWORD):
        return who.refusal("POST", "/api/account", username=username, password=password)[1]

    assert refusal(ben, member.login["username"].upper()) == "username_taken"
    assert refusal(ben, "a b") == "bad_username"
    for password in ("short", "x" * 201, "BENJAMIN"):
        assert refusal(ben, "benjamin", password) == "bad_password"
    assert refusal(member, "second") == "has_account"
    assert member.call("GET", "/api/me")["name"] == "Ana"
    assert ben.refusal("POST", "/api/logout") == (409, "no_account")


def test_a_wrong_password_and_an_unknown_name_get_one_answer(member, device):
    for wrong in ({"password": "incorrect horse"}, {"username": "no\0body"}):
        assert refused(device.post("/api/login", json=member.login | wrong)) == (403, "wrong_login")
    assert not device.cookies


def test_a_log_in_asks_before_it_replaces_a_guest_who_has_games(member, new_player):
    guest = new_player()
    assert guest.call("POST", "/api/login", **member.login)["id"] == member.id
    guest.open(bots=3)
    assert guest.refusal("POST", "/api/login", **member.login) == (409, "guest_has_games")
    recovery = member.login | {"recovery_code": member.code}
    assert guest.refusal("POST", "/api/recover", **recovery) == (409, "guest_has_games")
    assert guest.call("POST", "/api/recover", **recovery, replace_guest=True)["id"] == member.id


def test_a_recovery_code_works_once_and_logs_everyone_else_out(member, device):
    login = member.login | {"password": "a new password"}
    recovery = login | {"recovery_code": member.code.lower().replace("-", " ")}
    weak = device.post("/api/recover", json=recovery | {"password": "weak"})
    assert refused(weak) == (422, "bad_password")
    assert device.post("/api/recover", json=recovery).json()["recovery_code"] != member.code
    assert device.get("/api/me").json()["id"] == member.id
    assert member.refusal("GET", "/api/me") == (401, "unauthorized")
    assert refused(device.post("/api/recover", json=recovery)) == (403, "wrong_recovery_code")
    assert device.post("/api/login", json=login).status_code == 200


def test_a_new_recovery_code_replaces_the_old(member, device):
    path = "/api/account/recovery-code"
    assert member.refusal("POST", path, password="a guess") == (403, "wrong_password")
    renewed = member.call("POST", path, password=PASSWORD)
    old = device.post("/api/recover", json=member.login | {"recovery_code": member.code})
    assert refused(old) == (403, "wrong_recovery_code")
    assert device.post("/api/recover", json=member.login | renewed).status_code == 200


def test_changing_the_password_logs_other_devices_out(member, device):
    device.post("/api/login", json=member.login)
    path, new = "/api/account/password", {"new_password": "a new password"}
    assert member.refusal("POST", path, password="a guess", **new) == (403, "wrong_password")
    assert member.http.post(path, json={"password": PASSWORD, **new}).status_code == 204
    assert (device.get("/api/me").status_code, member.http.get("/api/me").status_code) == (401, 200)
    assert refused(device.post("/api/login", json=member.login)) == (403, "wrong_login")


def test_the_export_has_everything_but_secrets_and_neither_has_the_database(server, member):
    with Bank(server.database) as bank:
        table = bank.lose(member.id, 10).id
    response = member.http.get("/api/me/export")
    data = response.json()
    assert "attachment" in response.headers["content-disposition"]
    assert data["player"]["username"] == member.login["username"]
    assert [game["table"] for game in data["games"]] == [table]
    assert sum(line["chips"] for line in data["entries"]) == data["player"]["chips"] == 970
    assert "argon2" not in response.text
    files = b"".join(file.read_bytes() for file in server.database.parent.glob("hearts.db*"))
    for secret in (PASSWORD, member.code, member.token):
        assert secret.encode() not in files + response.content


def test_deleting_an_account_leaves_its_tables_playing(member, new_player, device):
    ben, staked = new_player(), member.open(stake=10)
    table = ben.open(bots=2)
    member.sit(table)
    assert member.refusal("POST", "/api/me/delete") == (403, "wrong_password")
    assert member.refusal("POST", "/api/me/delete", password=PASSWORD) == (409, "chips_at_stake")
    assert not ben.state(table)["seats"][1]["left"]
    member.call("DELETE", f"/api/tables/{staked}/seats/0")

    assert member.http.post("/api/me/delete", json={"password": PASSWORD}).status_code == 204
    assert member.refusal("GET", "/api/me") == (401, "unauthorized")
    assert refused(device.post("/api/login", json=member.login)) == (403, "wrong_login")
    seat = ben.state(table)["seats"][1]
    assert (seat["name"], seat["left"]) == ("Anon", True)
    assert ben.wait_for(table, lambda state: state["choosing"] == [0])
    assert ben.http.post("/api/me/delete").status_code == 204


def test_guesses_are_limited_for_each_account_and_each_address(tmp_path):
    rates = {"login_rate": "2/hour", "login_total_rate": "6/hour"}
    with ForkedServer(tmp_path, rate_limits=True, **rates) as server:
        ana = Player(server.url)

        def guess(username):
            return ana.refusal("POST", "/api/login", username=username, password=PASSWORD)

        wrong, limited = (403, "wrong_login"), (429, "too_many_attempts")
        assert [guess(name) for name in ("ana", "ANA", " Ana")] == [wrong, wrong, limited]
        assert [guess(f"name{n}") for n in range(4)] == [wrong] * 3 + [limited]


@pytest.mark.settings(rate_limits=True, login_rate="3/hour", login_total_rate="5/hour")
def test_right_passwords_neither_use_up_guesses_nor_win_any_back(controlled_server):
    ana = Player(controlled_server.url)
    for too_short in "abcdef":
        ana.refusal("POST", "/api/account", username="ana", password=too_short)
    ana.call("POST", "/api/account", username="ana", password=PASSWORD)

    def attempt(password):
        answer = ana.http.post("/api/login", json={"username": "ana", "password": password})
        return answer.json().get("code")

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(attempt, [PASSWORD] * 6)) == {None}
        assert [attempt("a guess"), attempt(PASSWORD)] == ["wrong_login", None]
        at_once = sorted(pool.map(attempt, ["a guess"] * 8))
    assert at_once == ["too_many_attempts"] * 6 + ["wrong_login"] * 2
    assert attempt(PASSWORD) == "too_many_attempts"
