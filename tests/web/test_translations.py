"""Every text in Python, Jinja and JavaScript has one good translation, and none is left over."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

import hearts
from hearts.web.i18n import DEFAULT_LANGUAGE, LANGUAGES, LOCALE

SOURCE = Path(hearts.__file__).parent
GETTEXT = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2)}
EXTRACTORS = {
    ".py": ("python", GETTEXT | {"translate": (2,), "translate_plural": (2, 3)}, {}),
    ".html": ("jinja2.ext:babel_extract", GETTEXT, {"trimmed": "true", "silent": "false"}),
    ".js": ("javascript", {"t": None, "tn": (1, 2)}, {"parse_template_string": True, "jsx": False}),
}
SERVER, BROWSER = (".py", ".html"), (".js",)
PLACEHOLDER = re.compile(r"%\((\w+)\)[sd]")
AVOIDED = {
    "es": re.compile(
        r"\b(cog[eií]\w*|coj[ao]|coja[ns]|trucos?|rondas?|vosotr[oa]s|vuestr[oa]s?|usted)\b", re.I
    )
}

each_language = pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {DEFAULT_LANGUAGE}))


@cache
def used(suffixes):
    """Each message id in the source, with a place where it stands."""
    found = {}
    for suffix in suffixes:
        method, keywords, options = EXTRACTORS[suffix]
        for path in SOURCE.rglob(f"*{suffix}"):
            for line, msgid, *_ in extract_from_file(method, path, keywords, options=options):
                found[msgid] = f"{path.relative_to(SOURCE)}:{line}"
    return found


@cache
def entries(language, pattern="**/*.po"):
    found = []
    for path in sorted((LOCALE / language).glob(pattern)):
        # Entry by entry, as Babel would silently merge a file's own duplicates.
        for block in re.split(r"\n\s*\n", path.read_text(encoding="utf-8-sig")):
            messages = read_po(block.splitlines(), abort_invalid=True)
            found += [(path.relative_to(LOCALE).as_posix(), m) for m in messages if m.id]
    return found


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def assert_none(problems):
    assert not problems, "\n" + "\n".join(problems)


@pytest.mark.parametrize("suffix", EXTRACTORS)
def test_texts_are_found_in_each_kind_of_source(suffix):
    assert used((suffix,))


@each_language
@pytest.mark.parametrize(("suffixes", "pattern"), [(SERVER, "**/*.po"), (BROWSER, "browser/*.po")])
def test_no_translation_is_missing(language, suffixes, pattern):
    known = {message.id for _, message in entries(language, pattern)}
    assert_none([f"{at}: {msgid!r}" for msgid, at in used(suffixes).items() if msgid not in known])


@each_language
@pytest.mark.parametrize(("suffixes", "pattern"), [(SERVER, "*.po"), (BROWSER, "browser/*.po")])
def test_no_translation_is_unused(language, suffixes, pattern):
    wanted = used(suffixes)
    assert_none([f"{at}: {m.id!r}" for at, m in entries(language, pattern) if m.id not in wanted])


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
        for pair in zip(forms(message.id), forms(message.string), strict=True):
            source, translation = (set(PLACEHOLDER.findall(text)) for text in pair)
            stray = any("%" in PLACEHOLDER.sub("", text.replace("%%", "")) for text in pair)
            if source != translation or stray:
                problems.append(f"{at}: {pair}")
    assert_none(problems)


@each_language
def test_a_text_in_two_files_has_one_translation(language):
    seen = defaultdict(dict)
    for at, message in entries(language):
        seen[forms(message.id)[0]][forms(message.string)] = at
    assert_none([f"{msgid!r}: {ways}" for msgid, ways in seen.items() if len(ways) > 1])


@each_language
def test_regional_and_mistaken_words_are_avoided(language):
    assert_none(
        [
            f"{at}: {form!r}"
            for at, message in entries(language)
            for form in forms(message.string)
            if AVOIDED[language].search(form)
        ]
    )
