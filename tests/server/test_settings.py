"""Settings as operators really mistype them, and as containers set them."""

import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import redis
from starlette.requests import Request
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from hearts.server.settings import mistyped_variables
from hearts.server.start import CannotStart, check_together, read_settings
from hearts.web import addresses
from support.clients import eventually, http_client
from support.forked import ForkedServer
from support.services import Valkey


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("TRUSTED_PROXIES", "127.0.0.1, 10.0.0.l", "'10.0.0.l' is neither"),
        ("TRUSTED_PROXIES", "localhost", "'localhost' is neither"),
        ("TRUSTED_PROXIES", "10.0.0.1/8", "a network like 10.0.0.0/8"),
        ("TRUSTED_PROXIES", "127.0.0.1:80", "'127.0.0.1:80' is neither"),
        ("TRUSTED_PROXIES", "*,::1", "'*' is neither"),
        ("PORT", "tcp://10.0.0.7:80", "enableServiceLinks: false"),
        ("TIME_ZONE", "Madrid", "like Europe/Madrid"),
        ("TIME_ZONE", "America/Bogotá", "like America/Bogota"),
        ("TIME_ZONE", "../../etc/passwd", "the name of a time zone"),
        ("BACKUPS_KEPT", "-1", "greater than or equal to 0"),
        ("BROKER", "redis://:hunter2/x@valkey", "%2F"),
        ("PUBLIC_URL", "ftp://ana:hunter2@example.org", "like https://example.org"),
    ],
)
def test_a_bad_value_stops_the_start_with_its_name_and_cure(monkeypatch, name, value, said):
    monkeypatch.setenv(f"HEARTS_{name}", value)
    with pytest.raises(CannotStart, match=f"HEARTS_{name}.*{re.escape(said)}") as refused:
        read_settings()
    assert "hunter2" not in str(refused.value)


def test_proxies_and_zones_are_read_as_people_write_them():
    settings = read_settings(
        trusted_proxies="127.0.0.1 10.0.0.0/8;::1,", time_zone=" america/mexico city"
    )
    assert settings.time_zone == "America/Mexico_City"
    trusted = ProxyHeadersMiddleware(None, settings.trusted_proxies).trusted_hosts
    callers = ["127.0.0.1", "::ffff:127.0.0.1", "10.2.3.4", "::ffff:10.2.3.4", "::1"]
    assert [
        each for each in [*callers, "127.0.0.2", "::ffff:11.0.0.1"] if each in trusted
    ] == callers


def test_a_misspelt_name_is_noticed_but_not_what_kubernetes_adds(monkeypatch):
    for name in ("TRUSTED_PROXY", "TIMEZONE", "SERVICE_HOST", "PORT_80_TCP", "DATABASE_PORT"):
        monkeypatch.setenv(f"HEARTS_{name}", "1")
    assert mistyped_variables() == [
        "HEARTS_TIMEZONE is not a setting. Did you mean HEARTS_TIME_ZONE?",
        "HEARTS_TRUSTED_PROXY is not a setting. Did you mean HEARTS_TRUSTED_PROXIES?",
    ]


def test_workers_are_refused_on_windows(monkeypatch):
    settings = read_settings(workers=2, database="host=db", broker="redis://valkey")
    check_together(settings)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(CannotStart, match="on Windows"):
        check_together(settings)


@pytest.mark.parametrize(
    ("arrived_at", "container", "shared"),
    [
        ("127.0.0.1", False, "172.17.0.2"),
        ("::ffff:127.0.0.1", False, "172.17.0.2"),
        ("172.17.0.2", False, "localhost"),
        ("127.0.0.1", True, "localhost"),
    ],
)
def test_behind_a_published_port_an_invitation_has_the_browsers_address(
    monkeypatch, arrived_at, container, shared
):
    monkeypatch.setattr(addresses, "network_hosts", lambda _: ["172.17.0.2"])
    site = SimpleNamespace(settings=read_settings(host="0.0.0.0", container=container))
    scope = {
        "type": "http",
        "path": "/",
        "headers": [(b"host", b"localhost:9000")],
        "server": (arrived_at, 8000),
        "app": SimpleNamespace(state=SimpleNamespace(site=site)),
    }
    assert addresses.shared_origin(Request(scope)) == f"http://{shared}:9000"


def test_the_image_keeps_metrics_closed_until_given_a_token(tmp_path):
    image = (Path(__file__).parents[2] / "Dockerfile").read_text()
    container = re.search(r"^ENV .*HEARTS_CONTAINER=(\S+)", image, re.M)[1]
    for token, status in (("", 403), ("secret", 200)):
        server = ForkedServer(tmp_path, container=container, metrics_token=token)
        with server, http_client(server.url, headers={"Authorization": "Bearer secret"}) as http:
            assert http.get("/metrics").status_code == status
        assert "the port that you published" in server.output


def test_a_broker_that_refuses_is_named_and_not_taken_for_an_outage(tmp_path):
    with Valkey() as valkey, redis.Redis.from_url(valkey.url) as owner:
        owner.execute_command("ACL SETUSER ana on >other ~* &* +@all")
        url = valkey.url.replace("//", "//ana:hunter2@")
        with ForkedServer(tmp_path, broker=url) as server, http_client(server.url) as http:
            assert http.get("/healthz").json() == {"status": "ok", "broker": "refused"}
            owner.execute_command("ACL SETUSER ana >hunter2")
            eventually(lambda: http.get("/healthz").json()["broker"] == "ok")
            owner.execute_command("ACL SETUSER ana -publish")
            eventually(lambda: http.get("/healthz").json()["broker"] == "refused")
    wrong_password, no_right = re.findall("The broker refuses this node.*", server.output)
    assert "invalid username-password" in wrong_password
    assert "permission" in no_right
    assert "is down" not in server.output
    assert "hunter2" not in server.output
