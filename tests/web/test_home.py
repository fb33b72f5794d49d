from urllib.parse import quote

import pytest

from support.clients import http_client
from support.markup import links_of, parse, text_of
from support.server import Server


@pytest.fixture
def http(server):
    with http_client(server.url) as client:
        yield client


@pytest.mark.parametrize("path", ["/", "/rules"])
def test_every_link_leads_somewhere(http, path):
    links = {link for link in links_of(parse(http.get(path).text)) if link.startswith("/")}
    assert {link: http.get(link).status_code for link in links} == dict.fromkeys(links, 200)


def test_looking_makes_no_player(http):
    for path in ("/", "/play", "/friends", "/lobby", "/rules"):
        assert "set-cookie" not in http.get(path).headers


def test_a_chosen_language_is_remembered_over_the_browser_s(http):
    http.headers["Accept-Language"] = "es-AR"
    assert "Jugar ahora, es gratis" in http.get("/").text
    assert http.get("/rules?lang=en").headers["content-language"] == "en"
    assert "Play now, it's free" in http.get("/").text


def test_switching_language_keeps_the_rest_of_the_address(http):
    assert "?public=1&lang=en" in links_of(parse(http.get("/friends?lang=es&public=1").text))


def test_games_in_progress_are_offered_until_they_are_left(clock, new_player):
    player = new_player()

    def offered():
        links = links_of(parse(player.http.get("/").text))
        return [link.removeprefix("/tables/") for link in links if link.startswith("/tables/")]

    assert offered() == []
    first = player.open(bots=3)
    clock.advance(1)
    second = player.open()
    assert offered() == [second, first]
    player.call("DELETE", f"/api/tables/{second}/seats/0")
    assert offered() == [first]


def test_a_name_stays_text(new_player):
    page = parse(new_player("<i>&amp;%(name)s").http.get("/").text)
    assert text_of(page.find(".//*[@id='rename']")) == "Playing as <i>&amp;%(name)s"


def test_a_code_is_found_however_it_is_typed(http, new_player):
    host = new_player()
    table = host.open()
    code = host.state(table)["code"]
    for typed in (code, code.lower(), f" {code[:3]} {code[3:]} ", "-".join(code)):
        for response in (http.get(f"/join/{quote(typed)}"), http.get(f"/join?code={quote(typed)}")):
            assert (response.status_code, response.headers["location"]) == (303, f"/tables/{table}")


@pytest.mark.parametrize("typed", ["AAA AAA", '"><script>', "-", "ñ" * 900])
def test_a_wrong_code_comes_back_to_be_corrected(http, typed):
    response = http.get("/join", params={"code": typed})
    page = parse(response.text)
    assert response.status_code == 404
    assert page.find(".//input").get("value") == typed[:40]
    assert text_of(page.find(".//*[@id='code-note']")) == "No open table has that code."


def test_an_unknown_address_gets_a_page_in_the_reader_s_language(http):
    response = http.get("/no/such/<page>", headers={"Accept-Language": "es"})
    assert response.status_code == 404
    assert text_of(parse(response.text).find(".//h1")) == "Página no encontrada"


def test_pages_follow_the_host_s_settings(tmp_path):
    settings = {"stakes": False, "public_tables": False, "site_name": "Nan & <Co>"}
    public_url = "https://cards.example.org"
    with Server(tmp_path, public_url=public_url, **settings) as site, http_client(site.url) as http:
        home = parse(http.get("/").text)
        assert home.find(".//title").text.startswith("Nan & <Co>")
        assert home.find(".//link[@rel='canonical']").get("href") == f"{public_url}/?lang=en"
        assert http.get("/manifest.webmanifest").json()["name"] == "Nan & <Co>"
        assert "/lobby" not in links_of(home)
        assert "/lobby" not in http.get("/sitemap.xml").text
        assert http.get("/lobby").status_code == 403
        assert "chips" not in text_of(parse(http.get("/rules").text)).lower()
        form = parse(http.get("/friends").text).find(".//form")
        assert not {"data-stakes", "data-public"} & set(form.attrib)
