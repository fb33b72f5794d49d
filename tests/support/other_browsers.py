"""The system's own Firefox and WebKit, which Playwright cannot drive.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its own Marionette socket.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx
import pytest

from support.clients import PATIENCE, eventually, http_client

_FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    # No name resolves, so whatever these leave running cannot reach the network.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    # One process for pages, and none kept spare.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}
_COMMANDS = {
    "url": "WebDriver:Navigate",
    "execute/sync": "WebDriver:ExecuteScript",
    "actions": "WebDriver:PerformActions",
}
_SPOT = """const element = [...document.querySelectorAll(arguments[0])].pop();
if (element.parentElement.getAnimations({subtree: true}).length) return null;
element.scrollIntoView({block: "nearest"});
const {x, y, width, height} = element.getBoundingClientRect();
return {x: Math.round(x + Math.min(18, width / 2)), y: Math.round(y + Math.min(26, height / 2))};"""


class Window:
    def __init__(self, command):
        self.command = command

    def goto(self, url):
        self.command("url", url=url)

    def run(self, script, *arguments):
        return self.command("execute/sync", script=script, args=arguments)

    def count(self, selector):
        return self.run("return document.querySelectorAll(arguments[0]).length", selector)

    def click(self, selector):
        """With the mouse, on the last match, at a corner that a card's neighbours leave showing."""
        # A card that is still being dealt is somewhere else by the time of the click.
        spot = eventually(lambda: self.run(_SPOT, selector))
        steps = [
            {"type": "pointerMove", **spot},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.command("actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])


@contextmanager
def firefox(folder):
    program = _installed("firefox-esr", "firefox")
    lines = [
        f"user_pref({json.dumps(name)}, {json.dumps(value)});"
        for name, value in _FIREFOX_PREFERENCES.items()
    ]
    (folder / "user.js").write_text("\n".join(lines))
    port = folder / "MarionetteActivePort"
    with _running(folder, program, "--headless", "--marionette", "--profile", folder):
        address = "127.0.0.1", int(eventually(lambda: port.exists() and port.read_text()))
        with socket.create_connection(address, PATIENCE) as line, line.makefile("rb") as answers:

            def read():
                return json.loads(answers.read(int(b"".join(iter(byte, b":")))))

            def byte():
                found = answers.read(1)
                assert found, "Firefox has ended"
                return found

            def command(name, **parameters):
                message = json.dumps([0, 1, _COMMANDS.get(name, name), parameters]).encode()
                line.sendall(b"%d:%b" % (len(message), message))
                _, _, error, result = read()
                assert not error, error
                return (result or {}).get("value")

            read()  # Its greeting.
            command("WebDriver:NewSession")
            yield Window(command)


@contextmanager
def webkit(folder):
    driver, screen = _installed("WebKitWebDriver"), _installed("Xvfb")
    with ExitStack() as stack:
        xvfb = (screen, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24")
        display = stack.enter_context(_running(folder, *xvfb, stdout=subprocess.PIPE)).stdout
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        settings = {
            "DISPLAY": f":{int(display.readline())}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "NO_AT_BRIDGE": "1",
        }
        stack.enter_context(_running(folder, driver, f"--port={port}", settings=settings))
        http = stack.enter_context(http_client(f"http://127.0.0.1:{port}"))

        def is_ready():
            with suppress(httpx.ConnectError):
                return http.get("/status").is_success

        def post(path, **body):
            answer = http.post(path, json=body)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        eventually(is_ready)
        session = post("/session", capabilities={})["sessionId"]
        yield Window(lambda name, **body: post(f"/session/{session}/{name}", **body))


def _installed(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is not installed, so no deal is played in that browser"
    )


@contextmanager
def _running(home, *command, settings=None, **options):
    """In a process group of its own, so that all of its children end with it."""
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **(settings or {})}
    with subprocess.Popen(command, env=env, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
