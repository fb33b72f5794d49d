"""An invitation, a whole game and its review through real Caddy, with TLS and under a path.

The Caddyfile is the manual's, with only its host and port changed. `hearts doctor` then passes on
it, and names what is broken in it. It needs `caddy` on the PATH, and stays on loopback: Caddy signs
with an authority of its own, which is put in no trust store.
"""

import os
import re
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import rig  # noqa: F401
from playwright.sync_api import expect, sync_playwright

from support.arriving import table_of
from support.browser import launch
from support.clients import eventually
from support.manual import block
from support.server import Server
from support.services import free_port
from support.table_page import act_by_touch, what_next

PATIENCE_MS = 600_000
ON_LOOPBACK = """{
	admin off
	local_certs
	skip_install_trust
	default_bind 127.0.0.1
	auto_https disable_redirects
}
"""
AUTHORITY = "caddy/pki/authorities/local/root.crt"
BREAKAGES = {
    "header_up -X-Forwarded-Proto": "does not say that the request came by HTTPS",
    "header_up -X-Forwarded-For": "does not set X-Forwarded-For",
    "header_up -Upgrade": "WebSockets do not pass",
    "header_up Host localhost": "changes the Host header",
    "header_down -Set-Cookie": "does not reach the browser",
}


@contextmanager
def caddy(folder, caddyfile, port):
    def listens():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return any(folder.glob("caddy/certificates/local/localhost/*.json"))

    (folder / "Caddyfile").write_text(ON_LOOPBACK + caddyfile)
    env = os.environ | {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    with (log := folder / "caddy.log").open("w") as output:
        process = subprocess.Popen(["caddy", "run"], cwd=folder, env=env, stderr=output)
    try:
        eventually(lambda: process.poll() is not None or listens())
        assert process.poll() is None, log.read_text()
        yield
    finally:
        process.terminate()
        process.wait()


def play_and_review(browser, url):
    addresses, sockets, sent = [], [], []

    def watch(opened):
        sockets.append(opened.url)
        opened.on("framesent", lambda frame: sent.append(frame))

    def visitor():
        # The doctor is what checks the certificate.
        context = browser.new_context(
            viewport={"width": 390, "height": 844},
            has_touch=True,
            ignore_https_errors=True,
            reduced_motion="reduce",
            service_workers="block",
        )
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", lambda request: addresses.append(request.url))
        page = context.new_page()
        page.on("websocket", watch)
        return page

    host, friend = pages = visitor(), visitor()
    host.goto(url)
    host.request.post(f"{url}/api/guests", data={"name": "Ana"})
    table = host.request.post(f"{url}/api/tables", data={"pace": "instant", "level": "casual"})
    host.goto(f"{url}/tables/{table.json()['id']}")
    invitation = host.get_by_label("Invite link").input_value()
    assert invitation == f"{url}/tables/{table_of(host)}"
    friend.goto(invitation)
    friend.get_by_label("Your name").fill("Bea")
    friend.get_by_label("Your name").press("Enter")
    expect(host.get_by_text("Bea").first).to_be_visible()
    host.get_by_role("button", name=re.compile("^Start")).tap()

    while set(steps := [what_next(page, wait=False) for page in pages]) != {"over"}:
        for page, step in zip(pages, steps, strict=True):
            if step and step != "over":
                act_by_touch(page, step)
    state = host.request.get(f"{url}/api/tables/{table_of(host)}").json()
    host.goto(f"{invitation}/review")
    expect(host.locator("#story")).not_to_be_empty()

    assert [each for each in addresses if not each.startswith((url, "data:", "blob:"))] == []
    assert all(each.startswith(url.replace("https", "wss")) for each in sockets)
    moves = sum('"cards"' in frame for frame in sent)
    assert moves > sum(each.endswith("/moves") for each in addresses)
    [cookie] = friend.context.cookies()
    assert (cookie["secure"], cookie["path"]) == (True, "/hearts/")
    print(f"An invitation, a game of {state['deal']} deals in two browsers, and its review.")
    print(f"{moves} moves went by WebSocket.")
    print(f"All {len(addresses)} requests and {len(sockets)} sockets stayed under {url}")


def doctor(server, **more):
    env = {f"HEARTS_{name.upper()}": str(value) for name, value in server.settings.items()}
    command = [sys.executable, "-m", "hearts", "doctor"]
    return subprocess.run(command, env=os.environ | env | more, capture_output=True, text=True)


def main():
    expect.set_options(timeout=PATIENCE_MS)
    port = free_port()
    url = f"https://localhost:{port}/hearts"
    settings = {"trusted_proxies": "127.0.0.1", "rate_limits": True, "backups_kept": 7}
    with (
        tempfile.TemporaryDirectory() as name,
        Server(folder := Path(name), public_url=url, compile_at_start=True, **settings) as server,
    ):
        manuals = block("hosting.md", "Under a path", "caddyfile")
        caddyfile = manuals.replace("example.org", f"localhost:{port}")
        caddyfile = caddyfile.replace(":8000", f":{server.settings['port']}")
        trusting = {"SSL_CERT_FILE": str(folder / AUTHORITY)}
        with caddy(folder, caddyfile, port), sync_playwright() as playwright:
            play_and_review(launch(playwright), url)
            print((healthy := doctor(server, **trusting)).stdout)
            assert healthy.returncode == 0
            assert "certificate" in doctor(server).stdout
            print("Named: a certificate that nobody trusts")
        for directive, named in BREAKAGES.items():
            broken = re.sub("reverse_proxy .*", rf"\g<0> {{\n{directive}\n}}", caddyfile)
            with caddy(folder, broken, port):
                run = doctor(server, **trusting)
            assert (run.returncode, named in run.stdout) == (1, True), run.stdout
            print(f"Named: {directive}")


if __name__ == "__main__":
    main()
