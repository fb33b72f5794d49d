"""A site at an address like https://example.org/hearts."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import hearts
from hearts.server.start import CannotStart, read_settings, serve
from support.arriving import expect_cards, table_of
from support.clients import Player, http_client, play
from support.controlled import ControlledServer

BASE = "/Games/hearts"
PUBLIC_URL = f"https://example.org{BASE}"
ADDRESSES = """() => [...document.querySelectorAll("[href], [src], [action]")]
  .map((each) => ["href", "src", "action"].map((name) => each.getAttribute(name) ?? "").join(""))
  .filter((address) => address.startsWith("/"))"""


@pytest.fixture
def server(tmp_path):
    with ControlledServer(tmp_path, public_url=f" HTTPS://Example.org{BASE}/ ") as running:
        yield running


def test_no_page_game_or_review_leaves_the_path(visit, server):
    page, asked = visit(size="phone", service_workers="allow"), []
    page.context.on("request", lambda request: asked.append(urlsplit(request.url).path))
    page.on("websocket", lambda socket: asked.append(urlsplit(socket.url).path))

    def note_addresses():
        asked.extend([*page.evaluate(ADDRESSES), urlsplit(page.url).path])

    page.goto(f"{BASE}/")
    scope = page.evaluate("async () => (await navigator.serviceWorker.ready).scope")
    assert scope == f"{server.url}{BASE}/"
    page.tap("#play-now")
    expect_cards(page)
    note_addresses()
    [cookie] = page.context.cookies()
    assert cookie["path"] == f"{BASE}/"

    with http_client(server.url + BASE) as http:
        me = Player(server.url + BASE)
        table = me.open(bots=3, level="easy", rules={"target": 1})
        play(table, me)
        listed = re.findall(
            r"<loc>https://example.org(.*?)\?lang=en", http.get("/sitemap.xml").text
        )
    assert f"{BASE}/puzzles" in listed
    page.goto(f"{BASE}/tables/{table}/review")
    expect(page.locator("#story")).not_to_be_empty()
    note_addresses()
    for path in [*listed, f"{BASE}/profile", f"{BASE}/account", f"{BASE}/rules/"]:
        page.goto(path)
        note_addresses()

    page.goto(f"{BASE}/friends")
    page.locator("form button.primary").tap()
    link = page.get_by_label("Invite link")
    expect(link).to_be_visible()
    expect(link).to_have_value(f"{PUBLIC_URL}/tables/{table_of(page)}")
    expect(page.locator(".waiting-invite")).to_contain_text(f"example.org{BASE}/join")
    note_addresses()
    assert any(path.endswith("/socket") for path in asked)
    assert {path for path in asked if not path.startswith(f"{BASE}/")} == set()


def test_answers_name_the_path_whether_or_not_the_proxy_took_it_off(server):
    with http_client(server.url) as http:
        assert http.get(f"{BASE}?lang=es").headers["location"] == f"{BASE}/?lang=es"
        for base in (BASE, ""):
            origin = {"Origin": "https://example.org"}
            token = http.post(f"{base}/api/guests", json={}, headers=origin).json()["token"]
            # The second is that of another site, at the host's root.
            mine = {"Cookie": f"hearts_token={token}; hearts_token=another"}
            table = http.post(f"{base}/api/tables", json={}, headers=mine).json()
            assert table["url"] == f"{BASE}/tables/{table['id']}"
            found = http.get(f"{base}/join", params={"code": f"https://example.org{table['url']}"})
            assert found.headers["location"] == table["url"]
            manifest = http.get(f"{base}/manifest.webmanifest").json()
            assert manifest["start_url"] == manifest["scope"] == f"{BASE}/"
            assert http.get(f"{base}/openapi.json").json()["servers"] == [{"url": BASE}]


@pytest.mark.parametrize(
    ("path", "cause"),
    [("/tables", "of its own"), ("/a b", "only letters"), ("/..", "only letters")],
)
def test_a_path_that_cannot_work_stops_the_start(path, cause):
    with pytest.raises(CannotStart, match=cause):
        serve(read_settings(public_url=f"https://example.org{path}"))


def test_every_script_and_model_gives_its_addresses_the_base():
    bare = re.compile(
        r"""(location\.(assign|replace)\(|(?<![\w.])fetch\(|setAttribute\(\s*"(href|src)",)"""
        r"(?!\s*sitePath\()|\.(href|src) (\|\|)?= [\"`]/|^    url: str\b(?!,)",
        re.MULTILINE,
    )
    # These two import nothing, so that the service worker can keep them.
    own_way = {"worker.js", "offline.js"}
    package = Path(hearts.__file__).parent
    files = [
        *package.rglob("*.js"),
        *package.glob("web/**/*.py"),
        *package.glob("features/**/*.py"),
    ]
    found = {
        file.relative_to(package).as_posix()
        for file in files
        if file.name not in own_way and bare.search(file.read_text(encoding="utf-8"))
    }
    assert bare.search("location.assign(url)")
    assert found == set()
