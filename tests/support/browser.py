"""Chromium for the browser tests: pages on a phone or a desktop, and checks on them."""

import os
import shutil
from contextlib import ExitStack
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from support.clients import eventually

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SIZES = {
    "small": (320, 568),
    "phone": (390, 844),
    "landscape": (740, 360),
    "tablet": (768, 1024),
    "desktop": (1440, 900),
}
LOCALES = {"en": "en-US", "es": "es-MX"}
PATIENCE_MS = 60_000

# The shell draws no window around each page, and so takes under half the processor time.
_BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_HELD_PAGE = Path(__file__).with_name("held_page.js").read_text(encoding="utf-8").rstrip(";\n")
_MOVE_TIME = "now => window.moveTimeTo?.(now) ?? true"

_running = ExitStack()


def launch(playwright):
    """The Chromium that HEARTS_TEST_CHROMIUM names, else the one on PATH, else Playwright's own."""
    on_path = filter(None, map(shutil.which, _BROWSERS))
    path = os.environ.get("HEARTS_TEST_CHROMIUM") or next(on_path, None)
    return playwright.chromium.launch(executable_path=path, args=_FLAGS)


class Visitors:
    """Opens pages, each as a new visitor, and collects what they log as errors.

    The pages draw the same random numbers on each run, and keep the server's time.
    """

    def __init__(self, browser, server):
        self._browser = browser
        self._base_url = server.url
        self._clock = server.clock
        self._clock.followers.append(self)
        self._contexts = []
        self._seeds = count(1)
        self._allowed = []
        self._errors = []

    def __call__(self, path=None, *, size="desktop", language="en", **options):
        """A page at `path`. Further options go to Playwright's `new_context`."""
        width, height = SIZES[size]
        defaults = {
            "base_url": self._base_url,
            "viewport": {"width": width, "height": height},
            "has_touch": size != "desktop",
            "is_mobile": size != "desktop",
            "locale": LOCALES[language],
            "timezone_id": "UTC",
            "reduced_motion": "reduce",
            "service_workers": "block",
        }
        context = self._browser.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._note)
        context.on("weberror", lambda failure: self._errors.append(str(failure.error.stack)))
        self._contexts.append(context)
        context.on("close", self._contexts.remove)
        context.add_init_script(f"({_HELD_PAGE})({next(self._seeds)})")
        _start_pages_at(context, self._clock.now)
        page = context.new_page()
        if path is not None:
            page.goto(path)
        return page

    def allow(self, *fragments):
        """Lets errors with this text pass, such as the "409" of a refusal that a test provokes."""
        self._allowed += fragments

    def move_to(self, now):
        for context in self._contexts:
            _start_pages_at(context, now)
            for page in context.pages:
                page.wait_for_function(_MOVE_TIME, arg=now, polling=10)

    def close(self):
        self._clock.followers.remove(self)
        for context in self._contexts.copy():
            context.close()
        errors = [text for text in self._errors if not any(part in text for part in self._allowed)]
        assert not errors, "The browser logged errors:\n" + "\n".join(errors)

    def _note(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location.get('url')})")


def _start_pages_at(context, now):
    context.add_init_script(f"window.heldTime = Math.max(window.heldTime ?? 0, {now})")


@cache
def _chromium():
    expect.set_options(timeout=PATIENCE_MS)
    _running.callback(_chromium.cache_clear)
    chromium = launch(_running.enter_context(sync_playwright()))
    _running.callback(chromium.close)
    return chromium


def close_browser():
    """Playwright's loop must not outlive these tests: it would break any later `asyncio.run`."""
    _running.close()


@pytest.fixture
def browser():
    """One serves all the tests that follow one another, whichever file they are in."""
    return _chromium()


@pytest.fixture
def visit(browser, server):
    visitors = Visitors(browser, server)
    yield visitors
    visitors.close()


def wait_until(page, check):
    """Like `eventually`, but Playwright's handlers go on running, as they do not in a sleep."""
    return eventually(lambda: page.wait_for_timeout(0) or check())


def close_visit(page):
    """Chromium drops a `page.close()` that meets a navigation, and Playwright waits for ever."""
    page.context.close()


def flick(page, locator, across=0, down=0, start=None):
    """A quick drag by one finger, from a point within an element: by default, its middle."""
    box = locator.bounding_box()
    left, top = start or (box["width"] / 2, box["height"] / 2)
    x, y = box["x"] + left, box["y"] + top
    send = page.context.new_cdp_session(page).send
    for kind, share in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
        point = {"x": x + across * share, "y": y + down * share}
        send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@cache
def _axe_source():
    assert AXE.is_file(), "axe-core is missing: run `npm ci`"
    return AXE.read_text(encoding="utf-8")


def assert_accessible(page):
    """Fails on any violation of WCAG 2.2 AA or of axe's best practices."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source())
    violations = page.evaluate(
        """async () => {
          const options = {resultTypes: ["violations"], rules: {"target-size": {enabled: true}}};
          return (await axe.run(document, {...options, preload: false})).violations;
        }"""
    )
    found = [
        f"{violation['id']}: {node['html'][:160]}\n{node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]
    assert not found, f"{page.url} is not accessible:\n" + "\n".join(found)


def assert_no_sideways_scroll(page):
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} px wide"
