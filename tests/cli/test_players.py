"""`hearts audit`, `rename` and `ban`."""

from typer.testing import CliRunner

from hearts.cli.app import app
from support.bank import Bank
from support.clients import http_client, refused


def hearts(database, *words):
    arguments = [*words, "--database", str(database)]
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    return result.exit_code, result.output


def test_the_audit_fails_on_one_altered_entry(tmp_path):
    database = tmp_path / "hearts.db"
    with Bank(database) as bank:
        table = bank.lose(bank.guest(), 10).id
        status, output = hearts(database, "audit")
        assert (status, "House: +30" in output) == (0, True)
        altering = f"UPDATE ledger SET amount = 31 WHERE id = 'result:{table}:house'"
        bank.sql("DROP TRIGGER ledger_no_update", altering)
    status, output = hearts(database, "audit")
    assert status == 1
    assert f"entry result:{table}:house has amount 31, which should be 30" in output


def test_a_mistyped_path_does_not_pass_the_audit(tmp_path):
    assert hearts(tmp_path / "typo.db", "audit")[0] == 1
    assert not list(tmp_path.iterdir())


def test_a_player_is_renamed_by_name_or_address(server, new_player):
    ana = new_player("Rude Name")
    assert hearts(server.database, "rename", "Rude Name", " Kind  Name ")[0] == 0
    assert ana.call("GET", "/api/me")["name"] == "Kind Name"
    hearts(server.database, "rename", f"{server.url}/players/{ana.id}?section=bots", "Ana")
    assert ana.call("GET", "/api/me")["name"] == "Ana"
    assert "1 to 20 characters" in hearts(server.database, "rename", ana.id, "x" * 21)[1]


def test_an_unclear_player_is_never_guessed(server, new_player):
    twins = new_player("Twin"), new_player("Twin")
    status, output = hearts(server.database, "ban", "Twin")
    assert status == 1
    assert all(twin.id in output and twin.call("GET", "/api/me") for twin in twins)
    for nobody in ("nobody at all", "", "a\0b", "http://[/players/"):
        assert hearts(server.database, "ban", nobody)[0] == 1


def test_a_ban_stops_the_token_log_in_and_profile_until_it_is_lifted(server, new_player):
    ana, visitor = new_player("Ana"), http_client(server.url)
    login = {"username": "troll", "password": "long enough"}
    code = ana.call("POST", "/api/account", **login)["recovery_code"]
    ana.open(stake=10)
    assert hearts(server.database, "ban", "TROLL")[0] == 0
    assert ana.refusal("GET", "/api/me") == (401, "unauthorized")
    assert refused(visitor.post("/api/login", json=login)) == (403, "banned")
    recovery = login | {"recovery_code": code}
    assert refused(visitor.post("/api/recover", json=recovery)) == (403, "banned")
    assert visitor.get(f"/players/{ana.id}").status_code == 404

    assert "may play again" in hearts(server.database, "ban", "--undo", ana.id)[1]
    assert ana.call("GET", "/api/me")["reserved"] == 30
    assert visitor.post("/api/login", json=login).status_code == 200
