import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.requests import HTTPConnection

from hearts.web import i18n

PO = 'msgid "Tables"\nmsgstr "Mesas ñ"\n\n#, fuzzy\nmsgid "Rules"\nmsgstr "Unsure"\n'


def connection(query="", cookie="", accept="", kind="http"):
    headers = [(b"cookie", cookie.encode()), (b"accept-language", accept.encode())]
    return HTTPConnection({"type": kind, "query_string": query.encode(), "headers": headers})


@pytest.mark.parametrize(
    ("asked", "language"),
    [
        ({}, "en"),
        ({"accept": "es-MX,es;q=0.9,en;q=0.8"}, "es"),
        ({"accept": "en;q=0.4, ES_ar ; Q=0.9"}, "es"),
        ({"accept": "fr, es;q=0.5"}, "es"),
        ({"accept": "es;q=0, fr"}, "en"),
        ({"accept": "en;q=often, es"}, "es"),
        ({"accept": "estonian, *"}, "en"),
        ({"accept": "es", "cookie": "lang=en"}, "en"),
        ({"accept": "en", "cookie": "lang=en", "query": "lang=ES"}, "es"),
        ({"accept": "es", "cookie": "lang=xx", "query": "lang=../en"}, "es"),
        ({"cookie": "lang=es", "kind": "websocket"}, "es"),
    ],
)
def test_the_language_is_the_address_then_the_cookie_then_the_browser(asked, language):
    assert i18n.language_of(connection(**asked)) == language


@given(st.text(), st.text(), st.text(alphabet="esn-,;q=.019 *naif"))
def test_any_request_has_one_of_our_languages(query, cookie, accept):
    assert i18n.language_of(connection(f"lang={query}", cookie, accept)) in i18n.LANGUAGES


def test_parameters_are_filled_in_once():
    assert i18n.translate("es", "Playing as %(name)s", name="%(name)s") == "Juegas como %(name)s"


@pytest.mark.parametrize(
    ("language", "count", "text"),
    [("en", 1, "1 point"), ("en", 0, "0 points"), ("es", -1, "-1 punto"), ("es", 2, "2 puntos")],
)
def test_plurals(language, count, text):
    assert i18n.translate_plural(language, "%(num)s point", "%(num)s points", count) == text


@pytest.mark.parametrize("text", [PO, "\ufeff" + PO, PO.replace("\n", "\r\n"), PO.rstrip()])
def test_a_catalogue_is_read_however_an_editor_saved_it(text, tmp_path, monkeypatch):
    (tmp_path / "xx").mkdir()
    (tmp_path / "xx" / "site.po").write_bytes(text.encode())
    monkeypatch.setattr(i18n, "LOCALE", tmp_path)
    assert i18n.catalogue.__wrapped__("xx") == {"Tables": ("Mesas ñ",)}
