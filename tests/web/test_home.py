import pytest

from support.clients import http_client
from support.forked import ForkedServer
from support.markup import links_of, parse, text_of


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
    assert offered() == [first, second]  # An empty waiting room comes last, though newer.
    player.call("DELETE", f"/api/tables/{second}/seats/0")
    assert offered() == [first]


def test_a_name_stays_text(new_player):
    page = parse(new_player("<i>&amp;%(name)s").http.get("/").text)
    assert text_of(page.find(".//*[@id='rename']")) == "Playing as <i>&amp;%(name)s"


def test_an_unknown_address_gets_a_page_in_the_reader_s_language(http):
    response = http.get("/no/such/<page>", headers={"Accept-Language": "es"})
    assert response.status_code == 404
    assert text_of(parse(response.text).find(".//h1")) == "Página no encontrada"


def test_pages_follow_the_host_s_settings(tmp_path):
    settings = {"stakes": False, "public_tables": False, "site_name": "Nan & <Co>"}
    public_url = "https://cards.example.org"
    with (
        ForkedServer(tmp_path, public_url=public_url, **settings) as site,
        http_client(site.url) as http,
    ):
        home = parse(http.get("/").text)
        assert home.find(".//title").text.startswith("Nan & <Co>")
        assert home.find(".//link[@rel='canonical']").get("href") == f"{public_url}/?lang=en"
        assert http.get("/manifest.webmanifest").json()["name"] == "Nan & <Co>"
        assert "/lobby" not in links_of(home)
        assert "/lobby" not in http.get("/sitemap.xml").text
        assert http.get("/lobby").status_code == 403
        assert "chips" not in text_of(parse(http.get("/rules").text)).lower()
        setup = parse(http.get("/friends?public=1").text)
        assert "chips" not in text_of(setup).lower()
        form = setup.find(".//form")
        assert (form.get("data-opening"), form.get("data-public")) == ("friends", None)


def test_the_rules_lead_back_to_the_table_that_they_were_opened_from(http, new_player):
    path = f"/tables/{(table := new_player().open())}"

    def ways_back(**request):
        links = links_of(parse(http.get("/rules", follow_redirects=True, **request).text))
        return [link for link in links if link.startswith("/tables/")]

    assert ways_back(params={"table": table}) == [path]
    assert ways_back(headers={"Referer": f"{http.base_url}{path}?lang=es"}) == [path]
    assert ways_back() == ways_back(params={"table": "../account"}) == []
    assert "The ace is high" in http.get("/rules").text
