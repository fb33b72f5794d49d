import os
import subprocess
import sys

import pytest

from hearts.web.addresses import network_hosts


def failure(*flags, **env):
    command = [sys.executable, "-m", "hearts", "serve", *map(str, flags)]
    run = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, timeout=90)
    assert run.returncode == 1
    assert "Traceback" not in run.stderr
    return run.stderr


def test_it_listens_on_loopback_and_says_how_to_let_others_in(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert "--host 0.0.0.0" in server.output


def test_others_are_given_addresses_that_they_can_open():
    assert network_hosts("127.0.0.1") == network_hosts("localhost") == []
    assert network_hosts("hearts.example") == ["hearts.example"]
    assert not [host for host in network_hosts("0.0.0.0") if host.startswith(("127.", "0."))]


def test_a_port_in_use_is_named(server, tmp_path):
    port = server.settings["port"]
    assert f"port {port} is already in use" in failure("--port", port, "--database", tmp_path / "a")


@pytest.mark.parametrize("name", ["notes.txt", "notes.txt/hearts.db"])
def test_a_database_that_cannot_be_opened_is_named_and_left_alone(tmp_path, name):
    notes = tmp_path / "notes.txt"
    notes.write_text("These are not games. " * 100)
    message = failure("--port", 0, "--database", f"sqlite:///{tmp_path / name}")
    assert "cannot open" in message
    assert name in message
    assert notes.read_text() == "These are not games. " * 100


def test_a_bad_setting_is_named():
    assert "HEARTS_PORT" in failure(HEARTS_PORT="eighty")
