import pytest

from support.bank import Bank
from support.clients import http_client
from support.markup import links_of, parse, text_of


@pytest.fixture(scope="module")
def bank(server):
    with Bank(server.database) as opened:
        yield opened


def page(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return parse(response.text)


def reviewed(shown):
    return [link.split("/")[2] for link in links_of(shown) if link.endswith("/review")]


def test_games_are_paged_and_each_record_can_be_downloaded(bank, new_player):
    ana = new_player()
    tables = [bank.finish([ana.id]).id for _ in range(11)][::-1]
    first = page(ana.http, "/profile")
    last = page(ana.http, "/profile" + first.find(".//a[@rel='next']").get("href"))
    assert (reviewed(first), reviewed(last)) == (tables[:10], tables[10:])
    assert last.find(".//a[@rel='next']") is None
    download = last.find(".//a[@download]").get("href")
    assert ana.call("GET", download)["format"] == "hearts-record"


def test_others_see_figures_and_rated_games_but_no_chips_or_private_table(server, bank, new_player):
    ana, ben = new_player("<i>Ana</i> %s"), new_player()
    rated = bank.finish([ana.id, ben.id], kind="quick").id
    private = [bank.finish([ana.id, ben.id]).id, bank.lose(ana.id, 10).id]
    ana.call("POST", "/api/account", username="not.shown", password="long enough")
    stranger = http_client(server.url)
    assert reviewed(page(stranger, f"/players/{ana.id}")) == [rated]
    for section in ("rated", "people", "bots"):
        html = stranger.get(f"/players/{ana.id}?section={section}").text
        assert text_of(parse(html).find(".//h1")) == "<i>Ana</i> %s"
        assert "of 1 game" in html
        assert not [word for word in (*private, "not.shown", 'id="chips"') if word in html]


def test_chips_are_one_link_until_they_are_played_for(bank, new_player):
    ana = new_player()
    before = page(ana.http, "/profile")
    assert before.find(".//*[@id='chips']") is None
    assert "/play#chips" in links_of(before)
    bank.lose(ana.id, 10)
    assert text_of(page(ana.http, "/profile").find(".//*[@id='chips']")) == "970"


@pytest.mark.parametrize("path", ["/profile", "/profile/statement", "/leaderboard", "/account"])
def test_looking_makes_nobody_a_guest(server, path):
    response = http_client(server.url).get(path)
    assert (response.status_code, dict(response.cookies)) == (200, {})


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/players/nobody", 404),
        ("/players/%00", 404),
        ("/profile?section=x", 422),
        ("/profile?before=-1", 422),
    ],
)
def test_a_bad_address_gets_a_page(new_player, path, status):
    response = new_player().http.get(path)
    assert (response.status_code, response.headers["content-type"][:9]) == (status, "text/html")
