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


MANUAL = "".join(map(read, PAGES))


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


@pytest.mark.parametrize("readme", ["README.md", "README.es.md"])
def test_a_readme_leads_to_every_page(readme):
    linked = set(re.findall(r"\]\(docs/([\w-]+\.md)", read(ROOT / readme)))
    assert linked == {page.name for page in ROOT.glob("docs/*.md")}


def test_the_files_that_it_names_exist():
    package = ROOT / "src" / "hearts"
    folders = {path.name for path in package.glob("*/")} | {"src", "tests", "scripts", "benchmarks"}
    named = re.findall(r"[` ](([a-z]+)/[a-z\d_/.-]*)[` ]", MANUAL)
    paths = {path for path, folder in named if folder in folders}
    assert "live/table.py" in paths
    assert {
        path for path in paths if not any((at / path).exists() for at in (ROOT, package))
    } == set()


def test_every_refusal_is_listed():
    codes = set(REFUSALS).union(*(feature.refusals for feature in features.load().values()))
    assert [code for code in codes if f"`{code}`" not in MANUAL] == []


def test_every_setting_is_documented():
    assert [name for name in Settings.model_fields if f"HEARTS_{name.upper()}" not in MANUAL] == []


def test_every_route_is_documented(server):
    paths = http_client(server.url).get("/openapi.json").json()["paths"]
    assert [path for path in paths if path not in MANUAL] == []
