"""The manual says what the product does."""

import doctest
import re
from pathlib import Path

import pytest

from hearts.server import features
from hearts.server.settings import Settings
from hearts.web.refusals import REFUSALS
from support.clients import http_client

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def read(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_python_examples_run():
    page = ROOT / "docs" / "python.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.failed == 0 < result.attempted


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_refusal_is_listed():
    manual = "".join(map(read, PAGES))
    codes = set(REFUSALS).union(*(feature.refusals for feature in features.load().values()))
    assert [code for code in codes if f"`{code}`" not in manual] == []


def test_every_setting_is_documented():
    manual = "".join(map(read, PAGES))
    assert [name for name in Settings.model_fields if f"HEARTS_{name.upper()}" not in manual] == []


def test_every_route_is_documented(server):
    manual = "".join(map(read, PAGES))
    paths = http_client(server.url).get("/openapi.json").json()["paths"]
    assert [path for path in paths if path not in manual] == []
