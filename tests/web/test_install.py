import struct
from urllib.robotparser import RobotFileParser
from xml.etree.ElementTree import fromstring

import pytest

from hearts.web.i18n import LANGUAGES
from support.clients import http_client
from support.markup import parse


@pytest.fixture
def http(server):
    with http_client(server.url) as client:
        yield client


def listed(http):
    return [
        entry.text for entry in fromstring(http.get("/sitemap.xml").content).findall("*/{*}loc")
    ]


def test_the_manifest_is_translated_and_its_icons_are_as_it_says(http):
    manifest = http.get("/manifest.webmanifest?lang=es").json()
    assert (manifest["name"], manifest["display"]) == ("Corazones", "standalone")
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", http.get(icon["src"]).content[16:24])
        assert icon["sizes"] == f"{width}x{height}"


def test_every_listed_page_describes_itself_and_names_its_twins(http):
    titles, descriptions = {}, {}
    for url in listed(http):
        response = http.get(url)
        assert response.status_code == 200, url
        page = parse(response.text)
        assert page.find(".//meta[@name='robots']") is None, url
        assert page.find(".//link[@rel='canonical']").get("href") == url
        twins = {link.get("hreflang") for link in page.findall(".//link[@rel='alternate']")}
        assert twins == {*LANGUAGES, "x-default"}
        titles[page.find(".//title").text] = url
        descriptions[page.find(".//meta[@name='description']").get("content")] = url
    assert list(titles.values()) == list(descriptions.values()) == listed(http)


def test_crawlers_may_read_what_is_listed_and_not_the_api(http, server):
    robots = RobotFileParser()
    robots.parse(http.get("/robots.txt").text.splitlines())
    assert robots.site_maps() == [f"{server.url}/sitemap.xml"]
    assert all(robots.can_fetch("*", url) for url in listed(http))
    assert not robots.can_fetch("*", "/api/tables")


def test_tables_are_kept_out_of_search_engines(http, new_player):
    for path in (f"/tables/{new_player().open()}", "/join", "/offline"):
        robots = parse(http.get(path).text).find(".//meta[@name='robots']")
        assert robots.get("content") == "noindex"


def test_pages_stay_out_of_the_api_description(http):
    paths = http.get("/openapi.json").json()["paths"]
    assert not {"/", "/rules", "/sw.js", "/join/{code}"} & set(paths)
