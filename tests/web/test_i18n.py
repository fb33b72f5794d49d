import json
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.requests import HTTPConnection

from hearts.web import folders, i18n
from hearts.web.assets import messages_script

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


def test_a_language_is_named_in_its_own_words():
    assert (i18n.LANGUAGES["en"], i18n.LANGUAGES["es"]) == ("English", "Español")


@pytest.fixture
def add_file(tmp_path, monkeypatch):
    """Writes a file in one of two locale folders, which stand in for the site's."""
    monkeypatch.setattr(folders, "all_named", lambda name: [tmp_path / "web", tmp_path / "feature"])

    def add(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())

    i18n._translations.cache_clear()
    yield add
    i18n._translations.cache_clear()


@pytest.mark.parametrize("text", [PO, "\ufeff" + PO, PO.replace("\n", "\r\n"), PO.rstrip()])
def test_a_catalogue_is_read_however_an_editor_saved_it(text, add_file):
    add_file("web/gl/site.po", text)
    add_file("feature/gl/own.po", 'msgid "Daily"\nmsgstr "Diaria"\n\nmsgid "Empty"\nmsgstr ""\n')
    found = [i18n.translate("gl", msgid) for msgid in ("Tables", "Daily", "Rules", "Empty", "")]
    assert found == ["Mesas ñ", "Diaria", "Rules", "Empty", ""]


PLURALS = {
    "pl": (
        "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2",
        {"punkt": [1, -1], "punkty": [2, 4, 22, -3, 104], "punktów": [0, 5, 12, 21, -10, 112]},
    ),
    "ar": (
        "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5",
        {"zero": [0], "one": [1], "two": [2, -2], "few": [3, 110], "many": [11], "other": [100]},
    ),
    "pt-br": ("n > 1", {"ponto": [0, 1, -1], "pontos": [2, -26, 1_000_000]}),
    "ja": ("0", {"点": [0, 1, 2]}),
}


@pytest.mark.parametrize("language", PLURALS)
def test_the_server_and_the_browser_follow_a_language_s_own_plural_rule(language, add_file):
    rule, forms = PLURALS[language]
    add_file(
        f"feature/{language}/browser/site.po",
        f'msgid ""\nmsgstr "Plural-Forms: nplurals={len(forms)}; plural=({rule});\\n"\n\n'
        'msgid "point"\nmsgid_plural "points"\n'
        + "".join(f'msgstr[{n}] "{form}"\n' for n, form in enumerate(forms)),
    )
    cases = [("point", "points", n, form) for form, counts in forms.items() for n in counts]
    cases += [("chip", "chips", n, form) for n, form in ((-1, "chip"), (0, "chips"), (21, "chips"))]
    expected = [case[3] for case in cases]
    assert [i18n.translate_plural(language, *case[:3]) for case in cases] == expected

    program = f"""{messages_script(language).decode()};
        const {{ tn }} = await import("{(folders.SHARED / "static/js/lib/i18n.js").as_uri()}");
        console.log(JSON.stringify({json.dumps(cases)}.map(([one, many, n]) => tn(one, many, n))));
    """
    node = ["node", "--input-type=module"]
    assert json.loads(subprocess.check_output(node, input=program, encoding="utf-8")) == expected
