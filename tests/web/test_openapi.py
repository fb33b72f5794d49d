"""schemathesis against the server's own OpenAPI description."""

import subprocess
import sys

from support.clients import Player, play
from support.forked import ForkedServer

# Made-up ids never find a table, so most calls are given a real one.
CONFIG = """
[dictionaries.tables]
values = {tables}

[parameters]
"path.id" = {{ dictionary = "tables", probability = 0.8 }}
"""
# These can end the caller's token, after which every other route would only answer 401.
ACCOUNT_ROUTES = "^/api/(account|login|logout|recover|me/delete)"


def fuzz(server, player, folder, *selection):
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {player.token}", "--checks", checks),
        *("--phases", "fuzzing", "--max-examples", "12", "--seed", "1"),
        # The first hint waits for the bots to be compiled.
        *("--generation-database", "none", "--request-timeout", "180", *selection),
    ]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    print(run.stdout)
    assert run.returncode == 0, run.stderr


def test_no_described_call_causes_a_server_error_or_drops_a_table(tmp_path):
    with ForkedServer(tmp_path) as server:
        fuzzer, bystander = Player(server.url), Player(server.url)
        tables = [fuzzer.open(), fuzzer.open(bots=3), fuzzer.open(bots=3, rules={"target": 1})]
        play(tables[2], fuzzer)
        theirs = bystander.open(bots=3, rules={"target": 1})
        (tmp_path / "schemathesis.toml").write_text(CONFIG.format(tables=[*tables, theirs]))
        fuzz(server, fuzzer, tmp_path, "--exclude-path-regex", ACCOUNT_ROUTES)
        assert fuzzer.call("GET", "/api/me")["id"] == fuzzer.id
        fuzz(server, fuzzer, tmp_path, "--include-path-regex", ACCOUNT_ROUTES)
        assert play(theirs, bystander)["phase"] == "over"
