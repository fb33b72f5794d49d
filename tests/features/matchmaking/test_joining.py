"""Whatever is typed or pasted into the code box."""

from urllib.parse import quote

import pytest

from support.clients import http_client
from support.markup import parse, text_of


@pytest.fixture
def http(server):
    with http_client(server.url) as client:
        yield client


def leads_to(response):
    assert response.status_code == 303, response.url
    return response.headers["location"]


def test_a_code_is_found_however_it_is_typed(http, new_player):
    host = new_player()
    table = host.open()
    code = host.state(table)["code"]
    spaced = f"{code[:3]} {code[3:]}"
    for typed in (code, code.lower(), f" {spaced} ", "-".join(code), f"El código es {spaced}."):
        for path in ("/join/", "/join?code="):
            assert leads_to(http.get(path + quote(typed))) == f"/tables/{table}"


def test_a_link_opens_with_whatever_came_round_it_and_only_on_this_site(http, server, new_player):
    host = new_player()
    table = host.open()
    path, code = f"/tables/{table}", host.state(table)["code"]
    link = server.url + path
    for pasted in (
        link,
        link.upper(),
        f"[27/12, 10:02] Ana: ¡Ven a jugar a Corazones!\n\u200e{link}.Te espero",
        f"https://chat.example/out?u={quote(link, safe='')}&h=1",
        f"https://other.example{path}?next=//other.example",
        f"{link}//other.example",
        f"{server.url}/join/{code.lower()} now",
        f"{server.url}/join?code={code[:3]}+{code[3:]}",
        f"Go to {server.url}/join and type {code}",
    ):
        assert leads_to(http.get("/join", params={"code": pasted})) == path
    for rest in ("/deals/2?seat=1", "/review?seat=1&deal=2"):
        assert leads_to(http.get("/join", params={"code": f"Look: {link}{rest}!"})) == path + rest


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("AAA AAA", "No open table has that code."),
        ('"><script>', "No open table has that code."),
        ("CDF 34", "A code has 6"),
        ("-", "A code has 6"),
        ("ñ" * 900, "A code has 6"),
        ("https://other.example/", "does not lead to a table"),
        ("cards.example/tables/cutshort", "does not lead to a table"),
        ("https://cards.example/tables/" + "a" * 24, "There is no such table"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_one_says_why_and_comes_back_to_be_corrected(http, typed, why):
    response = http.get("/join", params={"code": typed})
    page = parse(response.text)
    assert response.status_code == 404
    assert page.find(".//input").get("value") == typed
    assert why in text_of(page.find(".//*[@id='code-note']"))
