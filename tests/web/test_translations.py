"""Every text in Python, Jinja and JavaScript has one good translation, and none is left over."""

import re
import runpy
from collections import defaultdict
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from babel.messages.pofile import read_po

from hearts.web.folders import PACKAGE
from hearts.web.i18n import DEFAULT_LANGUAGE, LANGUAGES, po_files, read_catalogue

script = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "scripts/messages.py")))

PLACEHOLDER = re.compile(r"%\((\w+)\)[sd]")
AVOIDED_IN_SPANISH = (
    # Regional, or the wrong form of address.
    r"cog[eií]\w*|coj[ao]|coja[ns]|vosotr[oa]s|vuestr[oa]s?|usted|ordenador|celular|cada quien",
    # Word for word from English.
    r"trucos?|casual|te quita|por turnos|el par|fichas de juego",
    # A second word for what has one: mano, puntos or rating, puesto, reparto, jugar a Corazones.
    r"puntuaci[oó]n(es)?|puntuables?|puntúan?|primer lugar|barajado|jugar corazones",
)
AVOIDED = {"es": re.compile(rf"\b({'|'.join(AVOIDED_IN_SPANISH)})\b", re.I)}

each_language = pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {DEFAULT_LANGUAGE}))


@cache
def entries(language):
    found = []
    for path in po_files(language):
        # Entry by entry, as Babel would silently merge a file's own duplicates.
        header, *blocks = re.split(r"\n\s*\n", path.read_text(encoding="utf-8-sig"))
        for block in blocks:
            messages = read_po(f"{header}\n\n{block}".splitlines(), abort_invalid=True)
            found += [(path, message) for message in messages if message.id]
    return found


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def assert_none(problems):
    assert not problems, "\n" + "\n".join(problems)


def test_texts_are_found_in_each_kind_of_source():
    assert {source.suffix for _, source, _ in script.used()} == {".py", ".html", ".js"}


@each_language
def test_no_translation_is_missing(language):
    assert_none(
        [
            f"{source.relative_to(PACKAGE)}:{line}: {msgid!r}"
            for msgid, source, line in script.missing(language)
        ]
    )


@each_language
def test_no_translation_is_unused(language):
    sources = defaultdict(list)
    for msgid, source, _ in script.used():
        sources[msgid, source.suffix == ".js"].append(source)
    assert_none(
        [
            f"{at}: {m.id!r}"
            for at, m in entries(language)
            if not any(
                script.serves(at, each) for each in sources[m.id, at.parent.name == "browser"]
            )
        ]
    )


@each_language
def test_a_language_s_files_have_one_plural_rule(language):
    rules = {read_catalogue(path).plural_forms: path for path in po_files(language)}
    assert len(rules) == 1, rules


@each_language
def test_no_translation_is_empty_or_fuzzy(language):
    assert_none(
        [
            f"{at}: {message.id!r}"
            for at, message in entries(language)
            if message.fuzzy or not all(form.strip() for form in forms(message.string))
        ]
    )


@each_language
def test_placeholders_match_and_every_percent_sign_is_doubled(language):
    problems = []
    for at, message in entries(language):
        english, translated = forms(message.id), forms(message.string)
        allowed = [set(PLACEHOLDER.findall(text)) for text in english]
        if len(translated) > 2:  # A form may then stand for one number, and spell it out.
            allowed += [names - {"num"} for names in allowed]
        for text in english + translated:
            stray = "%" in PLACEHOLDER.sub("", text.replace("%%", ""))
            if stray or set(PLACEHOLDER.findall(text)) not in allowed:
                problems.append(f"{at}: {text!r}")
    assert_none(problems)


@each_language
def test_a_text_in_two_files_has_one_translation(language):
    seen = defaultdict(dict)
    for at, message in entries(language):
        seen[forms(message.id)[0]][forms(message.string)] = at
    assert_none([f"{msgid!r}: {ways}" for msgid, ways in seen.items() if len(ways) > 1])


@pytest.mark.parametrize("language", AVOIDED)
def test_regional_and_mistaken_words_are_avoided(language):
    assert_none(
        [
            f"{at}: {form!r}"
            for at, message in entries(language)
            for form in forms(message.string)
            if AVOIDED[language].search(form)
        ]
    )


def test_ronda_is_a_tournament_s_round_and_never_a_deal():
    assert_none(
        [
            f"{at}: {message.id!r}"
            for at, message in entries("es")
            if re.search(r"\brondas?\b", str(message.string), re.I)
            and not re.search(r"\brounds?\b", str(message.id), re.I)
        ]
    )
